// Package estimate gives any method's figure what a lead needs to judge it:
// a range, the nearest past projects, and what drives it.
package estimate

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"

	"precedent/internal/parallel"
	"precedent/internal/table"
)

const (
	// Shown is how many of the nearest projects an estimate lists.
	Shown = 5
	// fewRows is the number of past projects below which an estimate carries a caution.
	fewRows = 12
)

// Estimator estimates new projects from one table by one method. It is safe for concurrent use.
type Estimator struct {
	Past  *table.Table
	Model table.Model

	typical  table.Typical
	interval interval
	// sample is a few past projects, whose values stand in for those that are not known.
	sample  []table.Row
	bounds  []bounds
	scales  table.Scales
	nearest func() *table.Space
	caution func() string
}

// Estimate is what the table says of one project.
type Estimate struct {
	Project table.Row
	Range
	Analogies []table.Analogy
	// Usual is the estimate for a project with the usual value in every column.
	Usual float64
	// Drivers lead from Usual to P50, the strongest first.
	Drivers []Driver
	// Notes say where the project is unlike all past ones.
	Notes []string
}

// New fits the method, and learns how far off it is from rows that it has not seen.
func New(ctx context.Context, past *table.Table, method table.Method) (*Estimator, error) {
	model, err := method.Fit(ctx, past)
	if err != nil {
		return nil, err
	}
	residuals, err := heldOutResiduals(ctx, past, method, model)
	if err != nil {
		return nil, err
	}
	e := &Estimator{
		Past: past, Model: model, typical: past.Typical(), interval: newInterval(residuals),
		sample: table.Spaced(past.Rows, 24), bounds: boundsOf(past), scales: past.Scales(),
	}
	e.nearest = sync.OnceValue(e.weightedSpace)
	e.caution = sync.OnceValue(func() string {
		// The tests take a moment at most, and only a context that ends could fail them.
		caution, _ := Caution(context.Background(), past, len(past.Rows) >= fewRows)
		return caution
	})
	return e, nil
}

// heldOutResiduals returns ln(actual / estimate) for rows that were held out.
func heldOutResiduals(
	ctx context.Context, past *table.Table, method table.Method, model table.Model,
) ([]float64, error) {
	if validated, ok := model.(table.CrossValidated); ok {
		return validated.HeldOut(), nil
	}
	folds := table.TrialFolds(len(past.Rows))
	estimates, err := table.HoldOut(ctx, method, past, folds, nil)
	if err != nil {
		return nil, err
	}
	residuals := past.HeldOut(folds).Efforts()
	for i, estimate := range estimates {
		residuals[i] = math.Log(residuals[i] / estimate)
	}
	return residuals, nil
}

// Caution says why the estimates or their nearest projects deserve little trust, or is "".
func (e *Estimator) Caution() string {
	if len(e.Past.Rows) < fewRows {
		return strings.TrimSpace(fmt.Sprintf("With only %d past projects, the estimate and its range are rough. %s",
			len(e.Past.Rows), e.caution()))
	}
	return e.caution()
}

// Estimate returns all that there is to say of a project.
func (e *Estimator) Estimate(project table.Row) Estimate {
	estimate := Estimate{
		Project: project, Range: e.Range(project), Analogies: e.analogies(project), Notes: e.notes(project),
	}
	estimate.Usual, estimate.Drivers = e.drivers(project)
	return estimate
}

// All estimates projects on all processors.
func (e *Estimator) All(ctx context.Context, projects []table.Row) ([]Estimate, error) {
	estimates := make([]Estimate, len(projects))
	err := parallel.Each(ctx, len(projects), func(_ context.Context, i int) error {
		estimates[i] = e.Estimate(projects[i])
		return nil
	})
	return estimates, err
}
