package history

import (
	"context"
	"slices"

	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
)

// ChangeRules stores a change to the firm's rules. The records show it on return, and the estimates soon after.
func (s *History) ChangeRules(ctx context.Context, change func(*curation.Rules) error) error {
	if err := s.store.ChangeRules(ctx, change); err != nil {
		return err
	}
	return s.snapshots.RefreshRecords(ctx)
}

// Exclude keeps a job of a project or, if job is 0, all of it out of the evidence for every offer.
func (s *History) Exclude(ctx context.Context, id history.ProjectID, job history.JobID, reason string) error {
	project, err := s.Project(ctx, id)
	if err != nil {
		return err
	}
	if job != 0 && !slices.ContainsFunc(project.Jobs, func(other history.Job) bool { return other.ID == job }) {
		return fault.New(fault.NotFound, "The project no longer has this job.")
	}
	return s.ChangeRules(ctx, func(rules *curation.Rules) error { return rules.Exclude(id, job, reason) })
}

// Retire leaves a job type's older jobs out of the evidence.
func (s *History) Retire(ctx context.Context, retirement curation.Retirement) error {
	err := s.mustOccur(ctx, "job type", retirement.Type, anyJob(func(job *history.Job) string { return job.Type }))
	if err != nil {
		return err
	}
	if retirement.Before > history.DateOf(s.now()) {
		return fault.New(fault.Invalid, "That day lies in the future. Give the day on which the job type changed.")
	}
	return s.ChangeRules(ctx, func(rules *curation.Rules) error { return rules.Retire(retirement) })
}

// MergeCustomers lets one name stand for another spelling of a customer.
func (s *History) MergeCustomers(ctx context.Context, merge curation.Merge) error {
	err := s.mustOccur(ctx, "customer", merge.Spelling, func(p *history.Project, is func(string) bool) bool { return is(p.Customer) })
	if err != nil {
		return err
	}
	return s.ChangeRules(ctx, func(rules *curation.Rules) error { return rules.Customers.Add(merge) })
}

// MergeJobs lets one title stand for another spelling of a job.
func (s *History) MergeJobs(ctx context.Context, merge curation.Merge) error {
	err := s.mustOccur(ctx, "job", merge.Spelling, anyJob(func(job *history.Job) string { return job.Title }))
	if err != nil {
		return err
	}
	return s.ChangeRules(ctx, func(rules *curation.Rules) error { return rules.Jobs.Add(merge) })
}

// occurrence reports whether a project has a name for which is returns true.
type occurrence func(project *history.Project, is func(name string) bool) bool

func anyJob(nameOf func(*history.Job) string) occurrence {
	return func(project *history.Project, is func(string) bool) bool {
		return slices.ContainsFunc(project.Jobs, func(job history.Job) bool { return is(nameOf(&job)) })
	}
}

// mustOccur refuses a rule about a mistyped name, which would seem to work and do nothing.
// The rules themselves refuse a name that is empty or too long.
func (s *History) mustOccur(ctx context.Context, what, name string, has occurrence) error {
	records, err := s.snapshots.Records(ctx)
	if name = history.Tidy(name); err != nil || name == "" || len([]rune(name)) > curation.MaxText {
		return err
	}
	is := curation.Matcher(name)
	for i := range records.Projects {
		if has(&records.Projects[i], is) {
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
