package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/connections"
	"precedent/internal/history"
	"precedent/internal/words"
)

type syncFlags struct{ confirm, remove bool }

func syncCommand() *cobra.Command {
	var flags syncFlags
	cmd := &cobra.Command{
		Use:   "sync [SOURCE]",
		Short: "Read the connected trackers into the history",
		Long: `Read every connected tracker, or the one with this name, into the history. An admin connects them under
Settings, Connections. A first load, and a pass that lacks people or projects, is only previewed: it counts
once it is confirmed, there or here. The command fails if any tracker could not be read or waits for that.`,
		Example: "  precedent sync\n  precedent sync redmine --confirm",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 && (flags.confirm || flags.remove) {
				return errors.New("name the source to confirm")
			}
			return withApp(cmd, func(a *app.App) error {
				chosen, err := chooseConnections(cmd, a, names)
				for _, c := range chosen {
					if failure := flags.run(cmd, a.Connections, c); failure != nil {
						err = errors.Join(err, fmt.Errorf("%s: %w", c.Name, failure))
					}
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&flags.confirm, "confirm", false, "let the pass that waits count, and keep what it lacks")
	cmd.Flags().BoolVar(&flags.remove, "confirm-deleted", false,
		"let the pass that waits count, and remove the time entries and tasks that it lacks")
	cmd.MarkFlagsMutuallyExclusive("confirm", "confirm-deleted")
	return cmd
}

// chooseConnections returns all connections, or those with a name or else of a tool.
func chooseConnections(cmd *cobra.Command, a *app.App, names []string) ([]*connections.Connection, error) {
	all, err := a.Connections.List(cmd.Context())
	switch {
	case err != nil:
		return nil, err
	case len(all) == 0:
		return nil, errors.New("no tracker is connected. An admin connects one under Settings, Connections")
	case len(names) == 0:
		return all, nil
	}
	var known []string
	var ofTool []*connections.Connection
	for _, c := range all {
		if history.Fold(c.Name) == history.Fold(names[0]) {
			return []*connections.Connection{c}, nil
		}
		if known = append(known, c.Name); c.Tool.Name == history.Fold(names[0]) {
			ofTool = append(ofTool, c)
		}
	}
	if len(ofTool) != 1 {
		return nil, fmt.Errorf("there is no connection %q. The names are: %s", names[0], strings.Join(known, ", "))
	}
	return ofTool, nil
}

func (f syncFlags) run(cmd *cobra.Command, all *connections.Connections, c *connections.Connection) (err error) {
	var result connections.Result
	if f.confirm || f.remove {
		result, err = all.Confirm(cmd.Context(), c.ID, connections.Decision{Stamp: c.Stamp(), Remove: f.remove})
	} else {
		progress, finish := showProgress(cmd, "Reading "+c.Name)
		result, err = all.Sync(cmd.Context(), c.ID, progress)
		finish()
	}
	if err != nil {
		return err
	}
	review, err := all.Review(cmd.Context(), result.Connection)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if review != nil {
		printCame(out, c.Name, review.Came)
		printReview(out, review)
		return waitsError(result.Connection, review)
	}
	if printCame(out, c.Name, result.Came); result.Imported == nil {
		fmt.Fprintln(out, "Nothing has changed.")
		return nil
	}
	printEffects(out, result.Imported)
	fmt.Fprintln(out, "History:", totalsText(result.Imported.After))
	return nil
}

func printShares(out io.Writer, label string, shares []connections.Share) {
	for _, share := range shares {
		fmt.Fprintf(out, "  %s %s: %s, %s h\n", label, share.Name, words.Count(share.Entries, "booking"),
			words.Exact(share.Hours))
	}
}

func printCame(out io.Writer, name string, came connections.Came) {
	fmt.Fprintf(out, "%s: %s\n", name, words.Count(came.Projects, "project"))
	printShares(out, "from", came.People)
	for _, doubt := range came.Doubts() {
		fmt.Fprintln(out, " ", doubt)
	}
}

func printReview(out io.Writer, review *connections.Review) {
	printShares(out, "missing from", review.Missing.People)
	if tasks := review.Missing.Tasks; tasks > 0 {
		fmt.Fprintln(out, "  missing:", words.Count(tasks, "task"))
	}
	for _, project := range review.Missing.Projects {
		fmt.Fprintf(out, "  missing: the project %q, which stays in any case\n", project)
	}
	printEffects(out, review.Imported)
	fmt.Fprintln(out, "History, once confirmed:", totalsText(review.After))
}

func waitsError(c *connections.Connection, review *connections.Review) error {
	advice := fmt.Sprintf("To go on, run: precedent sync %q --confirm", c.Name)
	if len(review.Questions) > 0 {
		advice = review.Questions[0].Text + " Answer under Settings, Connections."
	}
	return fmt.Errorf("%s\n%s", c.Waits().Sentence(), advice)
}
