// Package upgrade converts the history of format 1, which was kept in gob blobs, into rows.
//
// It imports the old imports again, gives the projects and jobs the IDs that links know them by, and
// closes the closed offers again. Wherever that adds up to something else than format 1 showed, the
// old figures are kept and marked as outdated, so that nothing changes unannounced.
package upgrade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/importer"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
)

// Format1 converts a database's history, unless that has been done.
func Format1(ctx context.Context, db *store.Store) error {
	return db.ConvertFormat1(ctx, func(old store.Format1) error {
		if err := convert(ctx, old); err != nil {
			return fmt.Errorf("convert the history to the new format: %w", err)
		}
		return nil
	})
}

func convert(ctx context.Context, old store.Format1) error {
	if err := old.GatherCustomers(ctx); err != nil {
		return err
	}
	if err := importAgain(ctx, old); err != nil {
		return err
	}
	bundle, err := old.HistoryBundle(ctx)
	if err != nil {
		return err
	}
	imported, err := decodeProjects(bundle)
	if err != nil {
		return err
	}
	offers, err := old.WorkedOffers(ctx)
	if err != nil {
		return err
	}
	counted, _, err := old.History(ctx)
	if err != nil {
		return err
	}
	twins := findTwins(imported, counted)
	projects, jobs := renumbering(twins, offers)
	if err := old.Renumber(ctx, projects, jobs); err != nil {
		return err
	}
	if err := convertOffers(ctx, old, offers); err != nil {
		return err
	}
	return keepFigures(ctx, old, withClosed(imported, offers))
}

func importAgain(ctx context.Context, old store.Format1) error {
	pending, err := old.PendingImports(ctx)
	for i := 0; i < len(pending) && err == nil; i++ {
		var bundle []byte
		var request reconcile.Request
		if bundle, err = old.ImportBundle(ctx, pending[i].ID); err == nil {
			request, err = decodeImport(bundle, pending[i])
		}
		if err == nil {
			err = old.ChangeHistory(ctx, func(r source.Reader, rules curation.Rules) (*source.Change, error) {
				return replay(ctx, reconcile.History{Reader: r, Rules: rules}, request)
			})
		}
	}
	return err
}

// replay leaves the import's questions unanswered, and so keeps all hours that may be further work.
func replay(ctx context.Context, stored reconcile.History, request reconcile.Request) (*source.Change, error) {
	declared := request.Finish
	request.Finish = nil
	imported, err := reconcile.Import(ctx, stored, request)
	if err != nil {
		return nil, err
	}
	for _, project := range imported.Running {
		if slices.Contains(declared, project.Key) || slices.Contains(declared, project.Name) {
			request.Finish = append(request.Finish, project.Key)
		}
	}
	if len(request.Finish) > 0 {
		if imported, err = reconcile.Import(ctx, stored, request); err != nil {
			return nil, err
		}
	}
	imported.Change.Import = &request.Record
	return imported.Change, nil
}

func decodeImport(bundle []byte, record source.Import) (reconcile.Request, error) {
	request := reconcile.Request{Record: record}
	batches, err := decodeAll[batch](bundle)
	names := strings.Split(record.Name, ", ")
	for i := range batches {
		// Any second reading of a file took the place of the first.
		converted := importer.Batch{Name: record.Name, Digest: batches[i].Digest, Reading: fmt.Sprint(record.ID)}
		if len(names) == len(batches) {
			converted.Name = names[i]
		}
		for j := range batches[i].Parts {
			converted.Parts = append(converted.Parts, batches[i].Parts[j].converted())
		}
		request.Batches = append(request.Batches, converted)
		request.Finish = append(request.Finish, batches[i].Finish...)
	}
	return request, err
}

// keepFigures makes the history what format 1 showed, and ends the conversion.
func keepFigures(ctx context.Context, old store.Format1, shown []history.Project) error {
	counted, aliases, err := old.History(ctx)
	if err != nil {
		return err
	}
	byID := make(map[history.ProjectID]*history.Project, len(counted))
	for i := range counted {
		byID[counted[i].ID] = &counted[i]
	}
	var kept []source.Counted
	var keptIDs, outdated, hidden []history.ProjectID
	for _, was := range shown {
		now := byID[was.ID]
		if delete(byID, was.ID); now != nil && sameProject(was, *now) {
			continue
		}
		kept, keptIDs = append(kept, source.Counted{Project: was}), append(keptIDs, was.ID)
		if now == nil || !sameHours(&was, now, aliases) {
			outdated = append(outdated, was.ID)
		}
	}
	for id := range byID {
		hidden = append(hidden, id)
	}
	return old.Finish(ctx, append(outdated, hidden...),
		func(r source.Reader, _ curation.Rules) (*source.Change, error) {
			ledger, err := r.Ledger(ctx)
			if err != nil {
				return nil, err
			}
			accounts, err := r.Counted(ctx, keptIDs)
			reports := map[history.ProjectID][]source.Report{}
			for _, account := range accounts {
				reports[account.ID] = account.Reports
			}
			for i := range kept {
				kept[i].Reports = reports[kept[i].ID]
			}
			return &source.Change{Last: ledger.Last, Counted: kept, Removed: hidden}, err
		})
}
