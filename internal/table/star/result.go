package star

import (
	"cmp"
	"fmt"
	"slices"

	"precedent/internal/table/cocomo"
	"precedent/internal/table/plan"
	"precedent/internal/table/query"
	"precedent/internal/words"
)

// Saving is the share of effort saved: by the published tables, and the least and the most under any tuning, the
// published one included.
type Saving struct {
	Least   float64 `json:"least"`
	Typical float64 `json:"typical"`
	Most    float64 `json:"most"`
}

// Step settles one option. Its figures are those of this step alone, against leaving the option open.
type Step struct {
	plan.Change
	Effect  cocomo.Effect `json:"effect"`
	Saving  Saving        `json:"saving"`
	Finding Finding       `json:"finding"`
	// Holds is under how many of the Tunings it lowers the four goals, taken together.
	Holds int `json:"holds"`
	// Unpriced is set for a way to remove defects, which costs nothing in the models.
	Unpriced bool `json:"unpriced,omitempty"`
	// Alternatives are the option's other values, and Open its lowest and its highest.
	Alternatives []string  `json:"-"`
	Open         [2]string `json:"-"`
}

// Result is the forecast, and what the search would change. All its typical figures come from the published tables:
// the random tunings only decide what is advised, and give the savings their ranges.
type Result struct {
	Before cocomo.Forecast `json:"before"`
	After  cocomo.Forecast `json:"after"`
	// Hazards are the parts of the threat before.
	Hazards []cocomo.Hazard `json:"hazards"`
	// Options is how many attributes could have been settled. Each has one step: in Steps if it is advised, or else
	// in Others. The largest saving comes first.
	Options int    `json:"options"`
	Steps   []Step `json:"steps"`
	Others  []Step `json:"others"`
	// Effect and Together are those of all Steps.
	Effect   cocomo.Effect `json:"effect"`
	Together Saving        `json:"together"`

	Calibration *cocomo.Calibration `json:"calibration,omitempty"`

	search *search
}

// Cautions say why a calibrated estimate deserves little trust.
func (r *Result) Cautions() (cautions []string) {
	fit, size := r.Calibration, r.search.space[cocomo.SizeAxis].Ends()
	if fit == nil {
		return nil
	}
	if size.Low < fit.Sizes.Low || size.High > fit.Sizes.High {
		cautions = append(cautions, fmt.Sprintf("The size %s outside the past projects' %s to %s in %s.",
			words.If(size.High < fit.Sizes.Low || size.Low > fit.Sizes.High, "lies", "reaches"),
			words.Grouped(fit.Sizes.Low), words.Grouped(fit.Sizes.High), fit.SizeColumn))
	}
	if fit.Caution != "" {
		cautions = append(cautions, fit.Caution)
	}
	return cautions
}

func (s *search) report(advised []choice) *Result {
	result := &Result{
		Before: s.space.Forecast(s.calibration), After: s.settled(advised...).Forecast(s.calibration),
		Hazards: s.space.Hazards(), Steps: []Step{}, Others: []Step{},
		Effect: s.effect(advised...), Together: s.saving(advised...), Calibration: s.calibration, search: s,
	}
	for axis := range s.space {
		if i := slices.IndexFunc(advised, func(c choice) bool { return c.axis == axis }); i >= 0 {
			result.Steps = append(result.Steps, s.step(advised[i]))
		} else if s.isOpen(axis) {
			result.Others = append(result.Others, s.step(s.cheapest(axis)))
		}
	}
	result.Options = len(result.Steps) + len(result.Others)
	byEffort := func(a, b Step) int { return cmp.Compare(a.Effect.Effort, b.Effect.Effort) }
	slices.SortStableFunc(result.Steps, byEffort)
	slices.SortStableFunc(result.Others, byEffort)
	return result
}

// bestFirst returns the choices on an axis, by their energy under the published tables.
func (s *search) bestFirst(axis int) (choices []choice) {
	energy := map[choice]float64{}
	for _, value := range s.space[axis].Values {
		c := choice{axis, value}
		choices, energy[c] = append(choices, c), s.published.energy(s.settled(c).Profile())
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(energy[a], energy[b]) })
	return choices
}

// cheapest returns the choice with the least effort. Where the search advises none, that is the one which tempts a
// lead, so its price is worth showing.
func (s *search) cheapest(axis int) choice {
	return slices.MinFunc(s.bestFirst(axis), func(a, b choice) int {
		return cmp.Compare(s.effect(a).Effort, s.effect(b).Effort)
	})
}

func (c choice) change() plan.Change {
	name, text := cocomo.Describe(c.axis, c.value)
	return plan.Change{Attribute: name, Value: text}
}

func (s *search) step(c choice) Step {
	step := Step{
		Change: c.change(), Effect: s.effect(c), Saving: s.saving(c),
		Unpriced: c.axis != cocomo.SizeAxis && cocomo.Drivers[c.axis].Kind == cocomo.Removes,
	}
	step.Finding, step.Holds = s.judge(c)
	ends := s.space[c.axis].Ends()
	for i, end := range []float64{ends.Low, ends.High} {
		_, step.Open[i] = cocomo.Describe(c.axis, query.Span{Low: end, High: end})
	}
	for _, value := range s.space[c.axis].Values {
		if value != c.value {
			step.Alternatives = append(step.Alternatives, choice{c.axis, value}.change().Value)
		}
	}
	return step
}

func (s *search) saving(choices ...choice) Saving {
	profile := s.settled(choices...).Profile()
	typical := 1 - s.published.effect(profile).Effort
	saving := Saving{Least: typical, Typical: typical, Most: typical}
	for i := range s.tuned {
		saved := 1 - s.tuned[i].effect(profile).Effort
		saving.Least, saving.Most = min(saving.Least, saved), max(saving.Most, saved)
	}
	return saving
}
