package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/table/analysis"
	"precedent/internal/words"
)

func tableCheckCommand() *cobra.Command {
	var flags tableFlags
	cmd := &cobra.Command{
		Use:     "check TABLE --effort COLUMN",
		Short:   "Say which rows look wrong, what effort depends on, and whether similar projects are a fair guide",
		Example: "  precedent table check projects.csv --effort hours --drop duration",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// The check omits rows itself, so that it can say what they lacked.
			omit := flags.omitIncomplete
			flags.omitIncomplete = false
			t, err := flags.load(cmd, args[0])
			if err != nil {
				return err
			}
			report, err := analysis.Check(cmd.Context(), t, omit)
			if err != nil {
				return err
			}
			out := newTableText(cmd)
			out.line("%s, %s\n", words.Count(len(report.Table.Rows), "project"), words.Count(len(t.Columns), "column"))
			out.doubts(report)
			for _, finding := range report.Findings() {
				out.line("%s", finding.Sentence())
			}
			out.checkedColumns(report)
			out.checkedSteps(report)
			out.mantel(report, "Analogy-X"+words.If(report.Misled, " without the figures that look wrong", ""),
				&report.Analogy.Selection)
			if without := report.Analogy.Without; without != nil {
				out.mantel(report, "Analogy-X without the abnormal projects", without)
			}
			return out.Flush()
		},
	}
	flags.register(cmd)
	return cmd
}

// doubts lists the rows and spellings that may be wrong, each kind with the flag that settles it.
func (t tableText) doubts(r *analysis.CheckReport) {
	andMore := func(all int) {
		if all > analysis.MostSuspects {
			t.line("  And %s more.", words.Number(all-analysis.MostSuspects))
		}
	}
	for _, suspects := range r.Suspects {
		t.line("%s", suspects.Sentence())
		for _, suspect := range suspects.Rows[:min(len(suspects.Rows), analysis.MostSuspects)] {
			t.line("  %s: %s", r.Table.Label(suspect.Row), suspect.Reason)
		}
		andMore(len(suspects.Rows))
		t.line("  --ignore \"line %d\" leaves a row out.\n", r.Table.Line(suspects.Rows[0].Row))
	}
	if len(r.Spellings) == 0 {
		return
	}
	t.line("Near spellings:")
	for _, spelling := range r.Spellings[:min(len(r.Spellings), analysis.MostSuspects)] {
		t.line("  %s", spelling.Sentence())
	}
	andMore(len(r.Spellings))
	t.line("  --respell COLUMN=FROM=TO counts two as one.\n")
}

func (t tableText) checkedColumns(r *analysis.CheckReport) {
	normality := func(n analysis.Normality) string {
		test := func(w, p float64) string { return "W " + words.Fixed(w, 3) + ", p " + words.PValue(p) }
		return test(n.W, n.P) + words.If(n.Scale.Log, "; used as logarithm ("+test(n.LogW, n.LogP)+")", "")
	}
	t.line("\nColumn\tKind\tMissing\tShapiro-Wilk test, or levels after merging")
	t.line("%s\teffort\t0\t%s", r.Table.Effort, normality(r.Effort))
	for _, column := range r.Columns {
		found := words.If(column.Constant, "constant", column.Merged())
		if column.Normality != nil {
			found = normality(*column.Normality)
		}
		t.line("%s\t%s\t%d\t%s", column.Name, column.Kind, column.Missing, found)
	}
	t.line("\nProbability plot of %s (straight if normal)\n  as it is%30s", r.Table.Effort, "as logarithm")
	for i, row := range r.Plot.Text(26, 9) {
		t.line("  |%s|%s", row, r.LogPlot.Text(26, 9)[i])
	}
}

func (t tableText) checkedSteps(r *analysis.CheckReport) {
	t.line("\nStepwise ANOVA\tExplains\tF\tdf\tp\tError mean square\tDropped as confounded")
	for _, step := range r.Steps {
		t.line("%s\t%s\t%s\t%d, %d\t%s\t%s\t%s", r.Table.Columns[step.Column].Name, words.Percent(step.Share),
			words.Fixed(step.F, 1), step.ModelFreedom, step.ErrorFreedom, words.PValue(step.P),
			words.Significant(step.ErrorMeanSquare, 4), strings.Join(r.Table.Names(step.Confounded), ", "))
	}
	t.line("\nFold\tMMRE before\tafter\tPred(25) before\tafter\tColumns selected")
	for i, fold := range append(r.Folds, analysis.Fold{Before: r.Before, After: r.After}) {
		t.line("%s\t%s\t%s\t%s\t%s\t%s", words.If(i < len(r.Folds), fmt.Sprint(i+1), "all"),
			words.Percent(fold.Before.MMRE), words.Percent(fold.After.MMRE),
			words.Percent(fold.Before.Pred25), words.Percent(fold.After.Pred25), strings.Join(fold.Selected, ", "))
	}
}

func (t tableText) mantel(r *analysis.CheckReport, title string, s *analysis.MantelSelection) {
	t.line("\n%s, %d projects\nColumn\tMantel's r\tp", title, s.Rows)
	for _, feature := range s.Features {
		t.line("%s\t%s\t%s", r.Table.Columns[feature.Column].Name, words.Fixed(feature.R, 4), words.PValue(feature.P))
	}
	if len(s.Columns) > 0 {
		t.line("Selected: %s (r %s, jackknife %s, S %s)", strings.Join(r.Table.Names(s.Columns), ", "),
			words.Fixed(s.R, 4), words.Fixed(s.Jackknife, 4), words.Fixed(s.S, 4))
	}
	for _, outlier := range s.Outliers {
		t.line("%s: %s (z %s; r is %s without it)", words.If(outlier.Abnormal(), "Abnormal", "Worth a look"),
			outlier.Row.Name, words.Fixed(outlier.Z, 2), words.Fixed(outlier.RWithout, 3))
	}
}
