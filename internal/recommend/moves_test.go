package recommend_test

import (
	"testing"

	"precedent/internal/recommend"
)

// eachMove visits the jobs that have a proposal in both of two advices, with the factor by which it has moved.
func eachMove(before, after *recommend.Advice, visit func(job int, factor float64)) {
	for i := range min(len(before.Jobs), len(after.Jobs)) {
		if before.Jobs[i] != nil && after.Jobs[i] != nil {
			visit(i, after.Jobs[i].P50/before.Jobs[i].P50)
		}
	}
}

// checkStill notes each proposal that has moved by more than rounding.
func (c *tally) checkStill(draft *recommend.Draft, before, after *recommend.Advice) {
	eachMove(before, after, func(job int, factor float64) {
		c.check(near(factor, 1, 1e-6), "%s in %s moves by a factor of %v", draft.Jobs[job].Title, draft.Title, factor)
	})
}

func TestProposalsNeverFallWhenTheSizeGrows(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var rising tally
		for _, offer := range f.offers {
			draft := keepingOwn(offer, 1)
			automatic := f.model.Size(draft).Hours
			before := f.model.Advise(atSize(draft, automatic/20))
			for _, times := range []float64{0.5, 1, 1.05, 1.25, 20} {
				after := f.model.Advise(atSize(draft, times*automatic))
				eachMove(before, after, func(job int, factor float64) {
					rising.check(factor >= 1, "%s falls by a factor of %v on the way to %v times the size",
						draft.Jobs[job].Title, factor, times)
				})
				before = after
			}
		}
		rising.allow(t, 0)
	})
}

func TestTheSizeStretchesOnlyJobsWithoutOwnHours(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var following tally
		for _, offer := range f.offers {
			draft := keepingOwn(offer, 1)
			before := f.model.Advise(draft)
			after := f.model.Advise(atSize(draft, before.Size.At(2*before.Size.Factor)))
			eachMove(before, after, func(job int, factor float64) {
				follows := factor >= 1.5 && factor < 2+1e-6
				if draft.Jobs[job].Own.Known || before.Jobs[job].Pattern.Curve != nil {
					follows = factor == 1
				}
				following.check(follows, "twice the size moves %+v by a factor of %v", draft.Jobs[job], factor)
			})
		}
		following.allow(t, 0)
	})
}

func TestTypingInTheAutomaticSizeMovesNothing(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var still tally
		for i, offer := range f.offers {
			draft := keepingOwn(offer, i%3)
			before := f.model.Advise(draft)
			still.checkStill(draft, before, f.model.Advise(atSize(draft, before.Size.Hours)))
		}
		still.allow(t, 0)
	})
}

func TestTypingInTheAutomaticSizeMovesNothingBesideALargeStranger(t *testing.T) {
	model := fit(t, layouts(8, 8, 8))
	for _, hours := range []float64{8, 200} {
		draft := &recommend.Draft{Jobs: []recommend.DraftJob{{Title: "Layout"}, owned("Reroof the barn", hours)}}
		before := model.Advise(draft)
		if after := model.Advise(atSize(draft, before.Size.Hours)); !near(after.Jobs[0].P50, before.Jobs[0].P50, 1e-6) {
			t.Errorf("beside %v h, typing in %v h takes the layout from %v h to %v",
				hours, before.Size.Hours, before.Jobs[0].P50, after.Jobs[0].P50)
		}
	}
}

func TestAProposalHardlyEverFallsWhenItsOwnHoursGrow(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var rising tally
		for _, offer := range f.offers {
			raised := adding(offer)
			for i := range raised.Jobs {
				raised.Jobs[i].Own.Value *= 1.25
			}
			eachMove(f.model.Advise(offer), f.model.Advise(raised), func(job int, factor float64) {
				rising.check(factor >= 0.99, "a quarter more moves %+v by a factor of %v", offer.Jobs[job], factor)
			})
		}
		rising.allow(t, 0.02)
	})
}

func TestALargeStrangerLeavesTheOtherJobsAlone(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var still tally
		for i, offer := range f.offers {
			draft := keepingOwn(offer, i%3)
			before := f.model.Advise(draft)
			stranger := owned(otherTrades[i%len(otherTrades)], 3*before.Size.Hours)
			stranger.Type = []string{"", offer.Jobs[0].Type}[i%2]
			still.checkStill(draft, before, f.model.Advise(adding(draft, stranger)))
		}
		still.allow(t, 0)
	})
}

// Only a known job's own hours move the size, and only jobs without own hours follow it.
func TestRemovingAJobLeavesTheOthersAlone(t *testing.T) {
	eachFirm(t, func(t *testing.T, f *firm) {
		var still tally
		for _, offer := range f.offers {
			for _, draft := range []*recommend.Draft{offer, keepingOwn(offer, 1)} {
				shorter := *draft
				shorter.Jobs = draft.Jobs[:len(draft.Jobs)-1]
				still.checkStill(draft, f.model.Advise(draft), f.model.Advise(&shorter))
			}
		}
		still.allow(t, 0)
	})
}
