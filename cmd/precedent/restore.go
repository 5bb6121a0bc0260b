package main

import (
	"github.com/spf13/cobra"

	"precedent/internal/app/backups"
)

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace all data with a backup",
		Long: `Replace all data with a backup. Stop the server first.

The backup is checked before anything changes, and the present database is set
aside in the data folder's backups, not deleted.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := dataDir(cmd, "precedent")
			if err != nil {
				return err
			}
			setAside, err := backups.Restore(cmd.Context(), dir, args[0])
			if setAside != "" {
				cmd.PrintErrf("The database that was there is now %s.\n", setAside)
			}
			if err == nil {
				cmd.PrintErrf("Restored %s. People and passwords are as they were then; sign-ins, links and API tokens have ended.\n", args[0])
			}
			return err
		},
	}
}
