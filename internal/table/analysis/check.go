package analysis

import (
	"context"

	"precedent/internal/table"
	"precedent/internal/table/analogyx"
	"precedent/internal/table/anova"
	"precedent/internal/table/check"
)

// The check of a table, and its parts.
type (
	// CheckReport says what a table is good for.
	CheckReport = check.Report
	// CheckFinding is one thing that a check found, in a lead's words.
	CheckFinding = check.Finding
	// Suspects are rows that the user should look at, for one kind of reason.
	Suspects = check.Suspects
	// NearSpelling is a level that may be another spelling of a commoner one.
	NearSpelling = check.NearSpelling
	// Fold is the accuracy on one part of the rows, before and after preparing the others.
	Fold = check.Fold
	// Plot is a normal probability plot.
	Plot = check.Plot
	// Normality is a column's Shapiro-Wilk test, as it is and as a logarithm.
	Normality = anova.Normality
	// MantelSelection is the columns that Analogy-X selects by Mantel's test.
	MantelSelection = analogyx.Selection
)

// Check checks a table, with rows that miss a value omitted or filled in.
func Check(ctx context.Context, past *table.Table, omit bool) (*CheckReport, error) {
	return check.Run(ctx, past, omit)
}

// LayoutNotes says which columns a layout leaves out, and why.
func LayoutNotes(layout table.Layout) []CheckFinding { return check.LayoutNotes(layout) }

// MostSuspects is how many rows or spellings of one kind are worth listing.
const MostSuspects = check.MostSuspects
