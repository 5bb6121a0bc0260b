// Package reconcile works out what an import, an undo, a merge or a closed offer does to the stored history.
// It reads only the projects that are affected, and returns the change without storing it.
package reconcile

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/source"
)

// History is the stored history under the firm's rules.
type History struct {
	source.Reader
	Rules curation.Rules
}

// planner collects one change. The first failure to read stands, and later reads give nothing.
type planner struct {
	History
	ctx       context.Context
	err       error
	ledger    *source.Ledger
	change    *source.Change
	decisions *source.Decisions

	sources   map[source.ID]source.Source
	series    []source.Series
	books     map[history.ProjectID]*book
	changed   []history.ProjectID // to be counted again; may repeat
	detailed  bool                // see Details
	directory *directory
	profiles  map[*book]*profile
	merged    map[history.ProjectID]bool // see isMerged
	// unlinked holds the tickets that rows named which no longer count, since their other projects are affected.
	unlinked []source.Mention

	fold, customerKey func(string) string
}

// book is the rows that count for one source's project, with the change made so far.
type book struct {
	source.Rows
	id     history.ProjectID
	source source.ID
	keys   map[string]history.JobID
	shares map[string]history.ProjectID
	isNew  bool // it had no rows before this change
	edited bool
}

func newPlanner(ctx context.Context, stored History) (*planner, error) {
	ledger, err := stored.Ledger(ctx)
	if err != nil {
		return nil, err
	}
	p := &planner{
		History: stored, ctx: ctx, ledger: ledger, decisions: ledger.Decisions.Clone(),
		sources: map[source.ID]source.Source{}, series: slices.Clone(ledger.Series),
		books: map[history.ProjectID]*book{},
		fold:  history.Memo(history.Fold),
	}
	p.change = &source.Change{Last: ledger.Last, Before: ledger.Decisions, Decisions: p.decisions}
	p.customerKey = history.Memo(func(name string) string { return history.CustomerKey(p.Rules.Customers.Name(name)) })
	p.directory = newDirectory(p)
	for _, s := range ledger.Sources {
		p.sources[s.ID] = s
	}
	return p, nil
}

// stopped reports whether a query has failed or the context has ended. What is planned from then on is thrown away.
func (p *planner) stopped() bool {
	p.err = cmp.Or(p.err, p.ctx.Err())
	return p.err != nil
}

// read runs a query for some values, unless there are none or an earlier one has failed.
func read[V, T any](p *planner, query func(context.Context, []V) (T, error), values []V) (result T) {
	if !p.stopped() && len(values) > 0 {
		result, p.err = query(p.ctx, values)
	}
	return result
}

// note keeps the first failure of a query.
func (p *planner) note(ids []history.ProjectID, err error) []history.ProjectID {
	p.err = cmp.Or(p.err, err)
	return ids
}

func next[T ~int64](last *T) T {
	*last++
	return *last
}

func distinct[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}

// load returns the books of some projects. A share has its whole's, and an unknown project has none.
func (p *planner) load(ids []history.ProjectID) []*book {
	isLoaded := func(id history.ProjectID) bool { return p.books[id] != nil }
	for lacking := slices.DeleteFunc(slices.Clone(ids), isLoaded); len(lacking) > 0; {
		lacking = p.loadWholes(distinct(lacking))
	}
	books := make([]*book, 0, len(ids))
	seen := make(map[*book]bool, len(ids))
	for _, id := range ids {
		if b := p.books[id]; b != nil && !seen[b] {
			books, seen[b] = append(books, b), true
		}
	}
	return books
}

// loadWholes reads the books of those projects that are no shares, and returns the wholes of the others.
func (p *planner) loadWholes(ids []history.ProjectID) (wholes []history.ProjectID) {
	projects := read(p, p.Projects, ids)
	var loaded []history.ProjectID
	for _, project := range projects {
		if project.Whole == 0 {
			p.books[project.ID], loaded = &book{id: project.ID, source: project.Source}, append(loaded, project.ID)
		}
	}
	for _, share := range projects {
		switch whole := p.books[share.Whole]; {
		case whole != nil:
			put(&whole.shares, share.Label, share.ID)
			p.books[share.ID] = whole
		case share.Whole != 0:
			wholes = append(wholes, share.Whole)
		}
	}
	if p.err != nil || len(loaded) == 0 {
		return wholes
	}
	rows, keys, err := p.Rows(p.ctx, loaded)
	p.err = err
	p.restore(rows)
	for _, key := range keys {
		put(&p.books[key.Project].keys, key.Name, key.Job)
	}
	return wholes
}

// restore puts stored rows into their books.
func (p *planner) restore(rows source.Rows) {
	for _, row := range rows.Projects {
		p.books[row.Project].Projects = append(p.books[row.Project].Projects, row)
	}
	for _, row := range rows.Jobs {
		p.books[row.Project].Jobs = append(p.books[row.Project].Jobs, row)
	}
	for _, row := range rows.Entries {
		p.books[row.Project].Entries = append(p.books[row.Project].Entries, row)
	}
}

// put sets a key in a map that may be nil.
func put[M ~map[K]V, K comparable, V any](into *M, key K, value V) {
	if *into == nil {
		*into = M{}
	}
	(*into)[key] = value
}

// edit returns a book that is about to change.
func (p *planner) edit(id history.ProjectID) *book {
	b := p.books[id]
	if !b.edited {
		b.edited, p.changed = true, append(p.changed, id)
	}
	return b
}

func (p *planner) addProject(id history.ProjectID, of source.ID) {
	p.books[id] = &book{id: id, source: of, isNew: true}
	p.change.Projects = append(p.change.Projects, source.Project{ID: id, Source: of})
}

// heading returns what a book's rows say about its project.
func (b *book) heading() (heading source.Heading, grouping source.Grouping) {
	for i := range b.Projects {
		heading, grouping = b.Projects[i].Over(heading), b.Projects[i].Grouping.Or(grouping)
	}
	return heading, grouping
}

// end takes rows out of the history.
func (p *planner) end(books []*book, rows *source.RowSet) {
	for _, b := range books {
		ends := func(id source.RowID) bool {
			if !rows.Has(id) {
				return false
			}
			if p.edit(b.id); id <= p.ledger.Last.Row {
				p.change.Ended = append(p.change.Ended, id)
			}
			return true
		}
		b.Projects = slices.DeleteFunc(b.Projects, func(row source.ProjectRow) bool { return ends(row.ID) })
		b.Entries = slices.DeleteFunc(b.Entries, func(row source.Entry) bool { return ends(row.ID) })
		b.Jobs = slices.DeleteFunc(b.Jobs, func(row source.JobRow) bool {
			if rows.Has(row.ID) {
				p.unlinked = append(p.unlinked, row.Mentions(p.sources[b.source].Tool)...)
			}
			return ends(row.ID)
		})
	}
}

func (p *planner) saveSource(s source.Source) source.Source {
	if s.ID == 0 {
		s.ID = next(&p.change.Last.Source)
	}
	p.sources[s.ID], p.change.Sources = s, append(p.change.Sources, s)
	return s
}

// sourcesOf returns the installations of a tool, the newest first.
func (p *planner) sourcesOf(tool string) (found []source.Source) {
	for _, s := range p.sources {
		if s.Tool == tool {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b source.Source) int { return cmp.Compare(b.ID, a.ID) })
	return found
}
