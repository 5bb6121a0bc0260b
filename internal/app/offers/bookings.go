package offers

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// Booking is the hours booked under one name in a time tracker, and where they go in an offer.
type Booking struct {
	Title string
	Type  string
	Hours float64
	Job   offer.JobID // or Unplanned or LeftOut
}

// Where a booking can go besides a job of the offer.
const (
	Unplanned offer.JobID = 0
	LeftOut   offer.JobID = -1
)

// TrackedProject returns the one among projects that is most likely the offer's work, or nil if none stands out.
func TrackedProject(o *offer.Offer, projects []history.Project) *history.Project {
	for i := range projects {
		if o.IsSameWork(&projects[i]) {
			return &projects[i]
		}
	}
	return nil
}

// MatchBookings proposes for each job of a tracked project the offer's job that its title names, if any.
func (s *Offers) MatchBookings(ctx context.Context, o *offer.Offer, project *history.Project) ([]Booking, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	var bookings []Booking
	var booked []service.Job
	merges := learned.Rules.Jobs
	for _, tracked := range project.Jobs {
		if !tracked.Actual.Positive() {
			continue
		}
		if len(bookings) == offer.MaxJobs {
			return nil, fault.New(fault.TooLarge, "%s has more than %d jobs. Export only this offer's hours.", words.Quoted(project.Name()), offer.MaxJobs)
		}
		bookings = append(bookings, Booking{Title: tracked.Title, Type: tracked.Type, Hours: tracked.Actual.Value})
		booked = append(booked, service.Job{Title: merges.Name(tracked.Title), Type: tracked.Type, Hours: tracked.Actual})
	}
	var offered []service.Job
	var ids []offer.JobID
	for _, job := range o.Jobs {
		if job.Worked() {
			offered = append(offered, service.Job{Title: merges.Name(job.Title), Type: job.Type, Hours: job.Planned()})
			ids = append(ids, job.ID)
		}
	}
	for i, match := range learned.Model.Services().Pair(offered, booked) {
		if match.Reason.Sure() {
			bookings[i].Job = ids[match.Index]
		}
	}
	return bookings, nil
}

// ApplyBookings makes booked hours the actual hours. They replace what was taken from a tracker
// before, so doing it again never doubles them; typed hours stay on jobs that get no booking.
func (s *Offers) ApplyBookings(ctx context.Context, id offer.ID, projectKey string, bookings []Booking) error {
	_, err := s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		o.Outcome.Unplanned = slices.DeleteFunc(o.Outcome.Unplanned, func(job offer.Job) bool {
			return job.Booked || slices.ContainsFunc(bookings, func(b Booking) bool { return history.Fold(b.Title) == history.Fold(job.Title) })
		})
		for i := range o.Jobs {
			if job := &o.Jobs[i]; job.Booked || slices.ContainsFunc(bookings, func(b Booking) bool { return b.Job == job.ID }) {
				job.Actual, job.Booked = history.Hours{}, false
			}
		}
		total := 0.0
		for _, booking := range bookings {
			if err := book(o, booking); err != nil {
				return offer.Change{}, err
			}
			if booking.Job != LeftOut {
				total += booking.Hours
			}
		}
		o.Outcome.ProjectKey = projectKey
		hours := words.Recorded(history.HoursOf(total))
		summary := fmt.Sprintf("Took %s from the time entries of %s", hours, words.Quoted(projectKey))
		return offer.Change{Action: offer.ActionBook, Summary: summary}, nil
	}, s.store.SaveOffer)
	return err
}

func book(o *offer.Offer, booking Booking) error {
	if !(booking.Hours > 0 && booking.Hours <= offer.MaxHours) {
		return fault.New(fault.Invalid, "The hours of %s cannot be right.", words.Quoted(booking.Title))
	}
	hours := history.HoursOf(booking.Hours)
	switch booking.Job {
	case LeftOut:
	case Unplanned:
		o.AddUnplanned(offer.Job{Title: history.Tidy(booking.Title), Type: history.Tidy(booking.Type), Actual: hours, Booked: true})
	default:
		job, err := o.Job(booking.Job)
		if err != nil || !job.Worked() {
			return fault.New(fault.Conflict, "The job chosen for %s is no longer part of the order.", words.Quoted(booking.Title))
		}
		job.Actual, job.Booked = job.Actual.Plus(hours), true
	}
	return nil
}
