// Package mswr is manual stepwise regression (Kitchenham and Mendes 2004): residual analysis
// chooses the columns, and one least-squares model of ln effort is fitted on them.
package mswr

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/anova"
)

// Method is MSWR. Ratings count as evenly spaced numbers. It has no settings.
type Method struct{}

// term is one coefficient's input: a number or, for a factor, whether a project is in one group.
type term struct {
	anova.Variable
	level int
}

func (t term) of(project table.Row) float64 {
	if t.Groups == nil {
		return t.Value(project)
	}
	if int(project.Values[t.Column]) == t.level {
		return 1
	}
	return 0
}

type model struct {
	past    *table.Table
	typical table.Typical
	terms   []term
	// coefficients starts with the intercept.
	coefficients []float64
	dropped      int
}

// Fit implements table.Method.
func (Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	filled, typical := past.Filled()
	m, response := &model{past: past, typical: typical}, stats.Logs(past.Efforts())
	for _, step := range anova.Stepwise(filled, variables(filled), response) {
		if step.Groups == nil {
			m.terms = append(m.terms, term{Variable: step.Variable})
		}
		for level, group := range step.Groups {
			// The commonest level is the reference, so an unseen one counts as that.
			if group > 0 && level != int(typical[step.Column]) {
				m.terms = append(m.terms, term{step.Variable, level})
			}
		}
	}
	inputs := make([][]float64, len(filled.Rows))
	for i, row := range filled.Rows {
		inputs[i] = m.inputs(row)
	}
	m.coefficients, m.dropped = fitWithoutInfluential(inputs, response)
	return m, ctx.Err()
}

// mostLevels bounds the coefficients that one category may add.
const mostLevels = 60

func variables(t *table.Table) []anova.Variable {
	var all []anova.Variable
	for i, column := range t.Columns {
		if i == t.Size {
			all = append(all, anova.Variable{Column: i, Scale: table.LogScale(t.Values(i))})
		} else if column.Kind != table.Category {
			all = append(all, anova.Number(t, i))
		} else if factor := anova.Factor(t, i); slices.Max(factor.Groups) <= mostLevels {
			all = append(all, factor)
		}
	}
	return all
}

func (m *model) inputs(project table.Row) []float64 {
	inputs := []float64{1}
	for _, t := range m.terms {
		inputs = append(inputs, t.of(project))
	}
	return inputs
}

func (m *model) Predict(project table.Row) float64 {
	return table.Exp(floats.Dot(m.coefficients, m.inputs(m.typical.Fill(project))))
}

// Describe returns the equation with the logarithms undone, so that each column is a factor.
func (m *model) Describe() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s = %.4g", m.past.Effort, table.Exp(m.coefficients[0]))
	for i, t := range m.terms {
		column, b := m.past.Columns[t.Column], m.coefficients[i+1]
		switch {
		case b == 0:
		case t.Groups != nil:
			fmt.Fprintf(&text, " × (%.3g if %s is %s)", table.Exp(b), column.Name, column.Format(float64(t.level)))
		case t.Scale.Shift > 0:
			fmt.Fprintf(&text, " × (%s + 1)^%.3g", column.Name, b)
		case t.Scale.Log:
			fmt.Fprintf(&text, " × %s^%.3g", column.Name, b)
		case math.Abs(b) < 0.01:
			fmt.Fprintf(&text, " × e^(%.3g × %s)", b, column.Name)
		default:
			fmt.Fprintf(&text, " × %.4g^%s", table.Exp(b), column.Name)
		}
	}
	if m.dropped > 0 {
		fmt.Fprintf(&text, ", fitted without %d of %d projects for their undue influence", m.dropped, len(m.past.Rows))
	}
	return text.String()
}
