package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/web"
)

func serverCommands() []*cobra.Command {
	var port int
	demo := &cobra.Command{
		Use: "demo",
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := dataDir(cmd, "precedent-demo")
			if err != nil {
				return err
			}
			application, err := app.Open(cmd.Context(), app.Config{Dir: dir, Demo: true, Log: slog.Default()})
			if err != nil {
				return err
			}
			defer application.Close()
			application.Start()
			server := &http.Server{Addr: fmt.Sprintf("127.0.0.1:%d", port), Handler: web.New(application, web.Options{})}
			context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
			return server.ListenAndServe()
		},
	}
	demo.Flags().IntVar(&port, "port", 8080, "port")
	return []*cobra.Command{demo}
}
