package offer

import (
	"math"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// Decision is what the lead made of a proposal.
type Decision string

// The decisions.
const (
	Undecided Decision = ""
	Accepted  Decision = "accepted"
	Modified  Decision = "modified"
	Ignored   Decision = "ignored"
)

// movedBy is the relative change from which a proposal counts as having moved.
const movedBy = 0.02

// Decide accepts or ignores the hours proposed for the job, or takes the decision back.
// It reports whether that changed the job.
func (j *Job) Decide(decision Decision, proposed history.Hours) (changed bool, err error) {
	switch {
	case decision == j.Decision && (decision != Accepted || proposed == j.Settled):
		return false, nil
	case decision == Undecided:
		proposed = history.Hours{}
	case !proposed.Known:
		return false, fault.New(fault.Invalid, "History has no proposal for this job.")
	case decision != Accepted && decision != Ignored:
		return false, fault.New(fault.Invalid, "There is no such decision.")
	}
	// Hours that came from a proposal go with it. Hours that the lead typed stay.
	if j.Decision == Accepted {
		j.Settled = history.Hours{}
	}
	if decision == Accepted {
		j.Settled = proposed
	}
	j.Decision, j.Proposed = decision, proposed
	return true, nil
}

// InferDecision records what planned hours that the lead has typed make of the proposal. An ignored one stays so.
func (j *Job) InferDecision(proposed history.Hours) {
	switch {
	case j.Decision == Ignored:
	case !j.Settled.Known || !proposed.Known:
		j.Decision, j.Proposed = Undecided, history.Hours{}
	case j.Settled == proposed:
		j.Decision, j.Proposed = Accepted, proposed
	default:
		j.Decision, j.Proposed = Modified, proposed
	}
}

// AwaitsDecision reports whether the job has neither a decision nor planned hours of the lead's.
func (j *Job) AwaitsDecision() bool { return j.Decision == Undecided && !j.Settled.Known }

// ProposalMoved reports whether the hours proposed now differ from those that were accepted.
func (j *Job) ProposalMoved(now history.Hours) bool {
	return j.Decision == Accepted && now.Known && math.Abs(now.Value-j.Proposed.Value) > movedBy*j.Proposed.Value
}
