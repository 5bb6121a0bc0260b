package source

import (
	"context"

	"precedent/internal/history"
)

// Sequences hold the last ID that was given to each kind of record. None is ever given twice.
type Sequences struct {
	Source  ID
	Series  SeriesID
	Import  ImportID
	File    FileID
	Row     RowID
	Project history.ProjectID
	Job     history.JobID
}

// Ledger is the part of the stored history that is small enough to be read for every change.
type Ledger struct {
	Last      Sequences
	Sources   []Source
	Series    []Series
	Files     []File // of the imports that have not been undone, oldest first
	Decisions *Decisions
	Totals    history.Totals
	// Outdated lists the projects whose figures an earlier release counted otherwise than this one would.
	Outdated []history.ProjectID
}

// Project says whose a project's ID is. It outlives the project's rows.
type Project struct {
	ID     history.ProjectID
	Source ID
	// A share of a tracker's project, such as an epic or a quarter, has that project's ID and a label.
	Whole history.ProjectID
	Label string
}

// JobKey holds the ID of a job that has no row: one that is put together from others, or whose import was undone.
type JobKey struct {
	Project history.ProjectID
	Name    string
	Job     history.JobID
}

// Heard is a project's row that was found by name. It may be from an import that was undone.
type Heard struct {
	ProjectRow
	Undone bool
}

// Search describes project rows. A row is found if it has any one of the values.
type Search struct {
	Names     []string // folded names or codes
	Customers []string // as history.CustomerKey gives them
	// Begun finds rows of Source only.
	Source ID
	Begun  []history.Date
}

// Reader reads the stored history as of one moment.
type Reader interface {
	Ledger(ctx context.Context) (*Ledger, error)
	// Projects returns these projects, and the shares of each.
	Projects(ctx context.Context, ids []history.ProjectID) ([]Project, error)
	// Rows returns the rows that count for these projects, and their keys.
	Rows(ctx context.Context, ids []history.ProjectID) (Rows, []JobKey, error)
	Counted(ctx context.Context, ids []history.ProjectID) ([]Counted, error)
	Keyed(ctx context.Context, keys []string) (map[string]history.ProjectID, error)
	Search(ctx context.Context, search Search) ([]Heard, error)

	// Booked lists the projects with time entries in a period: of a source or, for AllSources, of any.
	Booked(ctx context.Context, of ID, period Period) ([]history.ProjectID, error)
	WithToolIDs(ctx context.Context, ids []string) ([]history.ProjectID, error)
	Mentioning(ctx context.Context, tool string, tickets []string) ([]history.ProjectID, error)
	WithTitle(ctx context.Context, wanted func(title string) bool) ([]history.ProjectID, error)
	Holding(ctx context.Context, rows []RowID) ([]history.ProjectID, error)

	Replacements(ctx context.Context) ([]Replacement, error)
	// Replaced returns rows that no longer count.
	Replaced(ctx context.Context, rows []RowID) (Rows, error)
}

// Change is everything that one import, undo, merge or closing does to the stored history.
type Change struct {
	Event   history.Event
	Last    Sequences
	Sources []Source // new or changed
	Series  []Series
	Import  *Import // one that is stored already gives up its files for these
	Files   []File
	Undone  ImportID

	Projects     []Project
	JobKeys      []JobKey
	Mentions     []Mention
	Added        Rows
	Replacements []Replacement
	// Ended rows stop counting, and Revived ones count again. Dropped ones are deleted, since no import holds them.
	Ended, Revived, Dropped []RowID

	// Decisions stand in the place of those that the change began with.
	Before, Decisions *Decisions

	Counted   []Counted
	Removed   []history.ProjectID // projects that are no longer in the history
	Recounted bool                // no project is outdated any more
}
