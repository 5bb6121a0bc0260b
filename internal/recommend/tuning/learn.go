package tuning

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/fault"
	"precedent/internal/learn"
	"precedent/internal/similar"
	"precedent/internal/stats"
)

const (
	// FewestCases is how many usable cases it takes to learn. With fewer, no win could be told from luck.
	FewestCases = 6
	// MostCases bounds the work. Callers pass the newest.
	MostCases = 300

	folds = 5
	// A win needs a two-sided p below this in the signed-rank test.
	significanceLevel = 0.05
	// A smaller gain in precision is not worth changing everyone's advice for.
	leastGain = 0.02
	// Moving a weight by 1 costs this much precision, so a weight that the cases say nothing about stays.
	l1Penalty = 0.002
)

// Result is new weights beside the old, each with its mean average precision on held-out cases.
// It is stored as JSON, so its tags are part of the stored format.
type Result struct {
	Old      similar.Weights `json:"Old"`
	New      similar.Weights `json:"New"`
	OldScore float64         `json:"OldScore"`
	NewScore float64         `json:"NewScore"`
	Cases    int             `json:"Cases"`
	Wins     bool            `json:"Wins"` // the new weights did clearly better, by more than luck explains
}

// Learn evolves weights from the old ones. The new weights come from all usable cases; their
// score comes from five-fold cross-validation, so no case is scored by weights that saw it.
// Progress is told of each of the searches.
func Learn(ctx context.Context, cases []Case, old similar.Weights, progress func(done, total int)) (*Result, error) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return !c.Usable() })
	if len(cases) < FewestCases {
		return nil, fault.New(fault.Invalid,
			"Learning needs %d projects or offers with both a similar and an unlike project beside them, and there "+
				"are %d. Rate some more.",
			FewestCases, len(cases))
	}
	before, after := averagePrecisions(cases, old), make([]float64, len(cases))
	for fold := range folds {
		progress(fold, folds+1)
		var training []Case
		for i := range cases {
			if i%folds != fold {
				training = append(training, cases[i])
			}
		}
		weights, err := evolve(ctx, training, old)
		if err != nil {
			return nil, err
		}
		for i := fold; i < len(cases); i += folds {
			after[i] = cases[i].AveragePrecision(weights)
		}
	}
	progress(folds, folds+1)
	weights, err := evolve(ctx, cases, old)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Old: old, New: weights, OldScore: stats.Mean(before), NewScore: stats.Mean(after), Cases: len(cases),
	}
	significant := stats.Wilcoxon(after, before) < significanceLevel
	result.Wins = significant && result.NewScore >= result.OldScore+leastGain && weights != old
	return result, nil
}

func evolve(ctx context.Context, cases []Case, old similar.Weights) (similar.Weights, error) {
	genes, err := learn.Evolve(ctx, old[:], 1, func(genes []float64) float64 {
		return MeanAveragePrecision(cases, similar.Weights(genes)) - l1Penalty*floats.Distance(genes, old[:], 1)
	})
	if err != nil {
		return old, err
	}
	return similar.Weights(genes), nil
}
