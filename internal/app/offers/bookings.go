package offers

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/words"
)

// Matching is a tracked project's hours on their way into a won offer.
type Matching struct {
	Project  *history.Project
	Bookings []Booking
	Whole    bool // the project seems to hold no other work
	// OtherCustomer says that the project's customer does not look like the offer's.
	OtherCustomer bool
}

// Booking is a tracked job, with where its hours go unless the lead says otherwise.
type Booking struct {
	history.Job
	offer.Choice
	Reason service.Reason
}

// tracked returns a project that an offer may take its hours from.
func (s *Offers) tracked(ctx context.Context, id history.ProjectID) (*history.Project, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	project := records.Project(id)
	if project == nil {
		return nil, fault.New(fault.Conflict, "That project is no longer in the history.")
	}
	origin, err := s.store.Origin(ctx, project.ID, nil)
	if slices.ContainsFunc(origin.Reports, func(r store.NamedReport) bool { return r.Kind == source.Offers }) {
		return nil, fault.New(fault.Invalid, "%s is a closed offer, and its hours are its own.",
			words.Quoted(project.Name()))
	}
	return project, err
}

// Match proposes for each job of a tracked project the offer's job that it was worked as.
// What the lead chose before stands.
func (s *Offers) Match(ctx context.Context, o *offer.Offer, id history.ProjectID) (*Matching, error) {
	project, err := s.tracked(ctx, id)
	if err != nil {
		return nil, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	m := &Matching{Project: project}
	customers := learned.Rules.Customers
	m.OtherCustomer = !history.MayBeSameCustomer(customers.Name(o.Customer), customers.Name(project.Customer))
	var booked, offered []service.Job
	for _, job := range project.Jobs {
		if job.Actual.Positive() {
			m.Bookings = append(m.Bookings, Booking{
				Job: job, Choice: offer.Choice{Job: offer.Unplanned, Hours: job.Actual.Value},
			})
			booked = append(booked, service.Job{Title: job.Title, Type: job.Type, Hours: job.Actual})
		}
	}
	if len(booked) > offer.MaxJobs {
		return nil,
			fault.New(fault.TooLarge, "%s has more than %d jobs. Import it grouped by epic, version or activity.",
				words.Quoted(project.Name()), offer.MaxJobs)
	}
	var ids []offer.JobID
	for i, hours := range o.PlannedHours() {
		if job := &o.Jobs[i]; job.Worked() {
			offered = append(offered, service.Job{Title: job.Title, Type: job.Type, Hours: hours})
			ids = append(ids, job.ID)
		}
	}
	for i, match := range learned.Model.Services().Pair(offered, booked) {
		if match.Reason == service.NoMatch {
			continue
		}
		// A guess must not replace hours that the lead has typed.
		if job := o.WorkedJob(ids[match.Index]); match.Reason.Sure() || job.Booked || !job.Actual.Known {
			m.Bookings[i].Choice.Job, m.Bookings[i].Reason = job.ID, match.Reason
		}
	}
	// A retainer is not called like one of the offers that it serves.
	titleWords := learned.Analyzer.Terms(o.Title)
	m.Whole = slices.ContainsFunc(learned.Analyzer.Terms(project.Name()), func(term string) bool {
		return slices.Contains(titleWords, term)
	})
	if link := &o.Outcome.Link; learned.Aliases.Project(link.Project) == project.ID {
		m.keep(o, learned.Aliases)
	}
	return m, nil
}

// keep puts the lead's earlier choices in the place of the proposed ones.
func (m *Matching) keep(o *offer.Offer, aliases history.Aliases) {
	link := &o.Outcome.Link
	m.Whole = link.Whole
	for i := range m.Bookings {
		b := &m.Bookings[i]
		earlier := slices.IndexFunc(link.Bookings, func(made offer.Booking) bool {
			return aliases.Job(made.Tracked) == b.ID
		})
		switch {
		case earlier >= 0:
			b.Choice.Job, b.Reason = link.Bookings[earlier].Job, service.NoMatch
			if _, err := o.Position(b.Choice.Job); err != nil {
				b.Choice.Job = offer.Unplanned
			}
			if !link.Whole {
				b.Hours = min(b.Hours, link.Bookings[earlier].Hours)
			}
		case !link.Whole:
			b.Choice.Job, b.Reason = offer.LeftOut, service.NoMatch
		}
	}
}

// TypedChoice is what the lead has chosen for a tracked job.
type TypedChoice struct {
	Job   offer.JobID
	Hours string
}

// Link makes a project's hours the offer's actual hours, as offer.LinkTo does.
func (s *Offers) Link(
	ctx context.Context, id offer.ID, to history.ProjectID, typed map[history.JobID]TypedChoice, whole bool,
) error {
	project, err := s.tracked(ctx, to)
	if err != nil {
		return err
	}
	choices := map[history.JobID]offer.Choice{}
	for _, job := range project.Jobs {
		choice, chosen := typed[job.ID]
		if !chosen || choice.Job == offer.LeftOut {
			continue
		}
		hours, err := s.parseHours(ctx, choice.Hours)
		if err != nil {
			return fault.New(fault.KindOf(err), "%s: %s", words.Quoted(job.Title), fault.Message(err))
		}
		choices[job.ID] = offer.Choice{Job: choice.Job, Hours: hours.Or(job.Actual).Value}
	}
	_, err = s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		err := o.LinkTo(project, choices, whole)
		taken := history.HoursOf(offer.BookedHours(o.Outcome.Link.Bookings))
		summary := fmt.Sprintf("Took %s from %s", words.Recorded(taken), words.Quoted(project.Name()))
		return offer.Change{Action: offer.ActionBook, Summary: summary}, err
	}, s.store.SaveOffer)
	return err
}

// Unlink removes an offer's link, with the hours that came from it.
func (s *Offers) Unlink(ctx context.Context, id offer.ID) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		name := o.Outcome.Link.Name
		if name == "" {
			return offer.Change{}, nil
		}
		o.Unlink()
		return offer.Change{
			Action: offer.ActionUnlink, Summary: "Removed the link to " + words.Quoted(name) + " and its hours",
		}, nil
	}, s.store.SaveOffer)
}

// RefuseLikes says whether an offer without a link is other work than the projects that are named like it.
func (s *Offers) RefuseLikes(ctx context.Context, id offer.ID, refused bool) (*offer.Offer, error) {
	return s.record(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		if o.Outcome.Link.Refused == refused {
			return offer.Change{}, nil
		}
		o.Outcome.Link.Refused = refused
		summary := words.If(refused, "Said that no project of the history is this work",
			"Let a project of this name count as this work")
		return offer.Change{Action: offer.ActionUnlink, Summary: summary}, nil
	}, s.store.SaveOffer)
}
