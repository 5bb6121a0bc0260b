package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/running"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/words"
)

type forecastFlags struct {
	history string
	json    bool
}

func forecastCommands() []*cobra.Command {
	var flags forecastFlags
	cmd := &cobra.Command{
		Use:   "forecast [RUNNING]",
		Short: "Forecast the final hours of running projects",
		Long: `Forecast the final hours of running projects.

RUNNING has the columns of the history format, one row a job. A job with a finished date is
done, and the others have their hours so far. Without it, the won offers and the running
projects of the history are forecast, the one furthest over its budget first.`,
		Example: `  precedent forecast
  precedent forecast --history past.csv --json running.csv`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			projects, err := flags.forecast(cmd, args)
			if err != nil {
				return err
			}
			return flags.print(cmd, projects)
		},
	}
	cmd.Flags().StringVar(&flags.history, "history", "",
		"learn from this `FILE` instead of the stored history, and store nothing")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one line of JSON for each project")
	return []*cobra.Command{cmd}
}

func (f *forecastFlags) forecast(cmd *cobra.Command, files []string) (projects []*running.Project, err error) {
	var forecaster *running.Forecaster
	var asked []history.Project
	if f.history != "" {
		forecaster, asked, err = running.FromFile(cmd.Context(), f.history)
	} else {
		err = withApp(cmd, func(a *app.App) (err error) {
			if len(files) == 0 {
				projects, err = a.Running.List(cmd.Context(), running.Query{})
			} else {
				forecaster, err = a.Running.Forecaster(cmd.Context())
			}
			return err
		})
	}
	if err == nil && len(files) > 0 {
		asked, err = importer.ReadOffers(files[0])
	}
	for i := 0; i < len(asked) && err == nil; i++ {
		projects = append(projects, forecaster.Imported(&asked[i]))
	}
	return projects, err
}

func (f *forecastFlags) print(cmd *cobra.Command, projects []*running.Project) (err error) {
	if len(projects) == 0 {
		cmd.PrintErrln("No project is running.")
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i := 0; i < len(projects) && err == nil; i++ {
		if f.json {
			err = encoder.Encode(projects[i].Published())
		} else {
			err = printForecast(out, projects[i].Published())
		}
	}
	return errors.Join(err, out.Flush())
}

func printForecast(out io.Writer, p running.Published) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	name := words.Join(terminalText(p.Title), terminalText(p.Customer), terminalText(p.Lead))
	fmt.Fprintf(table, "%s\n\n  Job\tPlanned\tWorked\tForecast\tState\n", name)
	for _, job := range p.Jobs {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\n", terminalText(job.Job), words.Recorded(job.Planned),
			words.Recorded(job.Worked), words.Recorded(job.Forecast), words.If(job.Done, "done", "open"))
	}
	worked := words.Recorded(history.HoursOf(p.Worked))
	if total := p.Total; total == nil {
		fmt.Fprintf(table, "  Total\t\t%s\t\tno forecast, since no job has an estimate\n\n", worked)
	} else {
		fmt.Fprintf(table, "  Total\t\t%s\t%s\t%s, 8 times in 10\n", worked,
			words.Recorded(history.HoursOf(total.P50)), words.HoursRange(total.P10, total.P90))
		fmt.Fprintf(table, "  Budget\t\t\t%s\t%s\n\n", words.Recorded(p.Budget),
			words.If(p.AtRisk, "at risk", "not at risk"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(out, strings.ReplaceAll(text.String(), "\u00a0", " "))
	return err
}
