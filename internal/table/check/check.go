// Package check says whether a table is fit to estimate from: what is missing or looks wrong, which
// columns explain effort (Borges et al. 2013), and whether analogy suits it (Analogy-X).
package check

import (
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/stats"
	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/anova"
	"precedent/internal/table/borges"
	"precedent/internal/table/compare"
	"precedent/internal/table/outlier"
)

// MinRows is the fewest rows that can be checked: one for each of the six folds.
const MinRows = 6

// mostTried bounds the rows of each fold that are estimated before and after preparation.
const mostTried = 400

// Report is the check of a table.
type Report struct {
	// Table is what was analysed: without incomplete rows if those were omitted.
	Table *table.Table
	// Incomplete counts the rows that miss a value, and Omitted says whether they were left out or filled in.
	Incomplete int
	Omitted    bool
	Columns    []Column
	// Effort is the test of effort's normality. Plot and LogPlot show it as it is and as a logarithm.
	Effort        anova.Normality
	Plot, LogPlot Plot
	Steps         []anova.Step
	// Masked are the factors that matter only once the Steps are allowed for.
	Masked []anova.Step
	// Folds are the six; Before and After are over all of them.
	Folds         []Fold
	Before, After compare.Accuracy
	Analogy       analogyx.Analysis
	// Misled is whether analogy suits the table only without its figures that look wrong. Analogy is then without them.
	Misled bool

	// Suspects and Spellings are what may be wrong in the cells.
	Suspects  []Suspects
	Spellings []NearSpelling
	Outliers  outlier.Result
}

// Column is what was found out about one column.
type Column struct {
	table.Column
	Missing  int
	Constant bool
	// Normality is set for a number.
	Normality *anova.Normality
	// Groups lists a rating's or category's levels, with those that do not differ in effort together.
	Groups [][]string
}

// Fold is the accuracy of the three nearest projects on one sixth of the rows,
// before and after the other rows were prepared.
type Fold struct {
	Rows          int
	Selected      []string
	Before, After compare.Accuracy
}

// Run checks a table. Missing values are filled in with the usual ones, unless omit leaves their rows out.
func Run(ctx context.Context, t *table.Table, omit bool) (*Report, error) {
	complete := t.Where(table.Row.Complete)
	r := &Report{Table: t, Incomplete: len(t.Rows) - len(complete.Rows), Omitted: omit}
	if omit {
		r.Table = complete
	}
	if n := len(r.Table.Rows); n < MinRows && n < len(t.Rows) {
		return nil, fault.New(fault.Invalid,
			"Only %d projects have every value, and a check needs %d. Fill in the usual values instead.", n, MinRows)
	} else if n < MinRows {
		return nil, fault.New(fault.Invalid,
			"A check needs at least %d past projects with an effort above zero; the table has %d.", MinRows, n)
	}
	prepared := borges.Prepare(r.Table)
	r.Effort, r.Steps = prepared.Effort, prepared.Steps
	r.Plot, r.LogPlot = newPlot(r.Table.Efforts()), newPlot(stats.Logs(r.Table.Efforts()))
	filled, _ := r.Table.Filled()
	r.Masked = anova.Masked(filled, r.Steps)
	for i, variable := range prepared.Variables {
		r.Columns = append(r.Columns, describe(filled, variable))
		r.Columns[i].Missing = len(t.Rows) - len(t.Known(i))
	}
	var err error
	if r.Outliers, err = outlier.Find(ctx, t); err != nil {
		return nil, err
	}
	r.Suspects, r.Spellings = suspectsOf(t, r.Outliers), nearSpellings(t)
	if err = r.tryFolds(ctx); err != nil {
		return nil, err
	}
	return r, r.tryAnalogy(ctx)
}

// tryAnalogy does not let a slipped decimal speak against analogy. Mantel's test compares
// efforts as they are, so that one huge figure outweighs all others.
func (r *Report) tryAnalogy(ctx context.Context) (err error) {
	r.Analogy, err = analogyx.Analyse(ctx, r.Table)
	sound := outlier.Without(r.Table, r.Outliers.Far())
	if err != nil || r.Analogy.Suits() || len(sound.Rows) == len(r.Table.Rows) || len(sound.Rows) < table.MinRows {
		return err
	}
	without, err := analogyx.Analyse(ctx, sound)
	if r.Misled = without.Suits(); r.Misled {
		r.Analogy = without
	}
	return err
}

func describe(t *table.Table, variable anova.Variable) Column {
	values := t.Values(variable.Column)
	column := Column{Column: t.Columns[variable.Column], Constant: slices.Min(values) == slices.Max(values)}
	if column.Constant {
		return column
	}
	if variable.Groups == nil {
		column.Normality = new(anova.TestNormality(values))
		return column
	}
	column.Groups = groupsOf(column.Column, variable)
	return column
}

// groupsOf names the levels in each group of a factor.
func groupsOf(column table.Column, factor anova.Variable) [][]string {
	groups := make([][]string, slices.Max(factor.Groups))
	for level, group := range factor.Groups {
		if group > 0 {
			groups[group-1] = append(groups[group-1], column.Format(float64(level)))
		}
	}
	return groups
}

func (r *Report) tryFolds(ctx context.Context) error {
	var before, after, actuals []float64
	for _, fold := range table.EveryNth(len(r.Table.Rows), 6) {
		training := r.Table.Without(fold)
		test := r.Table.Subset(table.Spaced(fold, mostTried))
		plain, err := borges.Unprepared.Fit(ctx, training)
		if err != nil {
			return err
		}
		prepared := borges.Prepare(training)
		model, from := prepared.Model(training), len(actuals)
		for _, row := range test.Rows {
			before = append(before, plain.Predict(row))
			after = append(after, model.Predict(row))
			actuals = append(actuals, row.Effort)
		}
		r.Folds = append(r.Folds, Fold{
			len(test.Rows), training.Names(prepared.Selected()),
			compare.Measure(before[from:], actuals[from:]), compare.Measure(after[from:], actuals[from:]),
		})
	}
	r.Before, r.After = compare.Measure(before, actuals), compare.Measure(after, actuals)
	return nil
}
