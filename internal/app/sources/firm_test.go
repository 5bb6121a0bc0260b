package sources

import (
	"errors"
	"strings"
	"testing"

	"precedent/internal/history"
	"precedent/internal/history/historytest"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/sheet"
)

// The headers of the files in these tests.
const (
	workbook  = "Project,Customer,Date,Job,Planned,Actual\n"
	quotes    = "Project,Customer,Date,Job,Planned\n"
	timesheet = "Date,Project,Job,Hours\n"
	toggl     = "User,Client,Project,Task,Description,Start date,Start time,Duration\n"
	harvest   = "Date,Client,Project,Task,Notes,Hours,Hours Rounded,First Name,Last Name\n"
	jira      = "Summary,Issue key,Issue Type,Parent,Fix versions,Created,Resolved,Original estimate,Time Spent\n"
	tempo     = "Issue Key,Issue summary,Hours,Work date,Full name\n"
	redmine   = "#,Project,Tracker,Status,Subject,Estimated time,Spent time,Created\n"
	keyed     = "project,title,customer,date,finished,job,estimated_hours,actual_hours\n"
)

// firm is a history in a real database.
type firm struct {
	*Sources
	tb testing.TB
}

func newFirm(tb testing.TB) firm { return firm{openForImports(tb, tb.TempDir()), tb} }

// file is a file's content. It may begin with its name and with options, each ended by a |.
func file(text string) importer.File {
	f := importer.File{Name: "hours.csv"}
	for {
		setting, rest, found := strings.Cut(text, "|")
		if !found {
			f.Content = sheet.ContentOf(text)
			return f
		}
		if option, value, isOption := strings.Cut(setting, "="); !isOption {
			f.Name = setting
		} else if err := f.Options.Set(option, value); err != nil {
			panic(err)
		}
		text = rest
	}
}

func (f firm) try(texts ...string) (*ImportResult, error) {
	var files []importer.File
	for _, text := range texts {
		files = append(files, file(text))
	}
	return f.Import(f.tb.Context(), files, nil, nil)
}

// imports imports files together.
func (f firm) imports(texts ...string) *ImportResult {
	f.tb.Helper()
	result, err := f.try(texts...)
	if err != nil {
		f.tb.Fatal(err)
	}
	return result
}

// asks imports files that must raise a question, and returns the option of its first answer.
func (f firm) asks(texts ...string) string {
	f.tb.Helper()
	before := f.outline()
	_, err := f.try(texts...)
	unanswered, ok := errors.AsType[*reconcile.Unanswered](err)
	if !ok || f.outline() != before {
		f.tb.Fatalf("got %v and %s, want a question and no change", err, f.outline())
	}
	return unanswered.Question.Choices[0].Option
}

func (f firm) undo(result *ImportResult) {
	f.tb.Helper()
	if err := f.Undo(f.tb.Context(), result.ID); err != nil {
		f.tb.Fatal(err)
	}
}

func (f firm) projects() []history.Project { return storedProjects(f.tb, f.Sources) }

func (f firm) outline() string { return historytest.Outline(f.projects()) }

func (f firm) wants(step, outline string) {
	f.tb.Helper()
	if got := f.outline(); got != outline {
		f.tb.Errorf("%s:\ngot  %s\nwant %s", step, got, outline)
	}
}
