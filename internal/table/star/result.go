package star

import (
	"cmp"
	"slices"

	"precedent/internal/table/cocomo"
	"precedent/internal/table/query"
)

// Saving is the share of effort saved: under the median tuning, and under the least and the most favourable.
type Saving struct {
	Least   float64 `json:"least"`
	Typical float64 `json:"typical"`
	Most    float64 `json:"most"`
}

// Step is an option worth settling.
type Step struct {
	Attribute string     `json:"attribute"`
	Value     string     `json:"value"`
	Term      query.Term `json:"-"`
	// Saving is that of this step alone, against leaving the option to chance.
	Saving Saving `json:"saving"`
}

// Result is COCOMO's forecast, and what the search would change.
type Result struct {
	// Before and After come from COCOMO's own tables, not from the random tunings.
	Before cocomo.Forecast `json:"before"`
	After  cocomo.Forecast `json:"after"`
	// Options is how many attributes could have been settled.
	Options  int    `json:"options"`
	Steps    []Step `json:"steps"` // the largest saving first
	Together Saving `json:"together"`

	Calibration *cocomo.Calibration `json:"calibration,omitempty"`
}

func (s *search) report(decisions []decision, calibration *cocomo.Calibration) *Result {
	result := &Result{Options: len(s.options), Steps: []Step{}, Calibration: calibration}
	settled := s.space
	for _, d := range decisions {
		alone := s.space.Fix(d.axis, d.index)
		name, term := s.space.Describe(d.axis, d.index)
		result.Steps = append(result.Steps, Step{
			Attribute: name, Value: term.String(), Term: term, Saving: s.saving(&s.space, &alone),
		})
		settled = settled.Fix(d.axis, d.index)
	}
	slices.SortStableFunc(result.Steps, func(a, b Step) int { return cmp.Compare(b.Saving.Typical, a.Saving.Typical) })
	result.Together = s.saving(&s.space, &settled)
	result.Before = s.space.Forecast(calibration)
	result.After = settled.Forecast(calibration)
	return result
}
