// Package borges estimates by analogy after the preparation of Borges, Tronto, Lopes and Silva (2013):
// skewed numbers become logarithms, levels that do not differ are merged, and only
// the columns that stepwise analysis of variance selects are compared.
package borges

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/angel"
	"precedent/internal/table/anova"
)

// analogies is the k of k-NN, which the paper does not state.
const analogies = 3

// Unprepared is the same estimate by analogy on the table as it is: the paper's "before".
var Unprepared = angel.Method{K: analogies}

// Preparation is what the paper's steps make of a table.
type Preparation struct {
	// Effort says whether the analysis ran on the logarithm of effort.
	Effort anova.Normality
	// Variables has one entry for each column.
	Variables []anova.Variable
	Steps     []anova.Step
	typical   table.Typical
}

// Prepare analyses a table, with the usual value in place of each missing one.
func Prepare(past *table.Table) Preparation {
	filled, typical := past.Filled()
	p := Preparation{Effort: anova.TestNormality(past.Efforts()), typical: typical}
	response := p.Effort.Scale.All(past.Efforts())
	for i, column := range past.Columns {
		if column.Kind == table.Number {
			p.Variables = append(p.Variables, anova.Number(filled, i))
		} else {
			p.Variables = append(p.Variables, anova.Merged(filled, i, response))
		}
	}
	p.Steps = anova.Stepwise(filled, p.Variables, response)
	return p
}

// Selected returns the columns that the steps chose, in their order.
func (p Preparation) Selected() []int {
	columns := make([]int, len(p.Steps))
	for i, step := range p.Steps {
		columns[i] = step.Column
	}
	return columns
}

// recode returns a project with the selected variables alone, as the analysis reads them.
func (p Preparation) recode(project table.Row) table.Row {
	known, filled := project.Values, p.typical.Fill(project)
	project.Values = make([]float64, len(p.Steps))
	for i, step := range p.Steps {
		// A level that no past project has belongs to no group.
		project.Values[i] = step.Value(filled)
		if table.IsMissing(known[step.Column]) || step.Groups != nil && project.Values[i] == 0 {
			project.Values[i] = table.Missing()
		}
	}
	return project
}

// Method is k-NN on the prepared table. It has no settings.
type Method struct{}

type model struct {
	Preparation
	past  *table.Table
	space *table.Space
}

// Fit implements table.Method.
func (Method) Fit(ctx context.Context, past *table.Table) (table.Model, error) {
	if err := table.Enough(past); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return Prepare(past).Model(past), nil
}

// Model returns k-NN on the table that was prepared.
func (p Preparation) Model(past *table.Table) table.Model {
	recoded := past.Map(p.recode)
	recoded.Columns, recoded.Size = nil, table.NoSize
	for _, step := range p.Steps {
		recoded.Columns = append(recoded.Columns, past.Columns[step.Column])
	}
	return &model{p, past, table.NewSpace(recoded, recoded.AllColumns(), nil)}
}

// Analogies returns the nearest projects and all that are as near as the last of them,
// since merged levels make many projects alike and their order in the table means nothing.
func (m *model) Analogies(project table.Row) []table.Analogy {
	const mostTies = 50
	nearest := m.space.Nearest(m.recode(project), mostTies)
	radius := nearest[analogies-1].Distance
	var list []table.Analogy
	for _, neighbour := range slices.DeleteFunc(nearest, func(n table.Neighbour) bool { return n.Distance > radius }) {
		row := m.past.Rows[neighbour.Index]
		list = append(list, table.Analogy{Row: row, Distance: neighbour.Distance, Scaled: row.Effort})
	}
	return list
}

func (m *model) Predict(project table.Row) float64 {
	var efforts []float64
	for _, analogy := range m.Analogies(project) {
		efforts = append(efforts, analogy.Scaled)
	}
	return stats.Mean(efforts)
}

func (m *model) Describe() string {
	if len(m.Steps) == 0 {
		return "The mean of past projects, since no column explains a significant part of their effort."
	}
	return fmt.Sprintf("The mean of the %d nearest projects by %s.",
		analogies, strings.Join(m.past.Names(m.Selected()), ", "))
}
