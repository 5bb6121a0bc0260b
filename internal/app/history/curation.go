package history

import (
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/words"
)

// changeRules stores a change to the firm's rules. The records show it on return, and the estimates soon after.
func (s *History) changeRules(ctx context.Context, event history.Event, edit func(*curation.Rules) error) error {
	if err := s.store.ChangeRules(ctx, s.ledger.Signed(ctx, event), edit); err != nil {
		return err
	}
	return s.snapshots.RefreshRecords(ctx)
}

// sure makes an edit of a change that cannot be refused.
func sure(change func(*curation.Rules)) func(*curation.Rules) error {
	return func(rules *curation.Rules) error {
		change(rules)
		return nil
	}
}

// about returns an event about a project or, unless job is 0, one of its jobs.
func (s *History) about(
	ctx context.Context, action history.Action, id history.ProjectID, job history.JobID,
) (history.Event, history.Aliases, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return history.Event{}, history.Aliases{}, err
	}
	name := records.PastName(history.PastJob{Project: id, Job: job})
	if name == "" {
		err = fault.New(fault.NotFound, "That is no longer in the history.")
	}
	return history.Event{Action: action, Project: records.Aliases.Project(id), Subject: name}, records.Aliases, err
}

// Exclude keeps a job of a project or, if job is 0, all of it out of the evidence for every offer.
func (s *History) Exclude(ctx context.Context, id history.ProjectID, job history.JobID, reason string) error {
	event, _, err := s.about(ctx, history.Excluded, id, job)
	if err != nil {
		return err
	}
	event.Object = history.Tidy(reason)
	return s.changeRules(ctx, event, func(rules *curation.Rules) error {
		return rules.Exclude(event.Project, job, reason)
	})
}

// Restore undoes Exclude.
func (s *History) Restore(ctx context.Context, id history.ProjectID, job history.JobID) error {
	event, aliases, err := s.about(ctx, history.Restored, id, job)
	if err != nil {
		return err
	}
	return s.changeRules(ctx, event, sure(func(rules *curation.Rules) { rules.Restore(event.Project, job, aliases) }))
}

// Trust says whether a project's hours are real, however cross-booked they look.
func (s *History) Trust(ctx context.Context, id history.ProjectID, trusted bool) error {
	event, aliases, err := s.about(ctx, history.Trusted, id, 0)
	if err != nil {
		return err
	}
	if !trusted {
		event.Action = history.Doubted
	}
	return s.changeRules(ctx, event, sure(func(rules *curation.Rules) { rules.Trust(event.Project, trusted, aliases) }))
}

// TrustAll turns the rule off that leaves out cross-booked projects, or on again.
func (s *History) TrustAll(ctx context.Context, trusted bool) error {
	event := history.Event{Action: history.CrossBookingTurned, Subject: words.If(trusted, "off", "on")}
	return s.changeRules(ctx, event, sure(func(rules *curation.Rules) { rules.TrustAll = trusted }))
}

// Retire leaves a job type's older jobs out of the evidence.
func (s *History) Retire(ctx context.Context, retirement curation.Retirement) error {
	err := s.mustOccur(ctx, "job type", retirement.Type, func(job *history.Job) string { return job.Type })
	if err != nil {
		return err
	}
	if retirement.Before > history.DateOf(s.now()) {
		return fault.New(fault.Invalid, "That day lies in the future. Give the day on which the job type changed.")
	}
	event := history.Event{
		Action: history.TypeRetired, Subject: history.Tidy(retirement.Type), Object: history.Tidy(retirement.Reason),
	}
	return s.changeRules(ctx, event, func(rules *curation.Rules) error { return rules.Retire(retirement) })
}

// Unretire makes all jobs of a type evidence again.
func (s *History) Unretire(ctx context.Context, jobType string) error {
	event := history.Event{Action: history.TypeRestored, Subject: history.Tidy(jobType)}
	return s.changeRules(ctx, event, sure(func(rules *curation.Rules) { rules.Unretire(jobType) }))
}

// mustOccur refuses a rule about a mistyped name, which would seem to work and do nothing.
// The rules themselves refuse a name that is empty or too long.
func (s *History) mustOccur(ctx context.Context, what, name string, nameOf func(*history.Job) string) error {
	records, err := s.snapshots.Records(ctx)
	if name = history.Tidy(name); err != nil || name == "" || len([]rune(name)) > curation.MaxText {
		return err
	}
	is := curation.Matcher(name)
	for i := range records.Projects {
		if slices.ContainsFunc(records.Projects[i].Jobs, func(job history.Job) bool { return is(nameOf(&job)) }) {
			return nil
		}
	}
	return fault.New(fault.Invalid, "The history has no %s “%s”.", what, name)
}

// Exclusion is a project, or one of its jobs, that the firm has excluded.
type Exclusion struct {
	Project *history.Project
	Job     *history.Job // nil for the whole project
	Reason  string
}

// Exclusions lists what the firm has excluded, the newest projects first.
func Exclusions(r *snapshot.Records) []Exclusion {
	var all []Exclusion
	for _, project := range r.Listing.Newest() {
		if reason, ok := r.Rules.ExcludedProjects[project.ID]; ok {
			all = append(all, Exclusion{Project: project, Reason: reason})
		}
		for i := 0; i < len(project.Jobs) && len(r.Rules.ExcludedJobs) > 0; i++ {
			if reason, ok := r.Rules.ExcludedJobs[project.Jobs[i].ID]; ok {
				all = append(all, Exclusion{Project: project, Job: &project.Jobs[i], Reason: reason})
			}
		}
	}
	return all
}
