package running

import (
	"cmp"
	"math"

	"precedent/internal/consolidate"
	"precedent/internal/forecast"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// dater finds the days on which a project's hours were worked or, failing that, first reported.
type dater struct {
	today   history.Date
	details map[history.JobID]consolidate.Detail
	// stated and typed are totals so far, from import to import and from edit to edit.
	stated  map[history.JobID][]history.DayHours
	typed   map[offer.JobID][]history.DayHours
	undated float64
}

func (d *dater) course(line *Line) forecast.Course {
	course := forecast.Course{
		Job: line.Job, Extras: line.Extras, DoneOn: min(line.DoneOn, d.today), Timed: !line.lastEntry.IsZero(),
	}
	if !line.Booked {
		course.Days = d.reported(line.Worked.Value, d.typed[line.ID], course.DoneOn)
		return course
	}
	for _, part := range line.parts {
		entries, booked := d.details[part.job].Days, 0.0
		for _, entry := range entries {
			booked += entry.Hours
		}
		// Where only some of a job's hours are this project's, nobody knows which.
		share := 1.0
		if booked > max(part.hours, 0) {
			share = part.hours / booked
		}
		for _, entry := range entries {
			course.Days = append(course.Days, history.DayHours{Day: min(entry.Day, d.today), Hours: share * entry.Hours})
		}
		course.Days = append(course.Days, d.reported(part.hours-share*booked, d.stated[part.job], course.DoneOn)...)
	}
	return course
}

// reported spreads hours over the days on which their total grew, and none later than the job was done.
func (d *dater) reported(hours float64, totals []history.DayHours, done history.Date) (days []history.DayHours) {
	const nothing = 0.005
	if math.Abs(hours) < nothing {
		return nil
	}
	d.undated += hours
	last := cmp.Or(done, d.today)
	day, sofar := last, 0.0
	for _, total := range totals {
		day = min(total.Day, last)
		if grown := min(total.Hours, hours) - sofar; grown > 0 {
			days, sofar = append(days, history.DayHours{Day: day, Hours: grown}), sofar+grown
		}
	}
	if hours != sofar {
		days = append(days, history.DayHours{Day: day, Hours: hours - sofar})
	}
	return days
}
