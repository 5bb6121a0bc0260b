package importer

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/history"
)

// deepestTicket bounds the climb to a ticket's root, which a file may have made endless.
const deepestTicket = 32

// ticket is a tracker's ticket, as all files describe it.
type ticket struct {
	work
	Ticket
	tracker     string
	covers      Covers
	project     *project // the tracker's own; home is where the ticket's hours go
	home        *project
	parent      *ticket
	root        *ticket // its epic or its topmost parent; itself if it has none
	depth       int
	descendants int
	namesHome   bool // it is the epic that its home stands for
	listed      bool // it has a row of its own, not only time entries
	mentioned   bool // it is known only as another's parent
}

// ticketName is an ID or number within a tracker, or a folded title within a project.
type ticketName struct {
	tracker string
	project *project
	name    string
}

func (b *builder) ticketFor(tracker string, named *Ticket, home *project, from origin) *ticket {
	t := b.tickets[ticketName{tracker: tracker, name: named.ID}]
	if t == nil && named.Number != "" {
		t = b.tickets[ticketName{tracker: tracker, name: named.Number}]
	}
	if t == nil {
		t = &ticket{work: newWork(from), Ticket: Ticket{ID: named.ID}, tracker: tracker, project: home}
		t.id = history.NewJobID(tracker, named.ID)
		b.ticketOrder = append(b.ticketOrder, t)
	}
	b.tickets[ticketName{tracker: tracker, name: named.ID}] = t
	if named.Number != "" {
		b.tickets[ticketName{tracker: tracker, name: named.Number}] = t
	}
	return t
}

func (b *builder) addTicket(part *Part, row *Row, home *project, from origin) {
	t := b.ticketFor(part.Tracker, row.Ticket, home, from)
	if t.listed && !row.Ticket.Updated.IsZero() && row.Ticket.Updated < t.Updated {
		return // an older export, imported later
	}
	t.update(row, from)
	t.describe(row.Ticket)
	t.listed, t.covers = true, part.Covers
	t.project, t.lastActive = home, max(t.lastActive, t.Updated)
}

func (t *ticket) describe(newer *Ticket) {
	t.Parent, t.ParentTitle, t.Epic = cmp.Or(newer.Parent, t.Parent), cmp.Or(newer.ParentTitle, t.ParentTitle), cmp.Or(newer.Epic, t.Epic)
	t.Version, t.Component, t.Updated = cmp.Or(newer.Version, t.Version), cmp.Or(newer.Component, t.Component), max(newer.Updated, t.Updated)
}

// linkTickets joins tickets to their parents, which may have come in other files or in none.
func (b *builder) linkTickets() {
	for _, t := range slices.Backward(b.ticketOrder) {
		b.tickets[ticketName{project: t.project, name: b.fold(t.title)}] = t
	}
	for i := 0; i < len(b.ticketOrder); i++ { // the list grows by the parents that no file lists
		t := b.ticketOrder[i]
		name := cmp.Or(t.Parent, t.Epic)
		if name == "" {
			continue
		}
		t.parent = cmp.Or(b.tickets[ticketName{tracker: t.tracker, name: name}], b.tickets[ticketName{project: t.project, name: b.fold(name)}])
		if t.parent == nil {
			t.parent = b.ticketFor(t.tracker, &Ticket{ID: name}, t.project, origin{order: t.first, day: t.firstImportDay})
			t.parent.title, t.parent.mentioned = cmp.Or(t.ParentTitle, name), true
			if name == t.Epic {
				t.parent.kind = "Epic"
			} else {
				t.parent.Epic = t.Epic
			}
		}
	}
	for _, t := range b.ticketOrder {
		if _, depth := t.climb(func(*ticket) bool { return false }); depth == deepestTicket {
			t.parent = nil
		}
	}
	for _, t := range b.ticketOrder {
		_, t.depth = t.climb(func(*ticket) bool { return false })
		if t.root, _ = t.climb(b.isEpic); t.root != t {
			t.root.descendants++
		}
	}
	b.uncover()
}

// climb returns the first of a ticket and its ancestors at which to stop, or the topmost, and how far up that is.
func (t *ticket) climb(stop func(*ticket) bool) (*ticket, int) {
	steps := 0
	for ; t.parent != nil && !stop(t) && steps < deepestTicket; steps++ {
		t = t.parent
	}
	return t, steps
}

func (b *builder) isEpic(t *ticket) bool { return slices.Contains(vocabulary().Epic, b.fold(t.kind)) }

// uncover takes the children's hours out of those figures of a parent that include them.
func (b *builder) uncover() {
	type figures struct{ estimated, actual float64 }
	below := map[*ticket]figures{}
	deepestFirst := slices.SortedStableFunc(slices.Values(b.ticketOrder), func(a, b *ticket) int { return b.depth - a.depth })
	for _, t := range deepestFirst {
		children := below[t]
		if t.covers.Estimated {
			t.estimated = ownShare(t.estimated, children.estimated, t.covers.IfEqual)
		}
		if t.covers.Actual {
			t.stated = ownShare(t.stated, children.actual, t.covers.IfEqual)
		}
		if sum := below[t.parent]; t.parent != nil {
			below[t.parent] = figures{sum.estimated + children.estimated + t.estimated.Value, sum.actual + children.actual + t.stated.Value}
		}
	}
}

func ownShare(figure history.Hours, children float64, ifEqual bool) history.Hours {
	const rounding = 0.005
	rest := figure.Value - children
	switch {
	case children <= 0, ifEqual && math.Abs(rest) > rounding:
		return figure
	case rest <= rounding:
		return history.Hours{}
	}
	return history.HoursOf(rest)
}
