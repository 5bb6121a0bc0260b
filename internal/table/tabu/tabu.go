// Package tabu estimates effort with an equation found by Tabu Search, after Ferrucci,
// Gravino, Oliveto and Sarro (2010).
package tabu

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"precedent/internal/fault"
	"precedent/internal/stats"
	"precedent/internal/table"
)

// The defaults are quick enough to run once for each fold of a comparison.
const (
	DefaultMoves      = 500
	DefaultIterations = 1000
	// maxRows bounds the rows that an equation is scored on. Nine coefficients need no more.
	maxRows = 300
)

// Method holds the settings of a search. Zero values mean the defaults.
type Method struct {
	Objective  Objective // MMRE by default
	Moves      int       // neighbours tried in each iteration
	Iterations int
	// Patience ends the search after this many iterations without a better equation.
	// It defaults to Iterations if those are given, and otherwise to a quarter of them.
	Patience int
	Seed     uint64
}

func (m Method) withDefaults() (Method, error) {
	if m.Moves < 0 || m.Iterations < 0 || m.Patience < 0 {
		return m, fault.New(fault.Invalid, "Tabu Search needs at least one move and one iteration.")
	}
	m.Patience = cmp.Or(m.Patience, m.Iterations, DefaultIterations/4)
	m.Moves = cmp.Or(m.Moves, DefaultMoves)
	m.Iterations = cmp.Or(m.Iterations, DefaultIterations)
	var err error
	m.Objective, err = ParseObjective(string(cmp.Or(m.Objective, MMRE)))
	return m, err
}

// Fit searches for the equation with the least error on the past projects.
func (m Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	settings, err := m.withDefaults()
	if err = cmp.Or(err, table.Enough(past)); err != nil {
		return nil, err
	}
	random := rand.NewPCG(m.Seed, 0x7ab0)
	past, typical := sample(past, rand.New(random)).Filled()
	fitted := &model{
		typical: typical, columns: chooseFactors(past), objective: settings.Objective,
		least: slices.Min(past.Efforts()),
	}
	s := search{
		settings: settings, random: random, scorer: scorer{objective: settings.Objective, efforts: past.Efforts()},
	}
	for _, row := range past.Rows {
		factors := fitted.factors(row)
		s.scorer.rows = append(s.scorer.rows, factors[:])
	}
	for _, column := range fitted.columns {
		fitted.names = append(fitted.names, past.Columns[column].Name)
	}
	fitted.effort = past.Effort
	if fitted.best, err = s.run(ctx, len(fitted.columns)); err != nil {
		return nil, err
	}
	if math.IsInf(fitted.best.err, 1) {
		return nil, fault.New(fault.Invalid,
			"Tabu Search found no equation that gives every project a positive effort. Allow it more moves.")
	}
	return fitted, nil
}

// sample returns at most maxRows rows, in random order so that a bad equation fails early.
func sample(past *table.Table, random *rand.Rand) *table.Table {
	return past.Subset(random.Perm(len(past.Rows))[:min(len(past.Rows), maxRows)])
}

// chooseFactors returns the numbers and ratings that vary, in the table's order. The paper
// leaves categories out. Of more than maxFactors it keeps those whose ranks best follow effort's.
func chooseFactors(past *table.Table) []int {
	var columns []int
	strength := make([]float64, len(past.Columns))
	efforts := stats.Ranks(past.Efforts())
	for c, column := range past.Columns {
		if values := past.Values(c); column.Kind != table.Category && slices.Min(values) < slices.Max(values) {
			columns = append(columns, c)
			strength[c] = math.Abs(stat.Correlation(stats.Ranks(values), efforts, nil))
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(strength[b], strength[a]) })
	columns = columns[:min(len(columns), maxFactors)]
	slices.Sort(columns)
	return columns
}

type model struct {
	best      scored
	objective Objective
	columns   []int
	names     []string
	effort    string
	typical   table.Typical
	least     float64 // the least past effort
}

func (m *model) factors(project table.Row) (factors [maxFactors]float64) {
	project = m.typical.Fill(project)
	for i, column := range m.columns {
		factors[i] = project.Values[column]
	}
	return factors
}

// Predict falls back on the least past effort where the equation, which was held to be
// positive on past projects only, is not.
func (m *model) Predict(project table.Row) float64 {
	factors := m.factors(project)
	if estimate := m.best.value(factors[:]); estimate > 0 && !math.IsInf(estimate, 1) {
		return estimate
	}
	return m.least
}

func (m *model) Describe() string {
	return fmt.Sprintf("%s = %s (%s on the past projects: %.3g)",
		m.effort, m.best.format(m.names), m.objective.Label(), m.best.err)
}
