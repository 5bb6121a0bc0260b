package curation

import (
	"maps"
	"slices"
	"unicode/utf8"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// MaxText is the most characters in a reason, a name or a wording.
const MaxText = 500

// required returns a typed text tidied, or asks for it.
func required(text, ask string) (string, error) {
	switch text = history.Tidy(text); {
	case text == "":
		return "", fault.New(fault.Invalid, "%s", ask)
	case utf8.RuneCountInString(text) > MaxText:
		return "", fault.New(fault.Invalid, "That is too long. The limit is %d characters.", MaxText)
	}
	return text, nil
}

const askReason = "Give a reason, so that others can tell whether it still holds."

// put sets a key in a map that may be nil.
func put[M ~map[K]V, K comparable, V any](into *M, key K, value V) {
	if *into == nil {
		*into = M{}
	}
	(*into)[key] = value
}

// Exclude keeps a job of a project or, if job is 0, all of it out of the evidence.
func (r *Rules) Exclude(project history.ProjectID, job history.JobID, reason string) error {
	reason, err := required(reason, askReason)
	switch {
	case err != nil:
	case job == 0:
		put(&r.ExcludedProjects, project, reason)
	default:
		put(&r.ExcludedJobs, job, reason)
	}
	return err
}

// Restore undoes Exclude, also for what is merged with the project or job.
func (r *Rules) Restore(project history.ProjectID, job history.JobID, aliases history.Aliases) {
	if job == 0 {
		maps.DeleteFunc(r.ExcludedProjects, func(id history.ProjectID, _ string) bool {
			return aliases.Project(id) == project
		})
	}
	maps.DeleteFunc(r.ExcludedJobs, func(id history.JobID, _ string) bool { return aliases.Job(id) == job })
}

// Trust says whether a project's hours are real, however cross-booked they look.
func (r *Rules) Trust(project history.ProjectID, trusted bool, aliases history.Aliases) {
	maps.DeleteFunc(r.Trusted, func(id history.ProjectID, _ bool) bool { return aliases.Project(id) == project })
	if trusted {
		put(&r.Trusted, project, true)
	}
}

// Retire adds a retirement, in the place of any earlier one of the same job type.
func (r *Rules) Retire(retirement Retirement) (err error) {
	if retirement.Type, err = required(retirement.Type, "Name the job type."); err != nil {
		return err
	}
	if retirement.Before.IsZero() {
		return fault.New(fault.Invalid, "Give the day from which the job type has its present meaning.")
	}
	if retirement.Reason, err = required(retirement.Reason, askReason); err != nil {
		return err
	}
	r.Unretire(retirement.Type)
	r.Retirements = append(r.Retirements, retirement)
	return nil
}

// Unretire makes all jobs of a type evidence again.
func (r *Rules) Unretire(jobType string) {
	r.Retirements = slices.DeleteFunc(r.Retirements, func(old Retirement) bool { return sameName(old.Type, jobType) })
}

func sameName(a, b string) bool { return history.Fold(a) == history.Fold(b) }
