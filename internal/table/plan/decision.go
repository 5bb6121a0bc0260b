package plan

// Verdict is what the lead makes of a step.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = ""
	Accepted  Verdict = "accepted"
	Modified  Verdict = "modified"
	Ignored   Verdict = "ignored"
)

// Decision is the lead's verdict on a proposed change.
type Decision struct {
	Change
	Verdict Verdict `json:"verdict"`
	// Instead is the value that a Modified step takes.
	Instead string `json:"instead,omitempty"`
}

// Taken returns the change that the decision puts into the plan, if any.
func (d Decision) Taken() (Change, bool) {
	if d.Verdict == Modified {
		return Change{d.Attribute, d.Instead}, true
	}
	return d.Change, d.Verdict == Accepted
}

// DecidedStep is a step with the lead's decision on it.
type DecidedStep struct {
	Step
	Verdict Verdict
	Instead string
	// InsteadEffect is that of a Modified step's new value alone.
	InsteadEffect Effect
}

// Review is a result with the lead's decisions.
type Review struct {
	*Result
	Steps []DecidedStep
	// Taken are the accepted and modified changes, and Together is their joint effect.
	Taken    []Change
	Together Effect
}

// Review applies decisions. A step that was taken stays listed after the trials have stopped
// choosing it. A decision that the query no longer permits lies dormant.
func (r *Result) Review(decisions []Decision) Review {
	review := Review{Result: r}
	decided := map[Change]Decision{}
	var kept []Change
	for _, decision := range decisions {
		change, taken := decision.Taken()
		if !r.Permits(decision.Change) || !r.Permits(change) {
			continue
		}
		decided[decision.Change] = decision
		if taken {
			kept = append(kept, decision.Change)
			review.Taken = append(review.Taken, change)
		}
	}
	for _, step := range r.Steps(kept...) {
		decision := decided[step.Change]
		shown := DecidedStep{Step: step, Verdict: decision.Verdict, Instead: decision.Instead}
		if decision.Verdict == Modified {
			shown.InsteadEffect = r.Apply(Change{step.Attribute, decision.Instead})
		}
		review.Steps = append(review.Steps, shown)
	}
	review.Together = r.Apply(review.Taken...)
	return review
}
