package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"precedent/internal/table/analysis"
)

func tableCommands() []*cobra.Command {
	parent := &cobra.Command{
		Use:   "table",
		Short: "Estimate whole projects from a table of past ones",
		Long: "A table is a CSV, XLSX or ARFF file with a row for each past project: what was known at its start,\n" +
			"and its effort. Check it, estimate from it, compare methods on it, and plan changes. Nothing is stored.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	parent.AddCommand(tableCheckCommand(), tableEstimateCommand(), tableCompareCommand(), tablePlanCommand(),
		tableCocomoCommand())
	return []*cobra.Command{parent}
}

func registerMethodSettings(cmd *cobra.Command, s *analysis.MethodSettings) {
	flags := cmd.Flags()
	flags.IntVar(&s.K, "k", 0, "angel, analogy: the `number` of analogies (default: the best for angel, 3 for analogy)")
	flags.StringVar((*string)(&s.Combine), "combine", "mean",
		"angel, analogy: mean, median, inverse-distance or inverse-rank")
	flags.BoolVar(&s.AllColumns, "all-columns", false, "angel: compare on all columns instead of the best subset")
	flags.BoolVar(&s.Unscaled, "unscaled", false, "angel: do not scale analogies to the new project's size")
	flags.StringVar((*string)(&s.Objective), "objective", string(analysis.DefaultObjective),
		fmt.Sprintf("tabu: the error to lower, one of %v", analysis.Objectives()))
	flags.IntVar(&s.Moves, "moves", 0, fmt.Sprintf("tabu: moves tried in each iteration (default %d)",
		analysis.DefaultMoves))
	flags.IntVar(&s.Iterations, "iterations", 0, fmt.Sprintf("tabu: iterations (default: up to %d)",
		analysis.DefaultIterations))
	flags.Uint64Var(&s.Seed, "seed", 1, "the seed of random splits and of Tabu Search")
}

// tableText writes a report whose tab-separated lines are lined up. Flush reports the first error.
type tableText struct{ *tabwriter.Writer }

func newTableText(cmd *cobra.Command) tableText {
	return tableText{tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)}
}

func (t tableText) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }
