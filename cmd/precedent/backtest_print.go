package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"precedent/internal/backtest"
	"precedent/internal/words"
)

// backtestText builds the report as text, so that there is one write to fail.
type backtestText struct {
	strings.Builder
	*backtest.Report
}

func printBacktest(out io.Writer, report *backtest.Report) error {
	text := &backtestText{Report: report}
	text.say(report.Scope(), report.Finding(backtest.Default), report.Finding(backtest.SVR), report.RangeFinding())
	text.scores("Jobs", report.Jobs)
	text.scores("Totals", report.Totals)
	text.say(report.QuoteFinding())
	text.quotes()
	text.say(report.ForgottenFindings()...)
	text.groups("Year", report.Years)
	text.groups("Job type", report.Types)
	text.groups("Customer", report.Customers)
	text.features(report.Features)
	_, err := io.WriteString(out, strings.TrimSuffix(text.String(), "\n"))
	return err
}

func (t *backtestText) say(sentences ...string) {
	t.WriteString(strings.Join(sentences, "\n") + "\n\n")
}

// table writes rows whose cells are parted by tabs, if there is more than the heading.
func (t *backtestText) table(rows []string) {
	if len(rows) < 2 {
		return
	}
	table := tabwriter.NewWriter(&t.Builder, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, strings.Join(rows, "\n")+"\n")
	_ = table.Flush() // a builder never fails to write
}

func (t *backtestText) scores(title string, scores backtest.Scores) {
	if scores.Outcomes == 0 {
		return
	}
	rows := []string{title + "\tMAE\tRMSE\tLog error\tRatio (95% interval)\tRange given\tRange held"}
	for _, source := range backtest.Sources {
		s := scores.Of[source]
		row := fmt.Sprintf("%s\t%s\t%s\t%s",
			t.Name(source), words.Hours(s.MAE), words.Hours(s.RMSE), words.Fixed(s.LogError, 3))
		if source == backtest.Baseline {
			row += "\t1\t–\t–"
		} else {
			row += fmt.Sprintf("\t%s\t%s\t%s", backtestRatio(s.Against), s.Answered, s.Held)
		}
		rows = append(rows, row)
	}
	t.table(rows)
}

func backtestRatio(c backtest.Comparison) string {
	if c.Verdict == backtest.TooFew {
		return words.Fixed(c.Ratio, 3)
	}
	return fmt.Sprintf("%s (%s to %s)", words.Fixed(c.Ratio, 3), words.Fixed(c.Low, 2), words.Fixed(c.High, 2))
}

func (t *backtestText) quotes() {
	if t.Totals.Outcomes == 0 {
		return
	}
	rows := []string{"Quotes\tQuoted\tWorked, not quoted\tQuoted, not worked\tOverran"}
	for _, source := range backtest.Sources {
		q := t.Quotes[source]
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", t.Name(source), words.Hours(q.Quoted),
			words.Hours(q.Unquoted), words.Hours(q.Unworked), q.Overran))
	}
	t.table(rows)
}

func (t *backtestText) groups(title string, groups []backtest.Group) {
	rows := []string{title + "\tJobs\tDefault method\t\tSVR\tRange held"}
	for _, group := range groups {
		method := group.Of[backtest.Default]
		rows = append(rows, fmt.Sprintf("%s\t%d\t%s\t%s\t%s\t%s",
			strings.Join(strings.Fields(group.Name), " "), group.Outcomes,
			backtestRatio(method.Against), method.Against.Verdict,
			words.Fixed(group.Of[backtest.SVR].Against.Ratio, 3), method.Held))
	}
	t.table(rows)
}

func (t *backtestText) features(ranking backtest.Ranking) {
	if len(ranking.Features) == 0 {
		return
	}
	t.say(ranking.Finding())
	rows := []string{"What explains effort\tAlone\tBeyond size\tRank in the paper"}
	for i, feature := range ranking.Features {
		beyond := words.Percent(feature.BeyondSize)
		if !ranking.Sized || i == 0 {
			beyond = "–"
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%d", feature.Name, words.Percent(feature.Alone), beyond,
			feature.PaperRank))
	}
	t.table(rows)
}
