package main

import (
	"encoding/json"
	"fmt"
	"strings"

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
		Short: "Estimate a software project by COCOMO II, and weigh its options",
		Long: `Estimate a software project's effort, calendar months, defects and threat by the COCOMO II models, and find
the options that lower the four together under all plausible tunings. It needs no past projects; with a
TABLE it is calibrated to them.

QUERY is written as for "table plan". It needs a size, in thousands of lines of code or the table's
unit. A driver that it leaves out may have any rating, but aa, pr and etat are then nominal. With a
TABLE it is rated as the table's projects are. This is a complete one to start from:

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
				if settings.Calibration, err = analysis.Calibrate(cmd.Context(), past); err != nil {
					return err
				}
			}
			result, err := analysis.Cocomo(cmd.Context(), project, settings)
			if err != nil {
				return err
			}
			for _, caution := range result.Cautions() {
				cmd.PrintErrln(caution)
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
	if result.Options == 0 {
		out.line("Nothing can change. Put ? before a driver that has two or more ratings.")
		return out.Flush()
	}
	if len(result.Steps) == 0 {
		out.line("No option is a clear gain.")
	} else {
		printCocomoSteps(out, "Choice", result.Steps)
		together := fmt.Sprintf("Together (%d of %s)", len(result.Steps), words.Count(result.Options, "option"))
		out.line("%s\t%s", together, cocomoCells(result.Effect, result.Together))
		out.line("\nEstimate with them: %s", forecastText(result.After, unit))
	}
	if len(result.Others) > 0 {
		out.line("")
		printCocomoSteps(out, "Not advised", result.Others)
	}
	out.line("\nEach figure is against leaving the option open. The models do not count what a choice costs.")
	return out.Flush()
}

func printCocomoSteps(out tableText, heading string, steps []analysis.CocomoStep) {
	out.line("%s\tEffort\tMonths\tDefects\tThreat\tEffort in any tuning\tFinding", heading)
	for _, step := range steps {
		out.line("%s = %s\t%s\t%s%s", step.Attribute, step.Value, cocomoCells(step.Effect, step.Saving),
			strings.ReplaceAll(string(step.Finding), "_", " "), words.If(step.Unpriced, ", free in the models", ""))
	}
}

func cocomoCells(e analysis.CocomoEffect, saving analysis.Saving) string {
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%s to %s", words.Change(e.Effort), words.Change(e.Months),
		words.Change(e.Defects), words.Points(e.Threat), words.Change(1-saving.Most), words.Change(1-saving.Least))
}

func forecastText(f analysis.Forecast, unit string) string {
	text := words.About(f.P50) + " " + unit
	if f.P10 < f.P90 {
		text += fmt.Sprintf(" (%s to %s, 8 times in 10)", words.About(f.P10), words.About(f.P90))
	}
	if f.Months > 0 {
		text += ", in " + words.About(f.Months) + " calendar months, leaving " + words.About(f.Defects) + " defects"
	}
	return fmt.Sprintf("%s. The threat is %s: %s of 100.", text, analysis.ThreatBand(f.Threat), words.Fixed(f.Threat, 1))
}
