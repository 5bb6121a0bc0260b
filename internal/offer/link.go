package offer

import (
	"cmp"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Link is the project in the history that a won offer is worked as, such as a tracker's.
type Link struct {
	Project history.ProjectID `json:"project,omitempty"`
	Name    string            `json:"name,omitempty"` // when it was linked
	// Whole says that the project holds no other work, so jobs that appear in it later are the offer's too.
	Whole    bool      `json:"whole,omitempty"`
	Bookings []Booking `json:"bookings,omitempty"`
	// Follows says that the hours follow the project. Links of format 1 took them once.
	Follows bool            `json:"follows,omitempty"`
	LeftOut []history.JobID `json:"left_out,omitempty"` // the project's jobs that are other work
	Rest    float64         `json:"rest,omitempty"`     // the project's hours that the offer does not have
	// Refused says that no project of the history is this offer's work, however alike one looks.
	Refused bool `json:"refused,omitempty"`
}

// Booking says that a job of the linked project is work on a job of the offer.
type Booking struct {
	Tracked history.JobID `json:"tracked"`
	Title   string        `json:"title"`
	Job     JobID         `json:"job"`
	Most    history.Hours `json:"most,omitzero"` // if only so many of its hours are the offer's
	By      MatchedBy     `json:"by,omitempty"`
	// These follow the project. All are zero while it lacks the job.
	Hours float64      `json:"hours"`
	Open  bool         `json:"open,omitempty"`
	Done  history.Date `json:"done,omitempty"`
}

// MatchedBy says what has decided where a tracked job goes.
type MatchedBy string

// What decides a match. The names are stored.
const (
	ByLead  MatchedBy = ""
	ByTitle MatchedBy = "title"
	// ByGroup follows the lead's matches in the same epic or component, and is worked out anew when those change.
	ByGroup MatchedBy = "group"
)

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
	Job  JobID // or Unplanned or LeftOut
	Most history.Hours
	// Title is that of the Unplanned job, which several tracked jobs can share. Without one it has the tracked job's.
	Title string
}

// LinkTo makes a project the source of the offer's actual hours. Linking it again keeps the matches.
func (o *Offer) LinkTo(project history.ProjectID, name string, whole bool) {
	if o.Outcome.Link.Project != project {
		o.Unlink()
	}
	link := &o.Outcome.Link
	link.Project, link.Name, link.Whole, link.Follows = project, name, whole, true
}

// Match settles where the hours of a tracked job go, in the place of any earlier choice. Track then moves them.
func (o *Offer) Match(tracked history.Job, choice Choice) error {
	// A page shows hundredths.
	const shown = 0.005
	if choice.Most.Value > tracked.Actual.Value+shown {
		return fault.New(fault.Invalid, "Only %g h are booked on “%s”.", RoundHours(tracked.Actual.Value),
			tracked.Title)
	}
	if choice.Job != LeftOut && choice.Job != Unplanned && o.WorkedJob(choice.Job) == nil {
		return fault.New(fault.Conflict, "The job chosen for “%s” is no longer part of the order.", tracked.Title)
	}
	link := &o.Outcome.Link
	link.Bookings = slices.DeleteFunc(link.Bookings, func(b Booking) bool { return b.Tracked == tracked.ID })
	link.LeftOut = slices.DeleteFunc(link.LeftOut, func(id history.JobID) bool { return id == tracked.ID })
	switch choice.Job {
	case LeftOut:
		link.LeftOut = append(link.LeftOut, tracked.ID)
		return nil
	case Unplanned:
		choice.Job = o.unplannedFor(cmp.Or(choice.Title, tracked.Title, history.OtherWork), tracked.Type)
	}
	link.Bookings = append(link.Bookings,
		Booking{Tracked: tracked.ID, Title: tracked.Title, Job: choice.Job, Most: choice.Most})
	return nil
}

// unplannedFor returns the unplanned job of a title, and adds it if need be.
// Past the limit of jobs, the others share one.
func (o *Offer) unplannedFor(title, jobType string) JobID {
	runes := []rune(title)
	job := Job{Title: string(runes[:min(len(runes), MaxName)]), Type: jobType, Actuals: Actuals{Booked: true}}
	for _, job := range []Job{job, {Title: history.OtherWork, Actuals: job.Actuals}} {
		namesake := func(j Job) bool { return strings.EqualFold(j.Title, job.Title) }
		if i := slices.IndexFunc(o.Outcome.Unplanned, namesake); i >= 0 {
			return o.Outcome.Unplanned[i].ID
		}
		if len(o.Outcome.Unplanned) < MaxJobs-1 || job.Title == history.OtherWork {
			o.AddUnplanned(job)
			break
		}
	}
	return o.LastJob
}

// Unlink forgets the linked project, and the hours that came from it. What was typed before them is back.
func (o *Offer) Unlink() {
	if o.Outcome.Link = (Link{}); o.Outcome.Project == 0 {
		o.Outcome.ProjectKey = "" // a key from a tracker would link it again by name
	}
	o.setBooked(nil)
}

// Bookings returns the linked project's hours that the offer still has. Where a job has since been
// removed, or has fewer hours, the others are the project's again.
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
	return link.Whole && link.Rest == 0 && RoundHours(BookedHours(o.Bookings())) >= RoundHours(BookedHours(link.Bookings))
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
