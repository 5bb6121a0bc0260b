package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/importer"
)

func historyCommands() []*cobra.Command {
	return []*cobra.Command{{Use: "import FILE", Short: "Add a file's projects to the history", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			projects, err := importer.ReadHistory(paths[0])
			if err != nil {
				return err
			}
			return withApp(cmd, func(a *app.App) error { return a.Imports.Seed(cmd.Context(), filepath.Base(paths[0]), projects) })
		}}}
}
