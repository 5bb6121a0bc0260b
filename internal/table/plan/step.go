package plan

import (
	"cmp"
	"maps"
	"slices"
)

// Finding sums up the evidence for a step.
type Finding string

// The findings, from the strongest.
const (
	HoldsUp      Finding = "holds up"         // cheaper on held-out projects, also for their size
	MarksSmaller Finding = "smaller projects" // cheaper, but mostly because those projects were smaller
	Unsteady     Finding = "unsteady"         // cheaper, but seldom chosen or little better than a random change
	NotConfirmed Finding = "not confirmed"    // the held-out projects were no cheaper
)

const (
	maxSteps        = 8
	maxAlternatives = 30
	// leastSaving is the smallest saving that counts as one.
	leastSaving = 0.02
)

// Step is a change that trials chose.
type Step struct {
	Change
	// Recurs is the number of trials that chose it.
	Recurs int `json:"recurs"`
	// Effect is that of this change alone, in those trials, on projects that played no part in choosing it.
	Effect Effect `json:"effect"`
	// BeatsRandom is the share of the other permitted changes that left a higher held-out
	// median. It means nothing if there were no Rivals.
	BeatsRandom float64 `json:"beats_random"`
	Rivals      int     `json:"rivals"`
	Finding     Finding `json:"finding"`
	// Alternatives are the other values that the attribute may take.
	Alternatives []string `json:"alternatives"`
}

// Steps returns the changes that a tenth of the trials or more chose, the most frequent first.
// The changes in also follow, if the query permits them, however seldom they were chosen.
func (r *Result) Steps(also ...Change) []Step {
	recurs := map[int]int{}
	for _, t := range r.trials {
		for _, option := range t.chosen {
			recurs[option]++
		}
	}
	maps.DeleteFunc(recurs, func(_, count int) bool { return 10*count < r.Trials })
	options := slices.SortedFunc(maps.Keys(recurs), func(a, b int) int { return cmp.Or(recurs[b]-recurs[a], a-b) })
	options = options[:min(len(options), maxSteps)]
	for _, change := range also {
		if option := r.find(change); option >= 0 && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	steps := make([]Step, len(options))
	for i, option := range options {
		steps[i] = r.step(option)
	}
	return steps
}

func (r *Result) step(option int) Step {
	p := r.problem
	step := Step{Change: p.options[option].Change, Alternatives: r.alternatives(option)}
	var alone tally
	var against winCount
	for i, t := range r.trials {
		if !slices.Contains(t.chosen, option) {
			continue
		}
		step.Recurs++
		alone.add(p, t.heldOut, []int{option})
		if remaining := p.keep(t.heldOut, []int{option}); len(remaining) > 0 {
			against.add(option, summarise(remaining).Median, r.rivals[i])
		}
	}
	step.Effect = alone.effect()
	if step.Recurs == 0 {
		step.Effect = r.Apply(step.Change)
	}
	step.Rivals, step.BeatsRandom = against.rivals, against.wins/float64(max(against.rivals, 1))
	step.Finding = step.judge(r.Trials)
	return step
}

func (s Step) judge(trials int) Finding {
	saving := s.Effect.Median.Saving()
	switch {
	case saving < leastSaving || 2*s.Effect.Cheaper <= s.Effect.Trials:
		return NotConfirmed
	case s.Effect.PerSize.Known() && s.Effect.PerSize.Saving() < saving/3:
		return MarksSmaller
	case 2*s.Recurs < trials || (s.Rivals > 0 && s.BeatsRandom < 0.6):
		return Unsteady
	}
	return HoldsUp
}

// alternatives returns the attribute's other values in their order. Of very many, it keeps
// those that most neighbours have.
func (r *Result) alternatives(option int) []string {
	p := r.problem
	index := p.options[option].constraint
	counts := map[int]int{}
	for _, t := range r.trials {
		for _, near := range t.heldOut {
			counts[near.options[index]]++
		}
	}
	var others []int
	for i := range p.constraints[index].spans {
		if other := p.constraints[index].first + i; other != option {
			others = append(others, other)
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return counts[b] - counts[a] })
	values := []string{}
	for _, other := range slices.Sorted(slices.Values(others[:min(len(others), maxAlternatives)])) {
		values = append(values, p.options[other].Value)
	}
	return values
}
