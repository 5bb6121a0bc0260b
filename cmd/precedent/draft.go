package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"precedent/internal/app"
	"precedent/internal/app/advice"
	"precedent/internal/briefing"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/words"
)

type draftFlags struct {
	history string
	json    bool
}

func draftCommand() *cobra.Command {
	var flags draftFlags
	cmd := &cobra.Command{
		Use:   "draft BRIEFING...",
		Short: "Draft the jobs of an offer from a customer's mail",
		Long: `Draft the jobs of an offer from a customer's mail, saved as .eml or as plain text.
It gives the customer, contact, budget and deadline, the jobs that are asked for or usual,
with their hours, what is ruled out, and the requests that match no job. Nothing is stored.`,
		Example: `  precedent draft enquiry.eml
  precedent draft --history past.csv --json mails/*.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.history, "history", "", "learn from this `FILE` instead of the stored history")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print one line of JSON for each briefing")
	return cmd
}

func (f *draftFlags) run(cmd *cobra.Command, paths []string) error {
	if f.history != "" {
		drafter, err := advice.DrafterFromFile(cmd.Context(), f.history)
		if err != nil {
			return err
		}
		return f.print(cmd, drafter, paths)
	}
	return withApp(cmd, func(a *app.App) error {
		drafter, err := a.Adviser.Drafter(cmd.Context())
		if err != nil {
			return err
		}
		return f.print(cmd, drafter, paths)
	})
}

func (f *draftFlags) print(cmd *cobra.Command, drafter *advice.Drafter, paths []string) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, path := range paths {
		draft, err := draftFile(drafter, path)
		switch {
		case err != nil:
		case f.json:
			err = encoder.Encode(draft)
		default:
			err = printTable(out, func(table io.Writer) { writeDraft(table, path, draft) })
		}
		if err != nil {
			return errors.Join(fmt.Errorf("%s: %w", path, err), out.Flush())
		}
	}
	return out.Flush()
}

func draftFile(drafter *advice.Drafter, path string) (*advice.FirstDraft, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, briefing.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > briefing.MaxFileSize {
		most := words.SizeLimit(briefing.MaxFileSize)
		return nil, fault.New(fault.TooLarge, "A briefing's file may have at most %s.", most)
	}
	text, err := briefing.Text(content, briefing.IsMail(path))
	if err != nil {
		return nil, err
	}
	return drafter.Draft(text, history.DateOf(time.Now()))
}
