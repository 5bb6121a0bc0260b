package main

import (
	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/accuracy"
	"precedent/internal/backtest"
	"precedent/internal/curation"
	"precedent/internal/reconcile"
)

func backtestCommands() []*cobra.Command {
	var file string
	command := &cobra.Command{
		Use:   "backtest",
		Short: "Replay the history and compare the advice with the leads' own figures",
		Long: `Replay the history in time order. Each project is estimated from those finished before
it began, and the result is compared with the lead's own hours and with SVR.

The report on the firm's history is also stored for the Accuracy page.`,
		Example: "  precedent backtest\n  precedent backtest --history projects.csv",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := replayHistory(cmd, file)
			if err != nil {
				return err
			}
			return printBacktest(cmd.OutOrStdout(), report)
		},
	}
	command.Flags().StringVar(&file, "history", "", "replay this `FILE` instead, and store nothing")
	return []*cobra.Command{command}
}

func replayHistory(cmd *cobra.Command, file string) (report *backtest.Report, err error) {
	progress, finish := showProgress(cmd, "Replaying")
	defer finish()
	if cmd.Flags().Changed("history") {
		projects, err := reconcile.ReadFile(cmd.Context(), file)
		if err != nil {
			return nil, err
		}
		return accuracy.Backtest(cmd.Context(), projects, curation.Rules{}, progress)
	}
	err = withApp(cmd, func(application *app.App) error {
		report, err = application.Accuracy.Replay(cmd.Context(), progress)
		return err
	})
	return report, err
}
