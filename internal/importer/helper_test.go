package importer

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/sheet"
)

var today = history.NewDate(2026, 1, 15)

// readText reads a file with options written as "name value".
func readText(tb testing.TB, content string, options ...string) *Reading {
	tb.Helper()
	file := File{Name: "hours.csv", Content: []byte(content)}
	for _, option := range options {
		name, value, _ := strings.Cut(option, " ")
		if err := file.Options.Set(name, value); err != nil {
			tb.Fatal(err)
		}
	}
	reading, err := (&Reader{Today: today}).Read(tb.Context(), file)
	if err != nil {
		tb.Fatal(err)
	}
	return reading
}

func batchOfText(tb testing.TB, content string, options ...string) Batch {
	tb.Helper()
	reading := readText(tb, content, options...)
	if err := reading.Err(); err != nil {
		tb.Fatal(err)
	}
	return reading.Batch
}

func buildTexts(tb testing.TB, contents ...string) []history.Project {
	tb.Helper()
	var batches []Batch
	for _, content := range contents {
		batches = append(batches, batchOfText(tb, content))
	}
	return Build(batches)
}

// outline writes projects as "key: title estimated/actual, …; key: …", with a * after a running job.
func outline(projects []history.Project) string {
	figure := func(hours history.Hours) string {
		if !hours.Known {
			return "-"
		}
		return fmt.Sprintf("%.6g", hours.Value)
	}
	var lines []string
	for _, p := range projects {
		var jobs []string
		for _, job := range p.Jobs {
			text := fmt.Sprintf("%s %s/%s", job.Title, figure(job.Estimated), figure(job.Actual))
			if job.Finished.IsZero() {
				text += "*"
			}
			jobs = append(jobs, text)
		}
		lines = append(lines, p.Key+": "+strings.Join(jobs, ", "))
	}
	return strings.Join(lines, "; ")
}

func exportText(tb testing.TB, projects []history.Project) string {
	tb.Helper()
	var out bytes.Buffer
	header, rows := Export(projects)
	if err := sheet.WriteCSV(&out, header, rows); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}
