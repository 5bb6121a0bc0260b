package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/backups"
	"precedent/internal/auth"
)

const dataFlag = "data"

// dataDir returns the folder that --data names, or else the one of that name in the user's configuration folder.
func dataDir(cmd *cobra.Command, name string) (string, error) {
	if dir, err := cmd.Flags().GetString(dataFlag); dir != "" || err != nil {
		return dir, err
	}
	base, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("name a data folder with --data: %w", err)
	}
	return filepath.Join(base, name), nil
}

// withApp opens the firm's data for the length of one command. Without a database, --data is probably mistyped.
func withApp(cmd *cobra.Command, work func(*app.App) error) error {
	dir, err := dataDir(cmd, "precedent")
	if err != nil {
		return err
	}
	if err := app.CheckExists(dir); err != nil {
		return err
	}
	return withAppIn(cmd, dir, work)
}

// withAppIn opens a data folder, and creates it if need be. Whoever can run a command may do everything.
func withAppIn(cmd *cobra.Command, dir string, work func(*app.App) error) error {
	cmd.SetContext(auth.WithActor(cmd.Context(), auth.Actor{Name: "Command line", Role: auth.Admin}))
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	application, err := app.Open(cmd.Context(), app.Config{Dir: dir, Log: log})
	if err == nil {
		err = errors.Join(app.Explain(work(application)), application.Close())
	}
	return backups.WithAdvice(dir, err)
}
