package star

import (
	"math"
	"slices"

	"precedent/internal/table/cocomo"
)

const (
	// steadyTunings is under how many tunings an advised choice must lower the energy.
	steadyTunings = Tunings * 95 / 100
	// A goal has moved if it shows in whole percent or in tenths of a point of threat, and moved clearly from these on.
	visibleShare, visibleThreat = 0.005, 0.05
	clearShare, clearThreat     = 0.02, 0.5
)

// Finding says what the search makes of a choice.
type Finding string

// The findings. The search advises the first two.
const (
	Gain        Finding = "gain"         // no goal gets worse
	WorthIt     Finding = "worth_it"     // a goal gets worse, and the others outweigh that
	MoreDefects Finding = "more_defects" // it leaves more defects
	BuildsLess  Finding = "builds_less"  // it is a smaller project, not a cheaper way to do this one
	TradeOff    Finding = "trade_off"    // the gains do not reliably outweigh the losses
	Slight      Finding = "slight"       // no goal moves clearly
)

// Advised reports whether the search advises a choice with this finding.
func (f Finding) Advised() bool { return f == Gain || f == WorthIt }

func addsDefects(e cocomo.Effect) bool { return e.Defects >= 1+visibleShare }

func worsens(e cocomo.Effect) bool {
	return max(e.Effort, e.Months, e.Defects) >= 1+visibleShare || e.Threat >= visibleThreat
}

func slight(e cocomo.Effect) bool {
	moved := max(math.Abs(e.Effort-1), math.Abs(e.Months-1), math.Abs(e.Defects-1))
	return moved < clearShare && math.Abs(e.Threat) < clearThreat
}

// judge returns the finding on a choice, and under how many tunings it lowers the energy. It takes the choice alone,
// because a lead may accept it without the others.
func (s *search) judge(c choice) (finding Finding, holds int) {
	for _, energy := range s.energies(c) {
		if energy < 1 {
			holds++
		}
	}
	profile := s.settled(c).Profile()
	switch effect := s.published.effect(profile); {
	case c.axis == cocomo.SizeAxis:
		return BuildsLess, holds
	case slight(effect):
		return Slight, holds
	case addsDefects(effect):
		return MoreDefects, holds
	case holds < steadyTunings || s.published.energy(profile) >= 1:
		return TradeOff, holds
	case worsens(effect):
		return WorthIt, holds
	}
	return Gain, holds
}

// prune keeps the choices that can be advised. An engine picks a rating for the company of its other choices, so where
// that rating fails alone, the option's best one that passes takes its place.
func (s *search) prune(found []choice) (advised []choice) {
	passes := func(c choice) bool {
		finding, _ := s.judge(c)
		return finding.Advised()
	}
	for _, c := range found {
		candidates := append([]choice{c}, s.bestFirst(c.axis)...)
		if i := slices.IndexFunc(candidates, passes); i >= 0 {
			advised = append(advised, candidates[i])
		}
	}
	return advised
}
