package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"precedent/internal/fault"
	"precedent/internal/table"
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

// tableFlags say how to read a table's columns.
type tableFlags struct {
	effort, size   string
	drop, keep     []string
	categories     []string
	ratings        []string
	omitIncomplete bool

	// layout is how load read the table.
	layout table.Layout
}

func (f *tableFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.effort, "effort", "", "the `column` that holds each project's effort")
	flags.StringVar(&f.size, "size", "", "the `column` that measures size (default: a guess)")
	flags.StringSliceVar(&f.drop, "drop", nil, "`columns` to leave out, such as those known only afterwards")
	flags.StringSliceVar(&f.keep, "keep", nil,
		"`columns` to use although they look like ids or seem to give the effort away")
	flags.StringSliceVar(&f.categories, "category", nil, "`columns` whose numbers or words are labels without an order")
	flags.StringArrayVar(&f.ratings, "rating", nil, "a rating and its levels from low to high, as `column=a,b,c`")
	flags.BoolVar(&f.omitIncomplete, "omit-incomplete", false,
		"leave out rows with missing values instead of filling in the usual ones")
}

// load reads a table, and says on standard error what it guessed and left out.
func (f *tableFlags) load(cmd *cobra.Command, path string) (*table.Table, error) {
	source, err := readTableFile(path)
	if err != nil {
		return nil, err
	}
	if f.effort == "" {
		return nil, fault.New(fault.Invalid, "Name the effort column with --effort. The columns are %s.",
			strings.Join(source.Header, ", "))
	}
	if f.layout, err = f.decide(source); err != nil {
		return nil, inTableFile(path, err)
	}
	t, err := table.Build(source, f.layout)
	if err != nil {
		return nil, inTableFile(path, err)
	}
	if f.size == "" && t.Size != table.NoSize {
		cmd.PrintErrf("%s counts as the size; --size names another column.\n", t.Columns[t.Size].Name)
	}
	for _, finding := range analysis.LayoutNotes(f.layout) {
		cmd.PrintErrln(finding.Sentence())
	}
	for _, note := range t.Notes {
		cmd.PrintErrln(note)
	}
	if f.omitIncomplete {
		complete := t.Where(table.Row.Complete)
		cmd.PrintErrf("Left out for missing values: %d of %d rows.\n", len(t.Rows)-len(complete.Rows), len(t.Rows))
		return complete, nil
	}
	return t, nil
}

// decide corrects the guessed layout by the flags.
func (f *tableFlags) decide(source table.Source) (table.Layout, error) {
	layout, err := table.Guess(source, f.effort, f.size)
	if err != nil {
		return nil, err
	}
	var corrections []table.Field
	for _, name := range f.keep {
		corrections = append(corrections, table.Field{Name: name})
	}
	for _, name := range f.categories {
		corrections = append(corrections, table.Field{Name: name, Kind: table.Category})
	}
	for _, rating := range f.ratings {
		name, levels, _ := strings.Cut(rating, "=")
		corrections = append(corrections, table.Field{
			Name: name, Kind: table.Rating, Levels: table.SplitLevels(levels),
		})
	}
	for _, correction := range corrections {
		if err := layout.Keep(correction); err != nil {
			return nil, err
		}
	}
	if err := layout.Drop(f.drop); err != nil {
		return nil, err
	}
	if f.size == "" {
		layout.GuessSize(source)
	}
	return layout, nil
}

func readTableFile(path string) (table.Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return table.Source{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, table.MaxFileSize+1))
	if err != nil {
		return table.Source{}, err
	}
	source, err := table.Read(content)
	return source, inTableFile(path, err)
}

func inTableFile(path string, err error) error {
	if fault.KindOf(err) == fault.Unexpected {
		return err
	}
	return fault.New(fault.KindOf(err), "%s: %s", path, fault.Message(err))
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
