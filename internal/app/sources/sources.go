// Package sources brings history in from files, and writes it out.
package sources

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"precedent/internal/app/snapshot"
	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/internal/store"
)

// Sources brings history in from files, and writes it out.
type Sources struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	now       func() time.Time

	uploads uploads
}

// New returns the sources of the history in a database. It refreshes the snapshots after each change.
func New(db *store.Store, snapshots *snapshot.Snapshots, now func() time.Time) *Sources {
	return &Sources{store: db, snapshots: snapshots, now: now}
}

func (s *Sources) today() history.Date { return history.DateOf(s.now()) }

// MaxFileSize is the size of the largest file that is read, in bytes.
const MaxFileSize = sheet.MaxFileSize

// Workweek says how long days and weeks of work are.
type Workweek = sheet.Workweek

var workweekSetting = store.Setting[sheet.Workweek]{Name: "workweek", Default: sheet.Workweek{HoursPerDay: 8, DaysPerWeek: 5}}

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

// ImportRecord is one import, as it is listed.
type ImportRecord = store.Import

// List returns the imports that have not been undone, newest first.
func (s *Sources) List(ctx context.Context) ([]ImportRecord, error) { return s.store.Imports(ctx) }

// Undo removes an import whole. The history is then what the other imports add up to.
func (s *Sources) Undo(ctx context.Context, id int64) error {
	return s.revise(ctx, func(ledger *store.Ledger) error {
		if !slices.Contains(ledger.Imports, id) {
			return fault.New(fault.NotFound, "There is no such import. It may have been undone already.")
		}
		var kept []importer.Batch
		for i, batch := range ledger.Batches {
			if ledger.Imports[i] != id {
				kept = append(kept, batch)
			}
		}
		return s.store.RemoveImport(ctx, ledger.Revision, id, importer.Build(kept))
	})
}

// Export writes the whole history, with the projects closed from offers, as CSV or as a workbook.
func (s *Sources) Export(ctx context.Context, out io.Writer, workbook bool) error {
	projects, err := s.snapshots.StoredProjects(ctx)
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
	batches := []importer.Batch{importer.BatchOf(projects, s.today())}
	listed := store.Import{Name: name, Person: cmp.Or(auth.ActorFrom(ctx).Name, "Precedent"), Made: s.now(), Totals: importer.TotalsOf(projects)}
	return s.revise(ctx, func(ledger *store.Ledger) error {
		_, err := s.store.AddImport(ctx, ledger.Revision, listed, batches, importer.Build(append(ledger.Batches, batches...)))
		return err
	})
}

// revise runs a change to the ledger, again if another got in first, and waits for the estimates to learn of it.
func (s *Sources) revise(ctx context.Context, change func(*store.Ledger) error) error {
	for {
		ledger, err := s.store.Ledger(ctx)
		if err == nil {
			err = change(ledger)
		}
		if err == nil {
			return s.snapshots.Refresh(context.WithoutCancel(ctx)) // what is stored can no longer be cancelled
		}
		if !errors.Is(err, store.ErrOvertaken) {
			return err
		}
	}
}
