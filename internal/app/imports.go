package app

import (
	"cmp"
	"context"
	"errors"

	"precedent/internal/auth"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/sheet"
	"precedent/internal/store"
)

// Imports brings history in from files, and writes it out.
type Imports struct {
	*core
}

var workweekSetting = store.Setting[sheet.Workweek]{Name: "workweek", Default: sheet.Workweek{HoursPerDay: 8, DaysPerWeek: 5}}

func (c *core) importedHistory(ctx context.Context) ([]history.Project, error) {
	return c.store.ImportedProjects(ctx)
}

// Workweek returns the length of the firm's working day and week.
func (s *Imports) Workweek(ctx context.Context) (sheet.Workweek, error) {
	return workweekSetting.Load(ctx, s.store)
}

// Seed stores projects as one import, and returns once the estimates have learned from them.
func (s *Imports) Seed(ctx context.Context, name string, projects []history.Project) error {
	batches := []importer.Batch{importer.BatchOf(projects, s.today())}
	listed := store.Import{Name: name, Person: cmp.Or(auth.ActorFrom(ctx).Name, "Precedent"), Made: s.now(), Totals: importer.TotalsOf(projects)}
	return s.revise(ctx, func(ledger *store.Ledger) error {
		_, err := s.store.AddImport(ctx, ledger.Revision, listed, batches, importer.Build(append(ledger.Batches, batches...)))
		return err
	})
}

// revise runs a change to the ledger, again if another got in first, and waits for the estimates to learn of it.
func (s *Imports) revise(ctx context.Context, change func(*store.Ledger) error) error {
	for {
		ledger, err := s.store.Ledger(ctx)
		if err == nil {
			err = change(ledger)
		}
		if err == nil {
			return s.app.Knowledge.Refresh(context.WithoutCancel(ctx)) // what is stored can no longer be cancelled
		}
		if !errors.Is(err, store.ErrOvertaken) {
			return err
		}
	}
}
