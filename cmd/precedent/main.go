// Command precedent helps project leads write offers from their firm's own history.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"precedent/internal/app"
)

// version is set by the Makefile when it builds a release.
var version = "development"

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "precedent",
		Short:         "Write offers from what your firm's past projects really took",
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().String(dataFlag, "", "the data `folder` (default: precedent in your configuration folder)")
	root.AddCommand(slices.Concat(serverCommands(), historyCommands(), recommendCommands(), backtestCommands(),
		forecastCommands(), tableCommands())...)
	return root
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the program at once.
	context.AfterFunc(ctx, stop)
	if err := newRoot().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "precedent:", app.Explain(err))
		os.Exit(1)
	}
}
