// Package blend is the default estimate: a line and forests on logarithms, mixed
// in the proportions that held-out rows of the same table favour.
package blend

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/parallel"
	"precedent/internal/table"
)

// A forest has the first number of trees, or the second while it is only tried on held-out rows.
const finalTrees, foldTrees = 200, 40

// Method is the blend. It has no settings: all that varies is learned from the table.
type Method struct{}

type model struct {
	members *members
	weights perMember
	heldOut []float64
}

// heldOutRow is what the members predicted for a row that they had not seen, and its real ln effort.
type heldOutRow struct {
	predicted perMember
	actual    float64
}

// Fit implements table.Method.
func (Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	m, folds := &model{}, table.TrialFolds(len(past.Rows))
	byFold := make([][]heldOutRow, len(folds))
	// The final fit is the longest, so it begins first.
	err := parallel.Each(ctx, 1+len(folds), func(ctx context.Context, i int) (err error) {
		if i == 0 {
			m.members, err = fitMembers(ctx, past, finalTrees)
		} else {
			byFold[i-1], err = predictFold(ctx, past, folds[i-1])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	heldOut := slices.Concat(byFold...)
	m.weights = averageMixtures(heldOut)
	for _, t := range heldOut {
		m.heldOut = append(m.heldOut, t.residual(m.weights))
	}
	return m, nil
}

func predictFold(ctx context.Context, past *table.Table, fold table.Fold) ([]heldOutRow, error) {
	members, err := fitMembers(ctx, past.Without(fold), foldTrees)
	if err != nil {
		return nil, err
	}
	heldOut := make([]heldOutRow, len(fold))
	for i, row := range past.Subset(fold).Rows {
		heldOut[i] = heldOutRow{members.predict(row), math.Log(row.Effort)}
	}
	return heldOut, nil
}

// residual returns ln(actual / estimate) for a mixture of the members.
func (t heldOutRow) residual(weights perMember) float64 {
	return t.actual - floats.Dot(weights[:], t.predicted[:])
}

// averageMixtures averages all mixtures, each by its likelihood if held-out residuals follow Laplace's distribution:
// (Σ|residual|)⁻ⁿ. A few rows leave the weights nearly equal, and many let the best mixture win.
func averageMixtures(heldOut []heldOutRow) perMember {
	all := mixtures()
	logLikelihoods := make([]float64, len(all))
	for i, weights := range all {
		sum := 1e-9
		for _, t := range heldOut {
			sum += math.Abs(t.residual(weights))
		}
		logLikelihoods[i] = -float64(len(heldOut)) * math.Log(sum)
	}
	var mean perMember
	total := floats.LogSumExp(logLikelihoods)
	for i, weights := range all {
		floats.AddScaled(mean[:], math.Exp(logLikelihoods[i]-total), weights[:])
	}
	return mean
}

// mixtures returns every way to share ten tenths among the members.
func mixtures() []perMember {
	var all []perMember
	var share func(weights perMember, member, left int)
	share = func(weights perMember, member, left int) {
		if member == len(weights)-1 {
			weights[member] = float64(left) / 10
			all = append(all, weights)
			return
		}
		for tenths := range left + 1 {
			weights[member] = float64(tenths) / 10
			share(weights, member+1, left-tenths)
		}
	}
	share(perMember{}, 0, 10)
	return all
}

func (m *model) Predict(project table.Row) float64 {
	predicted := m.members.predict(project)
	return table.Exp(floats.Dot(m.weights[:], predicted[:]))
}

// HeldOut implements table.CrossValidated.
func (m *model) HeldOut() []float64 { return m.heldOut }

func (m *model) Describe() string {
	parts := make([]string, len(m.weights))
	for i, weight := range m.weights {
		parts[i] = fmt.Sprintf("%.0f%% %s", 100*weight, memberNames[i])
	}
	return "A blend, weighted by how each part did on projects it had not seen: " + strings.Join(parts, "; ") + "."
}
