package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"precedent/internal/app/advice"
	"precedent/internal/recommend"
	"precedent/internal/words"
)

// printRecommendation writes the advice for one offer for people to read.
func printRecommendation(out io.Writer, r *advice.Recommendation) error {
	return printTable(out, func(table io.Writer) { writeRecommendation(table, r) })
}

func writeRecommendation(table io.Writer, r *advice.Recommendation) {
	fmt.Fprintf(table, "%s\n\n  Job\tOwn\tTypical\t8 times in 10\tClosest precedent\n", terminalText(r.Project))
	for i := range r.Jobs {
		printRecommendedJob(table, &r.Jobs[i])
	}
	if t := r.Total; t != nil {
		fmt.Fprintf(table, "  Total\t\t%s\t%s to %s\t%s on average\n", words.Hours(t.P50), words.About(t.P10),
			words.Hours(t.P90), words.Hours(t.Mean))
	}
	printSection(table, "Perhaps forgotten", forgottenLines(r.Missing))
	printSection(table, "Similar projects", similarLines(r.Similar))
	var reviewers []string
	for _, reviewer := range r.Reviewers {
		reviewers = append(reviewers, terminalText(reviewer.Lead)+"\tled "+words.Count(reviewer.Projects,
			"similar project"))
	}
	printSection(table, "Reviewers", reviewers)
}

// printTable aligns the cells that write separates by tabs, and ends with an empty line.
func printTable(out io.Writer, write func(table io.Writer)) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(table)
	fmt.Fprintln(table)
	if err := table.Flush(); err != nil {
		return err
	}
	// Pages keep a figure and its unit together, but here that space would only defeat grep.
	_, err := io.WriteString(out, strings.ReplaceAll(text.String(), "\u00a0", " "))
	return err
}

func printRecommendedJob(table io.Writer, job *advice.RecommendedJob) {
	fmt.Fprintf(table, "  %s\t%s\t", terminalText(job.Job), words.Recorded(job.Own))
	if !job.P50.Known {
		fmt.Fprint(table, "\t\tnone, so a proposal needs own hours\n")
		return
	}
	remarks := closestPrecedent(job)
	if job.Thin && job.Own.Known {
		remarks += "; the range is mostly from other firms"
	}
	if job.Doubt != nil {
		remarks += "; check the own hours, since such jobs took " + words.HoursRange(job.Doubt.P10, job.Doubt.P90)
	}
	fmt.Fprintf(table, "%s\t%s\t%s\n",
		words.Hours(job.P50.Value), words.HoursRange(job.P10.Value, job.P90.Value), remarks)
}

func closestPrecedent(job *advice.RecommendedJob) string {
	if len(job.Evidence) == 0 {
		return "none"
	}
	e := job.Evidence[0]
	text := fmt.Sprintf("%s in %s took %s", terminalText(e.Job), terminalText(e.Project), words.Recorded(e.Actual))
	if e.Estimated.Known {
		text += " on an estimate of " + words.Recorded(e.Estimated)
	}
	return text
}

func forgottenLines(missing []advice.RecommendedAddition) (lines []string) {
	for _, job := range missing {
		if job.Probability < recommend.RaiseFrom {
			continue
		}
		line := fmt.Sprintf("%s\tin %d of %s", terminalText(job.Job), job.Projects,
			words.Count(job.Of, "similar project"))
		if job.P50.Known {
			line += ", typically " + words.Hours(job.P50.Value)
		}
		if job.Overlaps != "" {
			line += "; overlaps " + terminalText(job.Overlaps)
		}
		lines = append(lines, line)
	}
	return lines
}

func similarLines(similar []advice.RecommendedProject) (lines []string) {
	for _, project := range similar[:min(len(similar), recommend.Shown)] {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s", terminalText(project.Project), terminalText(project.Title),
			words.If(project.Close, "alike", "not really alike")))
	}
	return lines
}

func printSection(table io.Writer, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(table, "\n  %s\n    %s\n", title, strings.Join(lines, "\n    "))
	}
}

// terminalText shortens a name to fit a column, and blanks the characters that would steer the terminal.
func terminalText(name string) string {
	const widest = 48
	runes := []rune(name)
	if len(runes) > widest {
		runes = append(runes[:widest-1], '…')
	}
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}
