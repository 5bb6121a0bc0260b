package main

import (
	"fmt"
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/web"
)

func demoCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "demo",
		Short: "Try Precedent on an invented agency, without signing in",
		Long: "Try Precedent on an invented agency, without signing in. Only this machine can reach the demo.\n" +
			"It keeps your changes in a folder of its own, precedent-demo; delete that to start afresh.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !web.IsLoopback(address) {
				return fmt.Errorf("the demo has no sign-in, so --addr must be on loopback, like %s; `precedent serve` may listen anywhere", defaultAddress)
			}
			dir, err := dataDir(cmd, "precedent-demo")
			if err != nil {
				return err
			}
			listener, err := listen(address)
			if err != nil && !cmd.Flags().Changed(addressFlag) {
				listener, err = listen(net.JoinHostPort("127.0.0.1", "0"))
			}
			if err != nil {
				return err
			}
			defer listener.Close()
			log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
			return app.Serve(cmd.Context(), app.Config{Dir: dir, Demo: true, Log: log},
				func(application *app.App) error {
					fmt.Fprintf(cmd.OutOrStdout(), "The demo is running at %s\n", addressOf(listener))
					return serveUntilStopped(cmd.Context(), listener, application, web.Options{})
				})
		},
	}
	command.Flags().StringVar(&address, addressFlag, defaultAddress, "the loopback `HOST:PORT` to listen on")
	return command
}
