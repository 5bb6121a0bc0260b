package forecast

import (
	"cmp"
	"slices"

	"precedent/internal/history"
)

// Course is a job with the days on which it came to stand as it does.
type Course struct {
	Job
	// Days are the hours worked from day to day, and add up to Worked. A correction is negative.
	Days []history.DayHours
	// Extras are the parts of Planned that were ordered later.
	Extras []history.DayHours
	DoneOn history.Date // zero while it is open
	Timed  bool         // it has time entries, so its days tell whether it rests
}

// On returns the job as it stood at the end of a day.
func (c *Course) On(day history.Date) Job {
	job := c.Job
	job.Done = c.Done && c.DoneOn <= day
	job.Worked = history.Hours{Known: job.Done && c.Worked.Known}
	for _, worked := range c.Days {
		if worked.Day <= day {
			job.Worked = job.Worked.Plus(history.HoursOf(worked.Hours))
		}
	}
	for _, extra := range c.Extras {
		if day < extra.Day {
			const nothing = 0.005
			job.Planned = history.HoursOf(job.Planned.Value - extra.Hours)
			if job.Planned.Value < nothing {
				job.Planned = history.Hours{}
			}
		}
	}
	return job
}

func (c *Course) lastTimed(day history.Date) (last history.Date) {
	for _, worked := range c.Days {
		if c.Timed && worked.Day <= day {
			last = max(last, worked.Day)
		}
	}
	return last
}

// Point is the forecast that the hours up to the end of a day gave.
type Point struct {
	Day history.Date
	Forecast
}

// On forecasts from what was known at the end of a day.
func (m Model) On(day history.Date, courses []Course) Point {
	jobs := make([]Job, len(courses))
	last, newest := make([]history.Date, len(courses)), history.Date(0)
	for i := range courses {
		jobs[i], last[i] = courses[i].On(day), courses[i].lastTimed(day)
		newest = max(newest, last[i])
	}
	for i := range jobs {
		jobs[i].Resting = int(newest - cmp.Or(last[i], newest))
	}
	return Point{day, m.Forecast(jobs)}
}

// Timeline forecasts on the eve of the first work, and on up to so many of the days on which something changed.
// The last of those is always among them. It is empty if nothing has happened yet.
func (m Model) Timeline(courses []Course, most int) []Point {
	var days []history.Date
	for i := range courses {
		days = append(days, courses[i].DoneOn)
		for _, change := range slices.Concat(courses[i].Days, courses[i].Extras) {
			days = append(days, change.Day)
		}
	}
	slices.Sort(days)
	if days = slices.DeleteFunc(slices.Compact(days), history.Date.IsZero); len(days) == 0 {
		return nil
	}
	points := []Point{m.On(days[0]-1, courses)}
	step := (len(days) + most - 1) / most
	for i := (len(days) - 1) % step; i < len(days); i += step {
		points = append(points, m.On(days[i], courses))
	}
	return points
}
