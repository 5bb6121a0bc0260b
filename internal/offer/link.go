package offer

import (
	"cmp"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Link is the project in the history that a won offer is worked as, such as a tracker's.
type Link struct {
	Project history.ProjectID `json:"project,omitempty"`
	Name    string            `json:"name,omitempty"` // when it was linked
	// Whole says that the project holds no other work, so hours that are booked on it later are the offer's too.
	Whole    bool      `json:"whole,omitempty"`
	Bookings []Booking `json:"bookings,omitempty"`
	// Refused says that no project of the history is this offer's work, however alike one looks.
	Refused bool `json:"refused,omitempty"`
}

// Booking is hours of the linked project's job that were worked on a job of the offer.
type Booking struct {
	Tracked history.JobID `json:"tracked"`
	Title   string        `json:"title"`
	Job     JobID         `json:"job"`
	Hours   float64       `json:"hours"`
}

// TypedActual is what a job had by hand before hours were booked on it.
type TypedActual struct {
	Hours history.Hours `json:"hours,omitzero"`
}

// Where booked hours can go besides a job of the offer.
const (
	Unplanned JobID = 0
	LeftOut   JobID = -1
)

// Choice is what the lead makes of one job of a tracked project.
type Choice struct {
	Job   JobID // or Unplanned or LeftOut
	Hours float64
}

// LinkTo makes a project's hours the offer's actual hours. They replace what was taken before, so doing it
// again never doubles them. Typed hours stay on the jobs that get none. A job without a choice is left out.
func (o *Offer) LinkTo(project *history.Project, choices map[history.JobID]Choice, whole bool) error {
	o.Unlink()
	o.Outcome.Link = Link{Project: project.ID, Name: project.Name(), Whole: whole}
	for _, tracked := range project.Jobs {
		choice, chosen := choices[tracked.ID]
		if !tracked.Actual.Positive() {
			continue
		}
		if !chosen || choice.Job == LeftOut || choice.Hours == 0 {
			o.Outcome.Link.Whole = false
			continue
		}
		// A page shows hundredths.
		const shown = 0.005
		if !(choice.Hours > 0 && choice.Hours <= tracked.Actual.Value+shown) {
			return fault.New(fault.Invalid, "Only %g h are booked on “%s”.", RoundHours(tracked.Actual.Value),
				tracked.Title)
		}
		if choice.Hours < tracked.Actual.Value-shown {
			o.Outcome.Link.Whole = false
		} else {
			choice.Hours = tracked.Actual.Value
		}
		if err := o.book(tracked, choice); err != nil {
			return err
		}
	}
	if len(o.Outcome.Link.Bookings) == 0 {
		return fault.New(fault.Invalid, "Choose a job for at least some of the hours.")
	}
	return nil
}

func (o *Offer) book(tracked history.Job, choice Choice) error {
	job := o.WorkedJob(choice.Job)
	if choice.Job == Unplanned {
		namesake := func(j Job) bool { return history.Fold(j.Title) == history.Fold(tracked.Title) }
		if !slices.ContainsFunc(o.Outcome.Unplanned, namesake) {
			o.AddUnplanned(Job{Title: tracked.Title, Type: tracked.Type, Actuals: Actuals{Booked: true}})
		}
		job = &o.Outcome.Unplanned[slices.IndexFunc(o.Outcome.Unplanned, namesake)]
	}
	if job == nil {
		return fault.New(fault.Conflict, "The job chosen for “%s” is no longer part of the order.", tracked.Title)
	}
	if !job.Booked {
		job.Typed = &TypedActual{job.Actual}
		job.Actual, job.Booked = history.Hours{}, true
	}
	job.Actual = job.Actual.Plus(history.HoursOf(choice.Hours))
	o.Outcome.Link.Bookings = append(o.Outcome.Link.Bookings, Booking{tracked.ID, tracked.Title, job.ID, choice.Hours})
	return nil
}

// Unlink forgets the linked project, and the hours that came from it. What was typed before them is back.
func (o *Offer) Unlink() {
	if o.Outcome.Link = (Link{}); o.Outcome.Project == 0 {
		o.Outcome.ProjectKey = "" // a key from a tracker would link it again by name
	}
	fromTracker := func(job Job) bool { return job.Booked && job.Typed == nil }
	o.Outcome.Unplanned = slices.DeleteFunc(o.Outcome.Unplanned, fromTracker)
	for _, jobs := range [][]Job{o.Jobs, o.Outcome.Unplanned} {
		for i := range jobs {
			if job := &jobs[i]; job.Booked {
				job.Actual, job.Booked, job.Typed = cmp.Or(job.Typed, &TypedActual{}).Hours, false, nil
			}
		}
	}
}

// Bookings returns the linked project's hours that the offer still has. Where the lead has since
// lowered a job's hours or removed it, the others are the project's again.
func (o *Offer) Bookings() (held []Booking) {
	left := map[JobID]float64{}
	for _, job := range o.WorkedJobs() {
		left[job.ID] = job.Actual.Value
	}
	for _, booking := range o.Outcome.Link.Bookings {
		if booking.Hours = min(booking.Hours, left[booking.Job]); booking.Hours > 0 {
			left[booking.Job] -= booking.Hours
			held = append(held, booking)
		}
	}
	return held
}

// BookedHours sums bookings.
func BookedHours(bookings []Booking) (hours float64) {
	for _, booking := range bookings {
		hours += booking.Hours
	}
	return hours
}

// TakesWholeProject reports whether all of the linked project is the offer's work.
func (o *Offer) TakesWholeProject() bool {
	link := &o.Outcome.Link
	return link.Whole && RoundHours(BookedHours(o.Bookings())) >= RoundHours(BookedHours(link.Bookings))
}

// OwnProjects returns the projects of the history that are this offer's work and nothing else.
func (o *Offer) OwnProjects() (ids []history.ProjectID) {
	if o.Outcome.Project != 0 {
		ids = append(ids, o.Outcome.Project)
	}
	if o.Outcome.Link.Whole {
		ids = append(ids, o.Outcome.Link.Project)
	}
	return ids
}
