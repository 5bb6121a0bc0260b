package main

import (
	"bufio"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"precedent/internal/app"
)

func exportCommand() *cobra.Command {
	var workbook bool
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write the history to standard output, as CSV or XLSX",
		Example: "  precedent export > history.csv\n  precedent export --xlsx > history.xlsx",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if file, ok := cmd.OutOrStdout().(*os.File); workbook && ok && term.IsTerminal(int(file.Fd())) {
				return errors.New("a workbook cannot be shown on a terminal; add > history.xlsx")
			}
			return withApp(cmd, func(a *app.App) error {
				out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
				if err := a.Sources.Export(cmd.Context(), out, workbook); err != nil {
					return err
				}
				return out.Flush()
			})
		},
	}
	cmd.Flags().BoolVar(&workbook, "xlsx", false, "write an Excel workbook")
	return cmd
}
