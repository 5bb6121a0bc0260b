package reconcile

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/consolidate"
	"precedent/internal/history"
	"precedent/internal/source"
)

// Outcome is a change, with what it does to the history's projects and jobs.
type Outcome struct {
	Change *source.Change
	// Projects are those that the change bears on, as they will be. Most may stay as they are.
	Projects      []consolidate.Project
	Before, After history.Totals // of the whole history
	NewJobs       int
	ChangedJobs   int
	// Recounted is how many projects an earlier release had counted otherwise.
	Recounted int
	// Corrections are the projects whose actual hours that changes.
	Corrections []Correction
}

// Correction is a project's actual hours before and after it is counted anew.
type Correction struct {
	Name, Customer string
	Before, After  float64
}

// Recount counts some projects anew from their rows, and all that are outdated.
func Recount(ctx context.Context, stored History, ids ...history.ProjectID) (*Outcome, error) {
	p, err := newPlanner(ctx, stored)
	if err != nil {
		return nil, err
	}
	p.changed = slices.Concat(ids, p.ledger.Outdated)
	return p.conclude()
}

// conclude counts the changed projects again, and those that are tied to them.
func (p *planner) conclude() (*Outcome, error) {
	ids := p.tiedTo(p.changed)
	outcome := &Outcome{Change: p.change, Before: p.ledger.Totals, After: p.ledger.Totals}
	isOutdated := func(id history.ProjectID) bool {
		_, found := slices.BinarySearch(ids, id)
		return found
	}
	if slices.ContainsFunc(p.ledger.Outdated, isOutdated) { // hours may have moved between any of them
		ids = p.tiedTo(append(ids, p.ledger.Outdated...))
		p.change.Recounted = true
	}
	in := &consolidate.Input{
		Sources: p.sources, Rows: p.takeRows(p.load(ids)), Decisions: p.decisions,
		JobName:     p.Rules.Services.Namer(),
		NewestEntry: p.newestEntry(), IDs: p, Detailed: p.detailed,
	}
	if p.stopped() {
		return nil, p.err
	}
	p.keepAdded(in.Rows)
	var err error
	if outcome.Projects, err = consolidate.Count(p.ctx, in); err != nil {
		return nil, err
	}

	stored := read(p, p.Counted, slices.DeleteFunc(ids, func(id history.ProjectID) bool {
		return p.books[id] != nil && p.books[id].isNew && id > p.ledger.Last.Project
	}))
	before := make(map[history.ProjectID]*source.Counted, len(stored))
	for i := range stored {
		before[stored[i].ID] = &stored[i]
	}
	if p.stopped() {
		return nil, p.err
	}
	p.giveKeys(outcome.Projects, before)
	outcome.compare(stored, before, p.ledger.Outdated)
	return outcome, p.err
}

// tiedTo returns projects with all that must be counted together with them, in order: their shares,
// the projects that they are merged with or take hours from, and those that name one of their tickets.
func (p *planner) tiedTo(seeds []history.ProjectID) []history.ProjectID {
	merged := map[history.ProjectID][]history.ProjectID{}
	for _, merges := range []source.Merges{p.ledger.Decisions.Merges, p.decisions.Merges} {
		for id, merge := range merges {
			merged[id], merged[merge.Into] = append(merged[id], merge.Into), append(merged[merge.Into], id)
		}
	}
	for _, claim := range p.decisions.Claims {
		merged[claim.By] = append(merged[claim.By], claim.Project)
		merged[claim.Project] = append(merged[claim.Project], claim.By)
	}
	var all []history.ProjectID
	seen, opened := map[history.ProjectID]bool{}, map[*book]bool{}
	mentions := slices.Clone(p.unlinked)
	for pending := slices.Clone(seeds); len(pending) > 0 && p.err == nil; mentions = mentions[:0] {
		var round []history.ProjectID
		for _, id := range pending {
			if !seen[id] {
				seen[id], round = true, append(round, id)
			}
		}
		all, pending = append(all, round...), nil
		for _, id := range round {
			pending = append(pending, merged[id]...)
		}
		for _, b := range p.load(round) {
			if opened[b] {
				continue
			}
			opened[b], pending = true, append(pending, b.id)
			for _, share := range b.shares {
				pending = append(pending, share)
			}
			for i := range b.Jobs {
				mentions = append(mentions, b.Jobs[i].Mentions(p.sources[b.source].Tool)...)
			}
		}
		pending = append(pending, p.mentioning(mentions)...)
	}
	return distinct(all)
}

// mentioning returns the stored projects that name any of the same tickets.
func (p *planner) mentioning(mentions []source.Mention) (ids []history.ProjectID) {
	byTool := map[string][]string{}
	for _, mention := range mentions {
		byTool[mention.Tool] = append(byTool[mention.Tool], mention.Ticket)
	}
	for tool, tickets := range byTool {
		if len(p.sourcesOf(tool)) > 0 && p.ledger.Last.Row > 0 {
			ids = append(ids, p.note(p.Mentioning(p.ctx, tool, distinct(tickets)))...)
		}
	}
	return ids
}

// takeRows empties the books into one list of each kind.
func (p *planner) takeRows(books []*book) source.Rows {
	rows := source.Rows{
		Projects: gather(books, func(b *book) []source.ProjectRow { return b.Projects }, projectRowID),
		Jobs:     gather(books, func(b *book) []source.JobRow { return b.Jobs }, jobRowID),
		Entries:  gather(books, func(b *book) []source.Entry { return b.Entries }, entryID),
	}
	for _, b := range books {
		b.Rows = source.Rows{}
	}
	return rows
}

func projectRowID(row *source.ProjectRow) source.RowID { return row.ID }
func jobRowID(row *source.JobRow) source.RowID         { return row.ID }
func entryID(row *source.Entry) source.RowID           { return row.ID }

// gather returns the books' rows of one kind in the order of their IDs.
func gather[T any](books []*book, rowsOf func(*book) []T, idOf func(*T) source.RowID) []T {
	var order []*T // rows are large, so they are sorted by pointer and copied once
	for _, b := range books {
		for rows, i := rowsOf(b), 0; i < len(rows); i++ {
			order = append(order, &rows[i])
		}
	}
	slices.SortFunc(order, func(a, b *T) int { return cmp.Compare(idOf(a), idOf(b)) })
	all := make([]T, len(order))
	for i, row := range order {
		all[i] = *row
	}
	return all
}

// after returns the sorted rows whose IDs are above one.
func after[T any](rows []T, idOf func(*T) source.RowID, last source.RowID) []T {
	first, _ := slices.BinarySearchFunc(rows, last+1, func(row T, id source.RowID) int {
		return cmp.Compare(idOf(&row), id)
	})
	return rows[first:]
}

// keepAdded notes the rows that this change has added, and the tickets that they name.
func (p *planner) keepAdded(rows source.Rows) {
	last := p.ledger.Last.Row
	p.change.Added = source.Rows{
		Projects: after(rows.Projects, projectRowID, last),
		Jobs:     after(rows.Jobs, jobRowID, last),
		Entries:  after(rows.Entries, entryID, last),
	}
	for i := range p.change.Added.Jobs {
		row := &p.change.Added.Jobs[i]
		p.change.Mentions = append(p.change.Mentions, row.Mentions(p.sources[p.books[row.Project].source].Tool)...)
	}
}

// files returns the files that count after the change, oldest first.
func (p *planner) files() []source.File {
	ends := func(file source.File) bool {
		return file.Import == p.change.Undone || p.change.Import != nil && file.Import == p.change.Import.ID
	}
	return append(slices.DeleteFunc(slices.Clone(p.ledger.Files), ends), p.change.Files...)
}

func (p *planner) newestEntry() history.Date { return newestEntryOf(p.files()) }

func newestEntryOf(files []source.File) (day history.Date) {
	for i := range files {
		day = max(day, files[i].NewestEntry)
	}
	return day
}

// followNewestEntry marks the projects that begin or cease to count as running, now that the newest entry is another.
func (p *planner) followNewestEntry() {
	was, is := newestEntryOf(p.ledger.Files), p.newestEntry()
	if was != is && !was.IsZero() {
		edge := source.Period{
			First: min(was, is) - consolidate.RunningDays, Last: max(was, is) - consolidate.RunningDays,
		}
		p.changed = append(p.changed, p.note(p.Booked(p.ctx, source.AllSources, edge))...)
	}
}

// compare puts the projects that differ from the stored ones into the change.
func (o *Outcome) compare(
	stored []source.Counted, before map[history.ProjectID]*source.Counted, outdated []history.ProjectID,
) {
	knownJobs := map[history.JobID]*history.Job{}
	for i := range stored {
		for j := range stored[i].Jobs {
			knownJobs[stored[i].Jobs[j].ID] = &stored[i].Jobs[j]
		}
	}
	for _, id := range outdated {
		if before[id] != nil {
			o.Recounted++
		}
	}
	for i := range o.Projects {
		project := &o.Projects[i].Counted
		old := before[project.ID]
		if delete(before, project.ID); old != nil && old.Equal(project) {
			continue
		}
		if old != nil {
			o.After.Add(&old.Project, -1)
		}
		o.After.Add(&project.Project, 1)
		o.correct(old, project)
		o.Change.Counted = append(o.Change.Counted, *project)
		for _, job := range project.Jobs {
			if known := knownJobs[job.ID]; known == nil {
				o.NewJobs++
			} else if *known != job {
				o.ChangedJobs++
			}
		}
	}
	for i := range stored {
		if before[stored[i].ID] != nil {
			o.After.Add(&stored[i].Project, -1)
			o.correct(&stored[i], nil)
			o.Change.Removed = append(o.Change.Removed, stored[i].ID)
		}
	}
}

// correct notes a change of a project's hours, if outdated projects are being counted anew. Either may be nil.
func (o *Outcome) correct(was, now *source.Counted) {
	if !o.Change.Recounted {
		return
	}
	actual := func(project *source.Counted) (hours history.Hours) {
		if project != nil {
			_, hours = project.Totals()
		}
		return hours
	}
	if named := cmp.Or(now, was); !sameHours(actual(was), actual(now)) {
		o.Corrections = append(o.Corrections,
			Correction{named.Name(), named.Customer, actual(was).Value, actual(now).Value})
	}
}
