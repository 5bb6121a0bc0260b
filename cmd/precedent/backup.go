package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"precedent/internal/app/backups"
)

func backupCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write a checked copy of all data to a file, even while the server runs",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := dataDir(cmd, "precedent")
			if err != nil {
				return err
			}
			switch info, err := os.Stat(args[0]); {
			case err == nil && !info.Mode().IsRegular():
				return fmt.Errorf("%s is no plain file; name the file to write", args[0])
			case err == nil && info.Size() > 0 && !replace:
				return fmt.Errorf("%s exists; name another file, or add --replace", args[0])
			}
			if err := backups.BackUp(cmd.Context(), dir, args[0]); err != nil {
				return err
			}
			cmd.PrintErrf("Backed up to %s, and checked the copy.\n", args[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&replace, "replace", false, "replace FILE if it exists, once the new copy has passed its check")
	return cmd
}
