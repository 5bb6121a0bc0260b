package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"precedent/internal/app/advice"
	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/words"
)

// writeDraft writes a first draft for people to read.
func writeDraft(table io.Writer, path string, d *advice.FirstDraft) {
	fmt.Fprintf(table, "%s\n\n", terminalText(path))
	var budget, deadline string
	if d.Budget != nil {
		budget = strings.TrimSpace(words.Grouped(*d.Budget)+" "+d.Currency) + words.If(d.BudgetGross, " with VAT", "")
	}
	if d.Deadline != nil {
		deadline = words.Day(*d.Deadline)
	}
	for _, field := range [][2]string{
		{"Title", d.Title}, {"Customer", d.Customer}, {"Contact", d.Contact}, {"Budget", budget}, {"Deadline", deadline},
	} {
		fmt.Fprintf(table, "  %s\t%s\n", field[0], terminalText(cmp.Or(field[1], "–")))
	}
	var jobs, ruledOut, unmatched []string
	for _, job := range d.Jobs {
		jobs = append(jobs, draftedLine(&job, len(d.Similar)))
	}
	for _, job := range d.RuledOut {
		ruledOut = append(ruledOut, terminalText(job.Job)+"\t"+terminalText(words.Quoted(job.Sentence)))
	}
	for _, request := range d.Unmatched {
		unmatched = append(unmatched, terminalText(request))
	}
	printSection(table, "Jobs", jobs)
	printSection(table, "Ruled out", ruledOut)
	printSection(table, "Requests that match no job", unmatched)
}

func draftedLine(job *advice.DraftedJob, similar int) string {
	title, reason := job.Job, "usual in such projects"
	if job.Quantity != nil {
		title = service.WithQuantity(title, history.Quantity{Count: *job.Quantity, Unit: job.Unit}, "en")
	}
	if job.Sentence != "" {
		reason = words.Quoted(job.Sentence)
	} else if job.Projects > 0 {
		reason = fmt.Sprintf("in %d of %s", job.Projects, words.Count(similar, "similar project"))
	}
	hours := words.If(job.P50.Known, words.Hours(job.P50.Value), "–")
	return terminalText(title) + "\t" + hours + "\t" + terminalText(reason)
}
