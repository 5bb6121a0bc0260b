package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"precedent/internal/table/analysis"
	"precedent/internal/words"
)

func tableCocomoCommand() *cobra.Command {
	var flags tableFlags
	var settings analysis.CocomoSettings
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "cocomo [TABLE] QUERY",
		Short: "Estimate a software project by COCOMO II, and find the options that cut its effort",
		Long: `Estimate a software project by COCOMO II, and find the options that cut its effort under all plausible
tunings of the model. It needs no past projects; with a TABLE it is calibrated to them.

QUERY is written as for "table plan". It needs a size, in thousands of lines of code or the table's
unit. A driver that it leaves out may have any rating. This is a complete one to start from:

` + analysis.CocomoExample().String(),
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := readQuery(args[len(args)-1])
			if err != nil {
				return err
			}
			if len(args) == 2 {
				past, err := flags.load(cmd, args[0])
				if err != nil {
					return err
				}
				if settings.Calibration, err = analysis.Calibrate(past); err != nil {
					return err
				}
			}
			result, err := analysis.Cocomo(cmd.Context(), project, settings)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
			}
			return printCocomo(newTableText(cmd), result)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar((*string)(&settings.Engine), "search", string(analysis.Seesaw),
		"how to search: seesaw or annealing")
	cmd.Flags().Uint64Var(&settings.Seed, "seed", 0, "the seed of the simulations")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}

func printCocomo(out tableText, result *analysis.CocomoResult) error {
	unit := "person-months"
	if fit := result.Calibration; fit != nil {
		unit = fit.EffortColumn
		out.line("Calibrated to %s that rate %d of the %d drivers, with size in %s: A = %s, B = %s.",
			words.Count(fit.Rows, "project"), len(fit.Rated), analysis.CostDriverCount, fit.SizeColumn,
			words.Significant(fit.A, 3), words.Significant(fit.B, 3))
		out.line("Median error, leaving each out: %s. The published constants, which assume person-months and thousands of lines: %s.\n",
			words.Percent(fit.MdMRE), words.Percent(fit.PublishedMdMRE))
	}
	out.line("Estimate: %s\n", forecastText(result.Before, unit))
	switch {
	case result.Options == 0:
		out.line("Nothing can change. Put ? before a driver that has two or more ratings.")
	case len(result.Steps) == 0:
		out.line("No option makes a clear difference.")
	default:
		row := func(label string, s analysis.Saving) {
			out.line("%s\t%s\t%s to %s", label, words.Percent(s.Typical), words.Percent(s.Least), words.Percent(s.Most))
		}
		out.line("Choice\tSaves\tIn any tuning tried")
		for _, step := range result.Steps {
			row(step.Attribute+" = "+step.Value, step.Saving)
		}
		row(fmt.Sprintf("Together (%d of %s)", len(result.Steps), words.Count(result.Options, "option")),
			result.Together)
		out.line("\nEstimate with them: %s", forecastText(result.After, unit))
	}
	return out.Flush()
}

func forecastText(f analysis.Forecast, unit string) string {
	text := words.About(f.P50) + " " + unit
	if f.P10 < f.P90 {
		text += fmt.Sprintf(" (%s to %s, 8 times in 10)", words.About(f.P10), words.About(f.P90))
	}
	if f.Months > 0 {
		text += ", in " + words.About(f.Months) + " calendar months"
	}
	return text
}
