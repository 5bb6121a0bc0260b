package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"precedent/internal/app/sources"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
)

// dayAsker returns nil unless a person is there to answer. A script gets a warning, and its import goes on.
func dayAsker(cmd *cobra.Command) sources.AskDay {
	for _, stream := range []any{cmd.InOrStdin(), cmd.ErrOrStderr()} {
		if file, ok := stream.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
			return nil
		}
	}
	answers := bufio.NewScanner(cmd.InOrStdin())
	return func(name string) (history.Date, error) { return askDay(answers, cmd.ErrOrStderr(), name) }
}

// askDay asks until the answer is a day, or empty.
func askDay(answers *bufio.Scanner, out io.Writer, name string) (history.Date, error) {
	fmt.Fprintf(out, "\n%s has no dates. Without one, its work counts as today's and cannot be replayed.\n", name)
	for {
		fmt.Fprint(out, "When was it done? Type a day such as 2024-03-31, or nothing to go on: ")
		if !answers.Scan() {
			return 0, fault.New(fault.Invalid, "Nothing was stored. Give the day with --%s DAY.", importer.DatedOption)
		}
		var answer importer.Options
		if answer.Set(importer.DatedOption, strings.TrimSpace(answers.Text())) == nil {
			return answer.Dated, nil
		}
	}
}
