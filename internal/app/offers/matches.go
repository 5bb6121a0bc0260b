package offers

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"precedent/internal/consolidate"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
	"precedent/internal/service"
	"precedent/internal/words"
)

// Matching is the jobs of an offer's linked project, with where their hours go.
type Matching struct {
	Project *history.Project
	Jobs    []TrackedJob // those that wait for an answer first, the largest first
	Waiting int          // how many do
}

// TrackedJob is one job of the linked project that has hours.
type TrackedJob struct {
	history.Job
	Group   string // its epic, parent or component
	Choice  offer.Choice
	Decided bool
	// Reason is why Choice is suggested for an undecided job. ByGroup says that its Group has suggested or decided it.
	Reason  service.Reason
	ByGroup bool
}

// Suggested reports whether an undecided job has a choice that the lead need only confirm.
func (j *TrackedJob) Suggested() bool { return j.ByGroup || j.Reason != service.NoMatch }

// linked returns the project that an offer's hours follow.
func (s *Offers) linked(ctx context.Context, o *offer.Offer) (*history.Project, error) {
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	if project := records.Project(o.Outcome.Link.Project); project != nil && o.Outcome.Link.Follows {
		return project, nil
	}
	return nil, fault.New(fault.Conflict, "This offer is not linked to a project of the history.")
}

// Details returns the time entries and the groups of a project's jobs.
func (s *Offers) Details(ctx context.Context, id history.ProjectID) (map[history.JobID]consolidate.Detail, error) {
	version, err := s.store.HistoryVersion(ctx)
	if err != nil {
		return nil, err
	}
	return s.details.Get(ctx, fmt.Sprint(version, id), func() (details map[history.JobID]consolidate.Detail, _ error) {
		err := s.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
			details, err = reconcile.Details(ctx, stored, id)
			return err
		})
		return details, err
	})
}

// Matching returns the matches of a won offer, with suggestions for the tracked jobs that have none.
func (s *Offers) Matching(ctx context.Context, o *offer.Offer) (*Matching, error) {
	project, err := s.linked(ctx, o)
	if err = cmp.Or(o.CheckRunning(), err); err != nil {
		return nil, err
	}
	details, err := s.Details(ctx, project.ID)
	if err != nil {
		return nil, err
	}
	choices := map[history.JobID]offer.Choice{}
	byGroup := map[history.JobID]bool{}
	for _, booking := range o.Outcome.Link.Bookings {
		choices[booking.Tracked] = offer.Choice{Job: booking.Job, Most: booking.Most}
		byGroup[booking.Tracked] = booking.By == offer.ByGroup
	}
	for _, id := range o.Outcome.Link.LeftOut {
		choices[id] = offer.Choice{Job: offer.LeftOut}
	}
	var waiting, decided []TrackedJob
	for _, job := range project.Jobs {
		tracked := TrackedJob{Job: job, Group: details[job.ID].Group, ByGroup: byGroup[job.ID]}
		switch tracked.Choice, tracked.Decided = choices[job.ID]; {
		case !job.Actual.Positive():
		case tracked.Decided:
			decided = append(decided, tracked)
		default:
			waiting = append(waiting, tracked)
		}
	}
	slices.SortStableFunc(waiting, func(a, b TrackedJob) int { return cmp.Compare(b.Actual.Value, a.Actual.Value) })
	err = s.suggest(ctx, o, waiting, decided)
	return &Matching{Project: project, Jobs: append(waiting, decided...), Waiting: len(waiting)}, err
}

// suggest goes by a job's title if that is sure, then by its group, and last by weaker clues.
func (s *Offers) suggest(ctx context.Context, o *offer.Offer, waiting, decided []TrackedJob) error {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return err
	}
	jobs := make([]history.Job, len(waiting))
	var groups []history.Job
	seen := map[string]bool{"": true}
	for i, job := range waiting {
		if jobs[i] = job.Job; !seen[job.Group] {
			seen[job.Group], groups = true, append(groups, history.Job{Title: job.Group})
		}
	}
	ofGroup := map[string]offer.JobID{}
	for i, placed := range place(learned, o, groups, (*service.Catalogue).Place) {
		ofGroup[groups[i].Title] = placed.Job
	}
	quoted := map[offer.JobID]bool{}
	for _, job := range o.Work() {
		quoted[job.ID] = !job.Unplanned
	}
	for _, job := range decided {
		if quoted[job.Choice.Job] && job.Group != "" && ofGroup[job.Group] == 0 {
			ofGroup[job.Group] = job.Choice.Job
		}
	}
	for i, placed := range place(learned, o, jobs, (*service.Catalogue).Place) {
		if job := &waiting[i]; !placed.Reason.Sure() && ofGroup[job.Group] != 0 {
			job.Choice.Job, job.ByGroup = ofGroup[job.Group], true
		} else {
			job.Choice.Job, job.Reason = placed.Job, placed.Reason
		}
	}
	return nil
}

// Matches are a lead's answers on where a linked project's hours go.
type Matches struct {
	Jobs map[history.JobID]TypedChoice
	// Others, if set, is where all jobs go that are still undecided then.
	Others *offer.Choice
	Whole  bool
}

// TypedChoice is what the lead has chosen for a tracked job. Without hours, all are taken as they arrive.
type TypedChoice struct {
	Job   offer.JobID
	Hours string
}

// Match stores a lead's answers. Jobs without one keep the match that they have.
func (s *Offers) Match(ctx context.Context, o *offer.Offer, matches Matches) error {
	mutate := func(o *offer.Offer) (offer.Change, error) {
		project, err := s.linked(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		o.Outcome.Link.Whole = matches.Whole
		summary := "Matched the jobs of " + words.Quoted(project.Name())
		return offer.Change{Action: offer.ActionBook, Summary: summary}, s.match(ctx, o, project, matches)
	}
	var err error
	if matches.Whole == o.Outcome.Link.Whole {
		_, err = s.record(ctx, o.ID, mutate, s.store.SaveOffer)
	} else {
		_, err = s.relink(ctx, o.ID, history.OfferLinked, mutate)
	}
	return err
}

func (s *Offers) match(ctx context.Context, o *offer.Offer, project *history.Project, matches Matches) error {
	for _, job := range project.Jobs {
		typed, answered := matches.Jobs[job.ID]
		if !answered {
			continue
		}
		most, err := s.parseHours(ctx, typed.Hours)
		if err != nil {
			return fault.New(fault.KindOf(err), "%s: %s", words.Quoted(job.Title), fault.Message(err))
		}
		if err := o.Match(job, offer.Choice{Job: typed.Job, Most: most}); err != nil {
			return err
		}
	}
	for _, job := range o.Outcome.Link.Undecided(project) {
		if matches.Others != nil && job.Actual.Positive() {
			if err := o.Match(job, *matches.Others); err != nil {
				return err
			}
		}
	}
	return nil
}
