package importer_test

import (
	"bytes"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/sheet"
)

var today = history.NewDate(2026, 1, 15).Time()

// readText reads a file with options written as "name value".
func readText(tb testing.TB, content string, options ...string) *importer.Reading {
	tb.Helper()
	file := importer.File{Name: "hours.csv", Content: sheet.ContentOf(content)}
	for _, option := range options {
		name, value, _ := strings.Cut(option, " ")
		if err := file.Options.Set(name, value); err != nil {
			tb.Fatal(err)
		}
	}
	reading, err := (&importer.Reader{}).Read(tb.Context(), file)
	if err != nil {
		tb.Fatal(err)
	}
	return reading
}

func batchOfText(tb testing.TB, content string, options ...string) importer.Batch {
	tb.Helper()
	reading := readText(tb, content, options...)
	if err := reading.Err(); err != nil {
		tb.Fatal(err)
	}
	return reading.Batch
}

func buildTexts(tb testing.TB, contents ...string) []history.Project {
	tb.Helper()
	var batches []importer.Batch
	for _, content := range contents {
		batches = append(batches, batchOfText(tb, content))
	}
	return build(tb, batches...)
}

func build(tb testing.TB, batches ...importer.Batch) []history.Project {
	tb.Helper()
	projects, err := reconcile.Projects(tb.Context(), today, batches...)
	if err != nil {
		tb.Fatal(err)
	}
	return projects
}

func exportText(tb testing.TB, projects []history.Project) string {
	tb.Helper()
	var out bytes.Buffer
	header, rows := importer.Export(projects)
	if err := sheet.WriteCSV(&out, header, rows); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}
