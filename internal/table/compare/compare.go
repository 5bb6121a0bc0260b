// Package compare tries methods on rows that they have not seen. Each method
// gets the training rows alone, so all selection and scaling happens inside them.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/estimate"
	"precedent/internal/table/methods"
)

// Alpha is the level below which a Wilcoxon test counts as a clear difference.
const Alpha = 0.05

// Accuracy is the usual measures of some estimates. All but MAE are shares or log ratios.
type Accuracy struct {
	LogError, MAE, MMRE, MdMRE, Pred25 float64
}

// Measure returns the accuracy of estimates.
func Measure(estimates, actuals []float64) Accuracy {
	return Accuracy{
		stats.LogError(estimates, actuals), stats.MAE(estimates, actuals), stats.MMRE(estimates, actuals),
		stats.MdMRE(estimates, actuals), stats.Pred(estimates, actuals, 0.25),
	}
}

// Score is how one method did.
type Score struct {
	methods.Choice
	Accuracy
	// SA is the standardised accuracy: 0 is no better than guessing and 1 is perfect.
	SA float64
	// Residuals is the box plot of |estimate − actual|.
	Residuals stats.Box
	// P has the Wilcoxon test of its absolute residuals against those of each score, in the result's order.
	P         []float64
	Estimates []float64
}

// Result is a comparison.
type Result struct {
	// Split says in words how rows were held out.
	Split string
	// Actuals are the efforts of the held-out rows, in the order of each score's estimates.
	Actuals []float64
	// Guessing is the MAE of taking another project's effort at random.
	Guessing float64
	// Scores are sorted by log error, the best first.
	Scores []Score
	// Sampled says so if the table was too large to compare the methods on all of its rows.
	Sampled string
	// Caution names rows that look wrong, and says so if a method of analogy is among them and does not suit the table.
	Caution string
}

// Run compares at least one method. Progress may be nil.
func Run(
	ctx context.Context, t *table.Table, choices []methods.Choice, split Split, progress func(done, total int),
) (*Result, error) {
	if err := split.Validate(len(t.Rows)); err != nil {
		return nil, err
	}
	t, split, sampled := sample(t, split)
	folds, how, err := split.folds(len(t.Rows))
	if err != nil {
		return nil, err
	}
	result := &Result{Split: how, Sampled: sampled, Actuals: t.HeldOut(folds).Efforts(), Guessing: guessing(t, folds)}
	finished := counter(progress, len(choices)*len(folds))
	for _, choice := range choices {
		estimates, err := table.HoldOut(ctx, choice.Method, t, folds, finished)
		if err != nil {
			return nil, err
		}
		score := Score{Choice: choice, Accuracy: Measure(estimates, result.Actuals), Estimates: estimates}
		score.SA = stats.StandardisedAccuracy(score.MAE, result.Guessing)
		result.Scores = append(result.Scores, score)
	}
	slices.SortStableFunc(result.Scores, func(a, b Score) int { return cmp.Compare(a.LogError, b.LogError) })
	result.testPairs()
	byAnalogy := slices.ContainsFunc(choices, func(c methods.Choice) bool { return c.ByAnalogy })
	result.Caution, err = estimate.Caution(ctx, t, byAnalogy)
	return result, err
}

// counter returns a function that reports one more step done.
func counter(progress func(done, total int), total int) func() {
	if progress == nil {
		return nil
	}
	var mutex sync.Mutex
	done := 0
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		done++
		progress(done, total)
	}
}

func (r *Result) testPairs() {
	residuals := make([][]float64, len(r.Scores))
	for i := range r.Scores {
		score := &r.Scores[i]
		residuals[i] = stats.AbsoluteErrors(score.Estimates, r.Actuals)
		score.Residuals = stats.NewBox(residuals[i])
		score.P = slices.Repeat([]float64{1}, len(r.Scores))
		for j := range i {
			score.P[j] = stats.Wilcoxon(residuals[i], residuals[j])
			r.Scores[j].P[i] = score.P[j]
		}
	}
}

// guessing returns the mean of |held-out effort − another's|: over all other rows if every
// row is held out in turn, and over the training rows if there is a single hold-out.
func guessing(t *table.Table, folds []table.Fold) float64 {
	if len(folds) > 1 {
		return stats.GuessingMAE(t.Efforts())
	}
	training := stats.Sorted(t.Without(folds[0]).Efforts())
	sums := append([]float64{0}, floats.CumSum(make([]float64, len(training)), training)...)
	total := 0.0
	for _, effort := range t.Subset(folds[0]).Efforts() {
		below := sort.SearchFloat64s(training, effort)
		total += effort*float64(2*below-len(training)) + sums[len(training)] - 2*sums[below]
	}
	return total / float64(len(training)*len(folds[0]))
}

// Verdict says in plain words which method to use.
func (r *Result) Verdict() string {
	best := r.Scores[0]
	text := fmt.Sprintf(
		"It was typically %.0f%% off, and within a quarter of the real effort for %.0f%% of %d projects.",
		100*best.MdMRE, 100*best.Pred25, len(r.Actuals))
	if len(r.Scores) == 1 {
		return best.Title + " was tried alone. " + text
	}
	text = best.Title + " came closest. " + text
	switch at := slices.IndexFunc(r.Scores, func(s Score) bool { return s.Name == methods.Default }); {
	case best.SA <= 0:
		text += " That is no better than guessing another project's effort, so this table is no basis for an estimate."
	case at > 0 && (best.P[at] >= Alpha || best.MAE >= r.Scores[at].MAE):
		text += " Its lead over " + r.Scores[at].Title +
			", the default, could be chance, so there is no reason to switch."
	case at > 0:
		text += " It is clearly ahead of " + r.Scores[at].Title + ", the default, on this table."
	}
	return text
}
