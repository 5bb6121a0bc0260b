package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/advice"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/recommend"
)

type recommendFlags struct {
	history, method string
	json            bool
}

func recommendCommands() []*cobra.Command {
	var flags recommendFlags
	cmd := &cobra.Command{
		Use:   "recommend OFFERS",
		Short: "Propose hours, totals, forgotten jobs and reviewers for a file of offers",
		Long: `Propose hours, totals, forgotten jobs and reviewers for a file of offers.

The file has the columns of the history format, one row a job. A job's estimated_hours are
the lead's own hours, and may be empty. A size column sets the project's size in hours.
Each offer is advised on by itself, and the same input always gives the same output.`,
		Example: `  precedent recommend offers.csv
  precedent recommend --history past.csv --json offers.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&flags.history, "history", "",
		"learn from this `FILE` instead of the stored history, and store nothing")
	cmd.Flags().StringVar(&flags.method, "method", "",
		"forest or svr (default: the firm's setting, or forest with --history)")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one line of JSON for each offer")
	methods := []string{string(recommend.Forest), string(recommend.SVR)}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("method",
		cobra.FixedCompletions(methods, cobra.ShellCompDirectiveNoFileComp)))
	return []*cobra.Command{cmd, draftCommand()}
}

func (f *recommendFlags) run(cmd *cobra.Command, path string) error {
	method := recommend.Method(f.method)
	if method != "" && method != recommend.Forest && method != recommend.SVR {
		return fault.New(fault.Invalid, "--method is forest or svr, not %q", f.method)
	}
	offers, err := importer.ReadOffers(path)
	if err != nil {
		return err
	}
	if f.history != "" {
		// The run is short and makes much garbage beside a small model, so memory is traded for time.
		defer debug.SetGCPercent(debug.SetGCPercent(300))
		adviser, err := advice.ModelFromFile(cmd.Context(), f.history, method)
		if err != nil {
			return err
		}
		return f.print(cmd, adviser, offers)
	}
	return withApp(cmd, func(a *app.App) error {
		adviser, err := a.Adviser.Model(cmd.Context(), method)
		if err != nil {
			return err
		}
		return f.print(cmd, adviser, offers)
	})
}

func (f *recommendFlags) print(cmd *cobra.Command, adviser advice.Model, offers []history.Project) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	progress, finish := showProgress(cmd, "Offers")
	defer finish()
	done := 0
	err := advice.RecommendAll(cmd.Context(), adviser, offers, func(r *advice.Recommendation) error {
		done++
		progress(done, len(offers))
		if f.json {
			return encoder.Encode(r)
		}
		return printRecommendation(out, r)
	})
	return errors.Join(err, out.Flush())
}
