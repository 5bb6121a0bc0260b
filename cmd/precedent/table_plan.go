package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"precedent/internal/sheet"
	"precedent/internal/table/analysis"
	"precedent/internal/words"
)

func tablePlanCommand() *cobra.Command {
	var flags tableFlags
	var settings analysis.PlanSettings
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "plan TABLE QUERY --effort COLUMN",
		Short: "Find changes that went with lower effort in projects like yours",
		Long: `Find changes that went with lower effort in projects like yours, and check them on held-out rows.

QUERY is a text file that lists the values each attribute may take. A ? marks those that can change:

  @project shop
  @attribute size 80..140
  @attribute platform web
  @attribute ?tool n h vh`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := readQuery(args[1])
			if err != nil {
				return err
			}
			past, err := flags.load(cmd, args[0])
			if err != nil {
				return err
			}
			result, err := analysis.Plan(cmd.Context(), past, project, settings)
			if err != nil {
				return err
			}
			for _, note := range result.Notes {
				cmd.PrintErrln(note)
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
					Project string `json:"project"`
					*analysis.PlanResult
					Steps []analysis.Step `json:"steps"`
				}{project.Project, result, result.Steps()})
			}
			return printPlan(newTableText(cmd), past.Effort, result)
		},
	}
	flags.register(cmd)
	cmd.Flags().IntVar(&settings.Trials, "trials", analysis.DefaultTrials, "how many random splits to try")
	cmd.Flags().Uint64Var(&settings.Seed, "seed", 0, "the seed of the splits")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}

func readQuery(path string) (analysis.Query, error) {
	file, err := os.Open(path)
	if err != nil {
		return analysis.Query{}, err
	}
	defer file.Close()
	// UTF-16 takes twice the room, and Parse refuses what is too long.
	content, err := io.ReadAll(io.LimitReader(file, 2*analysis.MaxQueryBytes+4))
	if err != nil {
		return analysis.Query{}, err
	}
	if content, err = sheet.Decode(content); err != nil {
		return analysis.Query{}, fmt.Errorf("%s: %w", path, err)
	}
	return analysis.ParseQuery(string(content))
}

func printPlan(out tableText, effort string, result *analysis.PlanResult) error {
	out.line("%s, each learning from the %d closest of two thirds of the rows and checked on the closest of the rest.",
		words.Count(result.Trials, "trial"), result.Neighbours)
	out.line("Those rows typically meet %d of the query's %s.\n", result.Overlap,
		words.Count(result.Conditions, "condition"))
	if steps := result.Steps(); len(steps) == 0 {
		out.line("Nothing that can change set the cheaper projects apart.")
	} else {
		out.line("Change\tChosen\tMedian %s\tSpread\tPer unit of size\tNo row left\tBeats random\tFinding", effort)
		for _, step := range steps {
			beats := "–"
			if step.Rivals > 0 {
				beats = words.Percent(step.BeatsRandom)
			}
			out.line("%s = %s\t%d of %d\t%s\t%s\t%s", step.Attribute, step.Value, step.Recurs, result.Trials,
				effectCells(step.Effect), beats, step.Finding)
		}
	}
	out.line("\nWhole plans\tMedian %s\tSpread\tPer unit of size\tNo row left", effort)
	out.line("Each trial's changes\t%s\nAs many at random\t%s", effectCells(result.Overall), effectCells(result.Random))
	out.line("\nThis is association: it shows what went with lower effort, not what caused it.")
	return out.Flush()
}

func effectCells(effect analysis.Effect) string {
	shift := func(s analysis.Shift) string {
		if !s.Known() {
			return "–"
		}
		return fmt.Sprintf("%s → %s (%s)", words.About(s.Before), words.About(s.After), words.Change(s.After/s.Before))
	}
	return fmt.Sprintf("%s\t%s\t%s\t%d of %d", shift(effect.Median), shift(effect.Spread), shift(effect.PerSize),
		effect.Empty, effect.Trials)
}
