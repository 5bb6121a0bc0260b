package plan

import "slices"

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
	// Rival is the value that another step in the plan gives the same attribute, which rules this one out.
	Rival string
}

// Shelved is a step that was taken, and is not in the plan now. It returns when its reason goes.
type Shelved struct {
	Decision
	Reason string
}

// Shelve returns the decisions that take a step, for when there is no plan to take them in.
func Shelve(decisions []Decision, reason string) []Shelved {
	var shelved []Shelved
	for _, decision := range decisions {
		if _, taken := decision.Taken(); taken {
			shelved = append(shelved, Shelved{decision, reason})
		}
	}
	return shelved
}

// Review is a result with the lead's decisions.
type Review struct {
	*Result
	Steps []DecidedStep
	// Taken are the accepted and modified changes, and Together is their joint effect.
	Taken    []Change
	Together Effect
	Shelved  []Shelved
}

// Review applies decisions, the oldest first. A step that was taken stays listed after the trials have stopped
// choosing it. One that the query no longer permits is shelved, and so is one that a later step contradicts.
func (r *Result) Review(decisions []Decision) Review {
	review := Review{Result: r}
	decided, values := map[Change]Decision{}, map[string]string{}
	var kept []Change
	for _, decision := range slices.Backward(decisions) {
		change, taken := decision.Taken()
		reason := r.obstacle(decision)
		if value, settled := values[change.Attribute]; reason == "" && taken && settled {
			reason = "You have since taken " + value + ", and it can only be one of them."
		}
		if reason != "" {
			review.Shelved = append(Shelve([]Decision{decision}, reason), review.Shelved...)
			continue
		}
		decided[decision.Change] = decision
		if taken {
			values[change.Attribute] = change.Value
			kept = slices.Insert(kept, 0, decision.Change)
			review.Taken = slices.Insert(review.Taken, 0, change)
		}
	}
	review.Together = r.Apply(review.Taken...)
	for _, step := range r.Steps(kept...) {
		decision := decided[step.Change]
		shown := DecidedStep{Step: step, Verdict: decision.Verdict, Instead: decision.Instead}
		if _, taken := decision.Taken(); !taken {
			shown.Rival = values[step.Attribute]
		}
		if decision.Verdict == Modified {
			shown.InsteadEffect = r.Apply(Change{step.Attribute, decision.Instead})
		}
		if decision.Verdict == Accepted && len(review.Taken) == 1 {
			review.Together = step.Effect // a plan of one step is that step, and must show its figures
		}
		review.Steps = append(review.Steps, shown)
	}
	return review
}

// obstacle says why a decision's step is not among the choices, or is "".
func (r *Result) obstacle(decision Decision) string {
	change, _ := decision.Taken()
	column := r.problem.past.Index(change.Attribute)
	switch {
	case r.Permits(decision.Change) && r.Permits(change):
		return ""
	case column < 0:
		return "The table no longer uses this column."
	case !slices.ContainsFunc(r.problem.options, func(o option) bool { return o.Attribute == change.Attribute }):
		return "As the project is described now, this cannot change."
	}
	return "As the project is described now, this value is not among the choices."
}

// Rival returns the value that another step in the plan gives the attribute of a decision that takes a step.
func (r Review) Rival(decision Decision) (value string, found bool) {
	if _, taken := decision.Taken(); !taken {
		return "", false
	}
	for _, step := range r.Steps {
		change, taken := Decision{step.Change, step.Verdict, step.Instead}.Taken()
		if taken && step.Attribute == decision.Attribute && step.Change != decision.Change {
			return change.Value, true
		}
	}
	return "", false
}
