package curation

import (
	"iter"
	"slices"

	"precedent/internal/history"
)

// Cause is the rule by which a project or a job is not evidence.
type Cause int

// The causes. The zero Cause means that it is evidence.
const (
	Running Cause = iota + 1
	Excluded
	Retired
	CrossBooked
	NoJobs
	Unpaired
	Remainder
)

// Omission says why a project or a job is not evidence.
type Omission struct {
	Cause  Cause
	Reason string       // as the firm gave it, for Excluded and Retired
	Type   string       // for Retired, as the retirement spells it
	Before history.Date // for Retired
}

// Filtered is a history under a firm's rules.
type Filtered struct {
	// Evidence is what estimates may learn from, in the order given, with customers' spellings merged.
	// It shares every list of jobs that the rules leave as it is.
	Evidence []history.Project
	Projects map[history.ProjectID]Omission // those left out
	Jobs     map[history.JobID]Omission     // those left out by a rule of their own
	Suspects []Suspect                      // the projects that look cross-booked, the oddest first
}

// Filter turns all of a firm's projects into the evidence for its estimates. It changes none of them.
func Filter(projects []history.Project, rules Rules) *Filtered {
	s := filter{
		Filtered: &Filtered{
			Evidence: make([]history.Project, 0, len(projects)),
			Projects: map[history.ProjectID]Omission{},
			Jobs:     map[history.JobID]Omission{},
		},
		rules:      rules,
		customer:   rules.Customers.Namer(),
		retirement: history.Memo(rules.retirement),
	}
	for i := range projects {
		s.add(projects[i])
	}
	s.dropCrossBooked(rules)
	return s.Filtered
}

// Kept returns those of some projects that are evidence, with the jobs that are.
func (s *Filtered) Kept(projects []*history.Project) iter.Seq2[*history.Project, []history.Job] {
	omitted := func(job history.Job) bool { return s.Jobs[job.ID].Cause != 0 }
	return func(yield func(*history.Project, []history.Job) bool) {
		for _, project := range projects {
			jobs := project.Jobs
			if len(s.Jobs) > 0 && slices.ContainsFunc(jobs, omitted) {
				jobs = slices.DeleteFunc(slices.Clone(jobs), omitted)
			}
			if s.Projects[project.ID].Cause == 0 && !yield(project, jobs) {
				return
			}
		}
	}
}

type filter struct {
	*Filtered
	rules      Rules
	customer   func(spelling string) string
	retirement func(jobType string) Retirement
}

func (s *filter) add(project history.Project) {
	project.Customer = s.customer(project.Customer)
	project.Jobs = s.filterJobs(project.Jobs)
	reason, excluded := s.rules.ExcludedProjects[project.ID]
	switch {
	case excluded:
		s.Projects[project.ID] = Omission{Cause: Excluded, Reason: reason}
	case len(project.Jobs) == 0:
		s.Projects[project.ID] = Omission{Cause: NoJobs}
	case project.Finished().IsZero():
		s.Projects[project.ID] = Omission{Cause: Running}
	default:
		s.Evidence = append(s.Evidence, project)
	}
}

// filterJobs returns the same slice unless a job is left out.
func (s *filter) filterJobs(jobs []history.Job) []history.Job {
	first := slices.IndexFunc(jobs, func(job history.Job) bool { return s.omission(&job).Cause != 0 })
	if first < 0 {
		return jobs
	}
	kept := append(make([]history.Job, 0, len(jobs)), jobs[:first]...)
	for _, job := range jobs[first:] {
		if omission := s.omission(&job); omission.Cause != 0 {
			s.Jobs[job.ID] = omission
			continue
		}
		kept = append(kept, job)
	}
	return kept
}

func (s *filter) omission(job *history.Job) Omission {
	if reason, ok := s.rules.ExcludedJobs[job.ID]; ok {
		return Omission{Cause: Excluded, Reason: reason}
	}
	switch job.Caveat {
	case history.Unpaired:
		return Omission{Cause: Unpaired}
	case history.Remainder:
		return Omission{Cause: Remainder}
	}
	if len(s.rules.Retirements) > 0 && !job.Finished.IsZero() {
		if retirement := s.retirement(job.Type); job.Finished < retirement.Before {
			return Omission{Cause: Retired, Reason: retirement.Reason, Type: retirement.Type, Before: retirement.Before}
		}
	}
	return Omission{}
}

// retirement returns the retirement of a job type, or the zero Retirement, before which nothing lies.
func (r Rules) retirement(jobType string) Retirement {
	for _, retirement := range r.Retirements {
		if sameName(retirement.Type, jobType) {
			return retirement
		}
	}
	return Retirement{}
}

// Omitted counts the projects that are left out for a cause.
func (s *Filtered) Omitted(cause Cause) (count int) {
	for _, omission := range s.Projects {
		if omission.Cause == cause {
			count++
		}
	}
	return count
}

// RetiredJobs counts the jobs that each retirement leaves out, by its Type.
func (s *Filtered) RetiredJobs() map[string]int {
	counts := map[string]int{}
	for _, omission := range s.Jobs {
		if omission.Cause == Retired {
			counts[omission.Type]++
		}
	}
	return counts
}
