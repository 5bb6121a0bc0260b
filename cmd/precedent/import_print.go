package main

import (
	"fmt"
	"io"
	"strings"

	"precedent/internal/app/sources"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/words"
)

func printReading(out io.Writer, reading *importer.Reading) {
	for _, report := range reading.Sheets {
		name := reading.Name
		if len(reading.Sheets) > 1 {
			name += fmt.Sprintf(", sheet %q", report.Sheet)
		}
		if report.Fault != "" {
			fmt.Fprintf(out, "%s: passed over: %s\n", name, report.Fault)
			continue
		}
		fmt.Fprintf(out, "%s: %s, %s used, %d skipped\n", name, report.Format.Title, words.Count(report.Used, "row"),
			report.Rows-report.Used)
		for _, role := range []importer.Role{importer.Estimated, importer.Actual} {
			if columns := report.HoursColumns(role); columns != nil {
				fmt.Fprintf(out, "  %s: %s\n", role,
					words.Join(`column "`+strings.Join(columns, `" + "`)+`"`, string(report.Units[role])))
			}
		}
		printAccount(out, &report.Account)
		const mostSkipped = 10
		printRemarks(out, report.Skipped, mostSkipped)
		printRemarks(out, report.Bad, len(report.Bad.First))
		if report.LacksDay() {
			fmt.Fprintf(out, "  No row has a date, so the work counts as today's and cannot be replayed. "+
				"Say when it was done with --%s DAY.\n", importer.DatedOption)
		}
		for _, note := range report.Notes {
			fmt.Fprintln(out, " ", note)
		}
	}
}

func printRemarks(out io.Writer, listed importer.Listed, most int) {
	for _, remark := range listed.First[:min(most, len(listed.First))] {
		fmt.Fprintln(out, "  skipped:", remark.Text)
	}
	if listed.Count > most {
		fmt.Fprintf(out, "  skipped: %d more\n", listed.Count-most)
	}
}

func totalsText(t history.Totals) string {
	return fmt.Sprintf("%s, %s, %s h estimated, %s h actual", words.Count(t.Projects, "project"),
		words.Count(t.Jobs, "job"), words.Exact(t.Estimated), words.Exact(t.Actual))
}

func printImport(out io.Writer, result *sources.ImportResult, preview bool) {
	fmt.Fprintln(out, "Read:   ", totalsText(result.Read))
	if result.Repeated {
		fmt.Fprintln(out, "This was imported before, so nothing changes.")
	} else {
		printEffects(out, result.Imported)
		fmt.Fprintf(out, "History: %s (%s new, %d updated)\n",
			totalsText(result.After), words.Count(result.NewJobs, "job"), result.ChangedJobs)
	}
	if result.Unpaired > 0 {
		fmt.Fprintf(out, "In %s, estimates and hours are worded differently. Pair them under History, Pairs.\n",
			words.Count(result.Unpaired, "project"))
	}
	if running := result.Running; len(running) > 0 {
		fmt.Fprintf(out,
			"Running, so not evidence yet: %s, such as %q. Declare any finished with --finished PROJECT, or --finished all.\n",
			words.Count(len(running), "project"), running[0].Key)
	}
	if preview {
		fmt.Fprintln(out, "This was a dry run. Nothing was stored.")
	}
}

func printEffects(out io.Writer, imported *reconcile.Imported) {
	const mostListed = 5
	list := func(count int, line func(i int) string) {
		for i := range min(count, mostListed) {
			fmt.Fprintln(out, "  "+strings.ReplaceAll(line(i), "\u00a0", " "))
		}
	}
	for _, e := range []struct {
		label string
		reconcile.Effect
	}{{"Adds:   ", imported.Added}, {"Changes:", imported.Changed}, {"Moves:  ", imported.Moved},
		{"Removes:", imported.Removed}} {
		if e.Rows > 0 {
			fmt.Fprintf(out, "%s %s, %s h estimated, %s h actual\n", e.label, words.Count(e.Rows, "row"),
				words.Exact(e.Estimated), words.Exact(e.Actual))
			list(len(e.Examples), func(i int) string { return e.Examples[i].String() })
		}
	}
	if len(imported.Joined) > 0 {
		fmt.Fprintf(out, "Joins:   %s that another source reports too\n", words.Count(len(imported.Joined), "project"))
		list(len(imported.Joined), func(i int) string { return imported.Joined[i].String() })
	}
	for _, remark := range imported.Remarks() {
		fmt.Fprintln(out, strings.ReplaceAll(remark, "\u00a0", " "))
	}
}

// printAccount says where the hours went, unless all of them count.
func printAccount(out io.Writer, account *importer.Account) {
	if account.Stated == account.Shares[importer.Counted].Figures {
		return
	}
	for _, fate := range importer.Fates {
		if share := &account.Shares[fate]; share.Lines != nil {
			fmt.Fprintf(out, "  %s: %s h estimated, %s h actual (lines: %s)\n", fate, words.Grouped(share.Estimated),
				words.Grouped(share.Actual), share.Where())
		}
	}
}
