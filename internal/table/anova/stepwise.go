package anova

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"precedent/internal/stats"
	"precedent/internal/table"
)

// leastFreedom is the fewest degrees of freedom that the error term must keep.
const leastFreedom = 4

// Step is a variable that explained a significant part of what was left of the response.
type Step struct {
	Variable
	F, P            float64
	ErrorMeanSquare float64
	ModelFreedom    int
	ErrorFreedom    int
	// Share is the part of the response's whole variation that this step removed.
	Share float64
	// Slope is a number's effect on what was left of the response, and Means are those of a factor's groups in it.
	Slope float64
	Means []float64
	// Confounded lists the columns that were significant before this step and not after it.
	Confounded []int

	residuals []float64 // what the step leaves of the response
}

// trial is a variable that is still in the running, and its latest fit to the residuals.
type trial struct {
	Step
	values []float64
}

func (t *trial) significant() bool { return t.ErrorFreedom >= leastFreedom && t.P < Alpha }

// Stepwise takes, again and again, the significant variable that leaves the least error, and goes
// on with its residuals. The table must have no missing values.
func Stepwise(t *table.Table, variables []Variable, response []float64) []Step {
	residuals, freedom := slices.Clone(response), len(response)-1
	floats.AddConst(-stats.Mean(response), residuals)
	total := floats.Dot(residuals, residuals)
	var trials []*trial
	for _, variable := range variables {
		if values := variable.values(t); floats.Min(values) < floats.Max(values) {
			trials = append(trials, &trial{Step: Step{Variable: variable}, values: values})
		}
	}
	var steps []Step
	// What is left after an exact fit is rounding, which must not be explained.
	for floats.Dot(residuals, residuals) > 1e-12*float64(len(response)) {
		var significant []*trial
		trials = slices.DeleteFunc(trials, func(t *trial) bool {
			before := t.significant()
			t.fit(residuals, freedom, total)
			if t.significant() {
				significant = append(significant, t)
			} else if before {
				steps[len(steps)-1].Confounded = append(steps[len(steps)-1].Confounded, t.Column)
			}
			return before && !t.significant()
		})
		if len(significant) == 0 {
			break
		}
		best := slices.MinFunc(significant, func(a, b *trial) int {
			return cmp.Compare(a.ErrorMeanSquare, b.ErrorMeanSquare)
		})
		steps = append(steps, best.Step)
		residuals = best.residuals
		freedom = best.ErrorFreedom
		trials = slices.DeleteFunc(trials, func(t *trial) bool { return t == best })
	}
	return steps
}

// fit explains centred residuals by the variable alone: a line for a number, group means for a factor.
func (t *trial) fit(residuals []float64, freedom int, total float64) {
	t.residuals = slices.Clone(residuals)
	if t.Groups == nil {
		t.ModelFreedom = 1
		intercept, slope := stat.LinearRegression(t.values, residuals, nil, false)
		t.Slope = slope
		floats.AddScaled(t.residuals, -slope, t.values)
		floats.AddConst(-intercept, t.residuals)
	} else {
		t.ModelFreedom = slices.Max(t.Groups) - 1
		groups := make([]group, t.ModelFreedom+2)
		for i, value := range t.values {
			groups[int(value)].count++
			groups[int(value)].sum += residuals[i]
		}
		t.Means = nil
		for _, g := range groups[1:] {
			t.Means = append(t.Means, g.mean())
		}
		for i, value := range t.values {
			t.residuals[i] -= t.Means[int(value)-1]
		}
	}
	left := floats.Dot(t.residuals, t.residuals)
	explained := floats.Dot(residuals, residuals) - left
	t.ErrorFreedom = freedom - t.ModelFreedom
	if t.ErrorFreedom < leastFreedom {
		return
	}
	t.ErrorMeanSquare, t.Share = left/float64(t.ErrorFreedom), explained/total
	t.F = explained / float64(t.ModelFreedom) / t.ErrorMeanSquare
	t.P = stats.FTail(t.F, float64(t.ModelFreedom), float64(t.ErrorFreedom))
}
