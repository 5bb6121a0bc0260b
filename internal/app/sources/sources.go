// Package sources brings history in from files, and writes it out.
package sources

import (
	"context"
	"io"
	"slices"
	"time"

	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/sheet"
	"precedent/internal/source"
	"precedent/internal/store"
)

// Sources brings history in from files, and writes it out.
type Sources struct {
	store     *store.Store
	ledger    *ledger.Ledger
	snapshots *snapshot.Snapshots
	now       func() time.Time

	uploads uploads
	queue   queue
}

// New returns the sources of the history in a database. It refreshes the snapshots after each change.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *Sources {
	return &Sources{store: db, ledger: ledger.New(db, now), snapshots: snapshots, now: now, queue: newQueue()}
}

// MaxFileSize is the size of the largest file that is read, in bytes.
const MaxFileSize = sheet.MaxFileSize

// MaxJobs is how many jobs one import may add. More would not fit into the memory that the manual asks for.
const MaxJobs = 1_200_000

// Workweek says how long days and weeks of work are.
type Workweek = sheet.Workweek

var workweekSetting = store.Setting[sheet.Workweek]{
	Name: "workweek", Default: sheet.Workweek{HoursPerDay: 8, DaysPerWeek: 5},
}

// Workweek returns the length of the firm's working day and week.
func (s *Sources) Workweek(ctx context.Context) (sheet.Workweek, error) {
	return workweekSetting.Load(ctx, s.store)
}

// SetWorkweek changes what a day and a week mean in files imported, and hours typed, from now on.
func (s *Sources) SetWorkweek(ctx context.Context, week sheet.Workweek) error {
	if !(week.HoursPerDay >= 1 && week.HoursPerDay <= 16 && week.DaysPerWeek >= 1 && week.DaysPerWeek <= 7) {
		return fault.New(fault.Invalid, "A working day has 1 to 16 hours, and a week 1 to 7 days.")
	}
	return workweekSetting.Save(ctx, s.store, week)
}

// Overview is the imports that have not been undone, newest first, and where they came from.
type Overview struct {
	Imports []source.Import
	Sources []source.Source
	// Recount is what counting the outdated projects anew would do. It is nil if there are none.
	Recount *reconcile.Outcome
}

// Overview lists the imports and the sources.
func (s *Sources) Overview(ctx context.Context) (overview Overview, err error) {
	if overview.Imports, err = s.store.Imports(ctx); err != nil {
		return overview, err
	}
	if overview.Sources, err = s.store.Sources(ctx); err != nil {
		return overview, err
	}
	outdated, err := s.store.HasOutdated(ctx)
	if err != nil || !outdated {
		return overview, err
	}
	return overview, s.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
		overview.Recount, err = reconcile.Recount(ctx, stored)
		return err
	})
}

// Undo takes an import back. The history is then what the other imports add up to.
func (s *Sources) Undo(ctx context.Context, id source.ImportID) error {
	imports, err := s.store.Imports(ctx)
	if err != nil {
		return err
	}
	event := history.Event{Action: history.ImportUndone, Import: int64(id)}
	if i := slices.IndexFunc(imports, func(listed source.Import) bool { return listed.ID == id }); i >= 0 {
		event.Subject = imports[i].Name
	}
	return s.change(ctx, event, func(stored reconcile.History) (*reconcile.Outcome, error) {
		return reconcile.Undo(ctx, stored, id)
	})
}

// Recount counts the projects anew whose figures are those of an earlier release.
func (s *Sources) Recount(ctx context.Context) error {
	return s.change(ctx, history.Event{Action: history.Recounted},
		func(stored reconcile.History) (*reconcile.Outcome, error) {
			return reconcile.Recount(ctx, stored)
		})
}

// ForgetOverlap lets a source ask again whether a file replaces the rows that it overlaps.
func (s *Sources) ForgetOverlap(ctx context.Context, id source.ID) error {
	return s.store.ForgetOverlap(ctx, id)
}

// change returns once the estimates have learned of it.
func (s *Sources) change(ctx context.Context, event history.Event, plan ledger.Plan) error {
	if err := s.ledger.Change(ctx, event, plan); err != nil {
		return err
	}
	return s.learn(ctx)
}

// learn waits for the estimates to follow a change. What is stored can no longer be cancelled, only the wait.
func (s *Sources) learn(ctx context.Context) error {
	if err := s.snapshots.Refresh(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// Export writes the whole history, with the projects closed from offers, as CSV or as a workbook.
func (s *Sources) Export(ctx context.Context, out io.Writer, workbook bool) error {
	projects, _, err := s.store.History(ctx)
	if err != nil {
		return err
	}
	header, rows := importer.Export(projects)
	if workbook {
		return sheet.WriteXLSX(out, "History", header, rows)
	}
	return sheet.WriteCSV(out, header, rows)
}

// Seed stores projects as one import, and returns once the estimates have learned from them.
func (s *Sources) Seed(ctx context.Context, name string, projects []history.Project) error {
	if _, err := s.storeBatches(ctx, []importer.Batch{importer.BatchOf(name, projects)}, nil); err != nil {
		return err
	}
	return s.learn(ctx)
}
