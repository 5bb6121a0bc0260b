package reconcile

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/source"
)

// Undo takes an import back. The history is then what the other imports add up to.
func Undo(ctx context.Context, stored History, id source.ImportID) (*Outcome, error) {
	p, err := newPlanner(ctx, stored)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(p.ledger.Files, func(file source.File) bool { return file.Import == id }) {
		return nil, fault.New(fault.NotFound, "There is no such import. It may have been undone already.")
	}
	p.change.Undone = id

	var orphans source.RowSet
	for i := range p.ledger.Files {
		if file := &p.ledger.Files[i]; file.Import == id {
			orphans.AddAll(&file.Rows)
		}
	}
	for _, file := range p.files() {
		orphans.RemoveAll(&file.Rows)
	}
	books := p.load(read(p, p.Holding, orphans.IDs()))
	p.revive(&orphans)
	p.drop(books, &orphans)

	p.decisions.Finishes = slices.DeleteFunc(p.decisions.Finishes, func(finish source.Finish) bool {
		if finish.Import == id {
			p.changed = append(p.changed, finish.Project)
		}
		return finish.Import == id
	})
	p.followNewestEntry()
	return p.conclude()
}

// drop deletes rows. A project that loses all of its headings keeps them out of sight, so that the same project
// gets its ID back if it is imported again. Which others are the same work is then found anew.
func (p *planner) drop(books []*book, rows *source.RowSet) {
	var kept source.RowSet
	mergedInto := map[history.ProjectID]bool{}
	for _, merge := range p.decisions.Merges {
		mergedInto[merge.Into] = true
	}
	for _, b := range books {
		p.keepKeys(b, rows)
		if slices.ContainsFunc(b.Projects, func(row source.ProjectRow) bool { return !rows.Has(row.ID) }) {
			continue
		}
		for _, row := range b.Projects {
			kept.Add(row.ID)
		}
		cause := p.decisions.Merges[b.id].Cause
		if (cause == source.SameName || cause == source.SameCustomer) && !mergedInto[b.id] {
			delete(p.decisions.Merges, b.id)
		}
	}
	p.end(books, rows)
	rows.RemoveAll(&kept)
	p.change.Dropped = rows.IDs()
}

// revive brings back the rows that the undone import replaced, unless a later one would have replaced them too.
func (p *planner) revive(orphans *source.RowSet) {
	all, err := p.Replacements(p.ctx)
	p.err = cmp.Or(p.err, err)
	byUndone, byOthers := map[source.RowID]source.Replacement{}, map[source.RowID]source.Replacement{}
	for _, r := range all {
		if r.Import == p.change.Undone {
			byUndone[r.Row] = r
		} else {
			byOthers[r.Row] = r
		}
	}
	later := slices.DeleteFunc(p.files(), func(file source.File) bool { return file.Import < p.change.Undone })
	var candidates []source.RowID
	for row, r := range byUndone {
		if _, stillReplaced := byOthers[row]; stillReplaced || orphans.Has(row) {
			continue
		}
		for byUndone[r.Successor].Row != 0 { // by another of its files
			r = byUndone[r.Successor]
		}
		holder := slices.IndexFunc(later, func(file source.File) bool {
			return r.Successor != 0 && file.Rows.Has(r.Successor)
		})
		switch next, replaced := byOthers[r.Successor]; {
		case holder >= 0:
			p.keepReplaced(later[holder].Import, row, r.Successor)
		case replaced:
			p.keepReplaced(next.Import, row, next.Successor)
		default:
			candidates = append(candidates, row)
		}
	}
	rows := read(p, p.Replaced, distinct(candidates))
	p.load(read(p, p.Holding, candidates))
	if p.err != nil {
		return
	}
	rows.Jobs = slices.DeleteFunc(rows.Jobs, func(row source.JobRow) bool {
		personal := row.Ticket == nil && !row.Estimated.Known && row.Person != ""
		return !row.Booked && row.Ticket == nil && p.coveredLater(later, row.ID, &line{
			project: row.Project, series: row.Series, day: row.Date, finished: row.Finished, person: p.fold(row.Person),
			personal: personal,
		})
	})
	rows.Entries = slices.DeleteFunc(rows.Entries, func(e source.Entry) bool {
		return p.coveredLater(later, e.ID, &line{
			project: e.Project, series: e.Series, day: e.Day, person: p.fold(e.Person), personal: true,
		})
	})
	p.restore(rows)
	for _, row := range rows.Projects {
		p.noteRevived(row.ID, row.Project)
	}
	for _, row := range rows.Jobs {
		p.noteRevived(row.ID, row.Project)
	}
	for _, row := range rows.Entries {
		p.noteRevived(row.ID, row.Project)
	}
}

func (p *planner) noteRevived(row source.RowID, project history.ProjectID) {
	p.edit(project)
	p.change.Revived = append(p.change.Revived, row)
}

func (p *planner) keepReplaced(by source.ImportID, row, successor source.RowID) {
	p.change.Replacements = append(p.change.Replacements,
		source.Replacement{Import: by, Row: row, Successor: successor})
}

// coveredLater reports whether one of the later files speaks for a row, and notes that it has replaced it.
func (p *planner) coveredLater(later []source.File, id source.RowID, row *line) bool {
	for i := range later {
		file := &later[i]
		namesProject := slices.ContainsFunc(p.books[row.project].Projects, func(h source.ProjectRow) bool {
			return file.Rows.Has(h.ID)
		})
		if namesProject && slices.Contains(file.Series, row.series) &&
			admits(&file.Coverage, row.day, row.finished, row.person, row.personal) {
			p.keepReplaced(file.Import, id, 0)
			return true
		}
	}
	return false
}
