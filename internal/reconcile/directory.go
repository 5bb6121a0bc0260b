package reconcile

import (
	"slices"
	"strings"

	"precedent/internal/history"
	"precedent/internal/source"
)

// mostCompared bounds the namesakes that a heading is compared with. Others are told apart by their codes.
const mostCompared = 100

// directory finds projects by what their sources call them. It holds the rows that have been searched for.
type directory struct {
	*planner
	heard      map[source.RowID]bool
	byName     map[sourceName][]*source.Heard
	byCustomer map[string][]*source.Heard
	// customers holds each project's newest customer, since an earlier row may lack it.
	customers map[history.ProjectID]string
	sourceOf  map[history.ProjectID]source.ID
	// pending books have new rows. They are added at the next search, so a single large file never pays for that.
	pending []*book
}

// sourceName is a folded name or code in one source, under one customer or, with anyCustomer, under all.
type sourceName struct {
	source         source.ID
	name, customer string
}

const anyCustomer = "\x00"

func newDirectory(p *planner) *directory {
	return &directory{
		planner: p, heard: map[source.RowID]bool{}, byName: map[sourceName][]*source.Heard{},
		byCustomer: map[string][]*source.Heard{}, customers: map[history.ProjectID]string{},
		sourceOf: map[history.ProjectID]source.ID{},
	}
}

// search reads stored rows into the directory, and returns them.
func (d *directory) search(search source.Search) []source.Heard {
	var found []source.Heard
	if d.err == nil && d.ledger.Last.Row > 0 {
		found, d.err = d.Search(d.ctx, search)
	}
	for i := range found {
		d.add(&found[i])
	}
	for _, b := range d.pending {
		for _, row := range b.Projects {
			d.add(&source.Heard{ProjectRow: row})
		}
	}
	d.pending = nil
	return found
}

func (d *directory) add(row *source.Heard) {
	if d.heard[row.ID] {
		return
	}
	if d.heard[row.ID] = true; !row.Undone {
		d.sourceOf[row.Project] = row.Source
	}
	customer := d.customerKey(row.Customer)
	for _, name := range d.namesOf(&row.Heading) {
		for _, key := range []sourceName{{row.Source, name, customer}, {row.Source, name, anyCustomer}} {
			d.byName[key] = append(d.byName[key], row)
		}
	}
	if customer != "" && !row.Undone {
		d.customers[row.Project], d.byCustomer[customer] = row.Customer, append(d.byCustomer[customer], row)
	}
}

// namesOf returns a heading's code and name, folded, the code first.
func (d *directory) namesOf(h *source.Heading) []string {
	names := slices.Compact([]string{d.fold(h.Code), d.fold(h.Name)})
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// named returns the newest rows of a source with a name, whose customer does not rule out the heading's.
func (d *directory) named(of source.ID, name string, h *source.Heading) []*source.Heard {
	if h.Customer == "" {
		return newest(d.byName[sourceName{of, name, anyCustomer}])
	}
	return slices.Concat(newest(d.byName[sourceName{of, name, d.customerKey(h.Customer)}]),
		newest(d.byName[sourceName{of, name, ""}]))
}

func newest(rows []*source.Heard) []*source.Heard { return rows[max(0, len(rows)-mostCompared):] }

// find returns the project of a source that a heading means, or 0. One whose import was undone
// is found by the very same heading only, so that no other project inherits its links.
func (d *directory) find(of source.Source, h *source.Heading, codeSuffices bool) history.ProjectID {
	var undone history.ProjectID
	for _, name := range d.namesOf(h) {
		var fitting []*source.Heard
		for _, row := range slices.Backward(d.named(of.ID, name, h)) {
			switch same := d.sameHeading(&row.Heading, h); {
			case of.Keyed && row.Code != h.Code:
			case same && !row.Undone:
				return row.Project
			case same:
				undone = max(undone, row.Project)
			case row.Undone, !d.fits(row, h):
			case !slices.ContainsFunc(fitting, func(other *source.Heard) bool { return other.Project == row.Project }):
				fitting = append(fitting, row)
			}
		}
		// One code may serve several of a customer's projects, so it joins only where the names agree or one is
		// missing.
		if len(fitting) == 1 && (codeSuffices && name == d.fold(h.Code) || d.sameName(&fitting[0].Heading, h)) {
			return fitting[0].Project
		}
	}
	return undone
}

func (d *directory) sameHeading(a, b *source.Heading) bool {
	return d.fold(a.Code) == d.fold(b.Code) && d.fold(a.Name) == d.fold(b.Name) &&
		d.fold(a.Customer) == d.fold(b.Customer)
}

// fits reports whether neither the customers nor the codes contradict each other.
func (d *directory) fits(row *source.Heard, h *source.Heading) bool {
	return d.mayBeOneCustomer(d.customers[row.Project], h.Customer) &&
		(h.Code == "" || row.Code == "" || d.fold(row.Code) == d.fold(h.Code))
}

func (d *directory) sameName(a, b *source.Heading) bool {
	return a.Name == "" || b.Name == "" || d.fold(a.Name) == d.fold(b.Name) ||
		a.Code == "" && d.fold(a.Name) == d.fold(b.Code) || b.Code == "" && d.fold(a.Code) == d.fold(b.Name)
}

// mayBeOneCustomer reports whether a name is missing, or the two differ at most in a legal form that one leaves out.
func (p *planner) mayBeOneCustomer(a, b string) bool {
	if a == "" || b == "" || a == b {
		return true
	}
	if p.customerKey(a) != p.customerKey(b) {
		return false
	}
	formsOf := func(name string) []string {
		words := history.Words(strings.ReplaceAll(p.Rules.Customers.Name(name), ".", ""))
		return slices.DeleteFunc(words, func(word string) bool { return !history.IsLegalForm(word) })
	}
	first, second := formsOf(a), formsOf(b)
	return len(first) == 0 || len(second) == 0 || slices.Equal(first, second)
}

// alikeCustomers reports whether one name could be short for the other.
func (p *planner) alikeCustomers(a, b string) bool {
	const shortest = 3
	short, long := p.customerKey(a), p.customerKey(b)
	if len(short) > len(long) {
		short, long, b = long, short, a
	}
	initials := ""
	for _, word := range slices.DeleteFunc(history.Words(b), history.IsLegalForm) {
		initials += string([]rune(word)[0])
	}
	return len(short) >= shortest && strings.Contains(long, short) || len(short) > 1 && short == initials
}

// extends reports whether all the words of one name are among the other's.
func extends(a, b string) bool {
	short, long := history.Words(a), history.Words(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	return len(short) > 0 && !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
}

// calls reports whether a project has had a folded name or code.
func (d *directory) calls(project history.ProjectID, name string) bool {
	rows := d.byName[sourceName{d.sourceOf[project], name, d.customerKey(d.customers[project])}]
	return slices.ContainsFunc(rows, func(row *source.Heard) bool { return row.Project == project })
}
