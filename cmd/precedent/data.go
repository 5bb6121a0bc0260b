package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"precedent/internal/app"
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

// withApp opens the firm's data for the length of one command. Whoever can run it may do everything.
func withApp(cmd *cobra.Command, work func(*app.App) error) error {
	dir, err := dataDir(cmd, "precedent")
	if err != nil {
		return err
	}
	cmd.SetContext(auth.WithActor(cmd.Context(), auth.Actor{Name: "Command line", Role: auth.Admin}))
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	application, err := app.Open(cmd.Context(), app.Config{Dir: dir, Log: log})
	if err != nil {
		return err
	}
	return errors.Join(work(application), application.Close())
}
