package star

import (
	"slices"

	"precedent/internal/table/cocomo"
	"precedent/internal/table/plan"
	"precedent/internal/table/query"
)

// Lapse says why a change does not count in a plan.
type Lapse int

// The lapses.
const (
	Stands   Lapse = iota // it counts
	Already               // the project is described with this value alone, so it is no change
	Fixed                 // the attribute cannot change
	RuledOut              // the description does not allow the value
)

// LapseOf says whether a change can be part of this project's plan.
func (r *Result) LapseOf(change plan.Change) Lapse {
	_, lapse := r.search.read(change)
	return lapse
}

func (s *search) read(change plan.Change) (choice, Lapse) {
	axis, value, ok := cocomo.Read(change.Attribute, change.Value)
	if !ok {
		return choice{}, RuledOut
	}
	open := s.space[axis]
	allowed := slices.Contains(open.Values, value)
	if axis == cocomo.SizeAxis {
		// Size's bins move with its ends, and an interval that was taken stands while it lies between them.
		ends := query.Set{open.Ends()}
		allowed = ends.Contains(value.Low) && ends.Contains(value.High)
	}
	switch {
	case !allowed:
		return choice{}, RuledOut
	case open.Ends() == value:
		return choice{}, Already
	case !open.CanChange:
		return choice{}, Fixed
	}
	return choice{axis, value}, Stands
}

// DecidedStep is a step with the lead's decision on its option.
type DecidedStep struct {
	Step
	Verdict plan.Verdict
	// Instead is the value that a Modified step takes, with its effect alone.
	Instead       string
	InsteadEffect cocomo.Effect
	// Overtaken is set if the lead accepted Instead when the search proposed it.
	Overtaken bool
}

// Lapsed is a change that the lead took, and that the description has since put out of the plan.
type Lapsed struct {
	plan.Change
	Lapse Lapse
}

// Review is a result with the lead's decisions.
type Review struct {
	*Result
	// Advised and Unadvised are the result's Steps and Others.
	Advised, Unadvised []DecidedStep
	// Taken are the changes in the lead's plan. Planned and PlannedEffect are what they come to together.
	Taken         []plan.Change
	Planned       cocomo.Forecast
	PlannedEffect cocomo.Effect
	Lapsed        []Lapsed
}

// Review applies decisions, of which there is one at most for each attribute. Every change that was taken is either
// in Taken or in Lapsed.
func (r *Result) Review(decisions []plan.Decision) Review {
	review := Review{Result: r}
	var choices []choice
	standing := map[string]plan.Decision{}
	for _, decision := range decisions {
		if change, taken := decision.Taken(); taken {
			c, lapse := r.search.read(change)
			if lapse != Stands {
				review.Lapsed = append(review.Lapsed, Lapsed{change, lapse})
				continue
			}
			choices, review.Taken = append(choices, c), append(review.Taken, change)
		}
		standing[decision.Attribute] = decision
	}
	for _, step := range r.Steps {
		review.Advised = append(review.Advised, r.decided(step, standing[step.Attribute]))
	}
	for _, step := range r.Others {
		review.Unadvised = append(review.Unadvised, r.decided(step, standing[step.Attribute]))
	}
	review.Planned = r.search.settled(choices...).Forecast(r.Calibration)
	review.PlannedEffect = r.search.effect(choices...)
	return review
}

// decided sets a decision beside the step that its option has now, which may propose another value than it did then.
func (r *Result) decided(step Step, decision plan.Decision) DecidedStep {
	shown := DecidedStep{Step: step}
	switch change, taken := decision.Taken(); {
	case taken && change == step.Change:
		shown.Verdict = plan.Accepted
	case taken:
		c, _ := r.search.read(change)
		shown.Verdict, shown.Overtaken = plan.Modified, decision.Verdict == plan.Accepted
		shown.Instead, shown.InsteadEffect = change.Value, r.search.effect(c)
	case decision.Change == step.Change:
		shown.Verdict = decision.Verdict
	}
	return shown
}
