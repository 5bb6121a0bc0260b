package consolidate

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// deepestTicket bounds the climb to a ticket's root, which a file may have made endless.
const deepestTicket = 32

var epicTypes = []string{"epic", "epos", "épopée", "épique"}

// ticket is a tracker's ticket, as all files describe it.
type ticket struct {
	job
	*source.Ticket
	person      string
	file        source.FileID // the first that named it
	project     *project      // the tracker's own; home is where the ticket's hours go
	home        *project
	parent      *ticket
	root        *ticket // its epic or its topmost parent; itself if it has none
	target      *ticket // the job that it counts with; itself if it stands alone
	depth       int
	descendants int
	namesHome   bool // it is the epic that its home stands for
	listed      bool // it has a row of its own, not only time entries
	mentioned   bool // it is known only as another's parent
}

// ticketName is an ID or number within a source, or a folded title within a project.
type ticketName struct {
	source  source.ID
	project history.ProjectID
	name    string
}

// anyKeySource stands for the sources of source.KeyTool, whose keys other tools cite.
const anyKeySource source.ID = -1

// TicketKey is the name of the source.JobKey of a ticket.
func TicketKey(id string) string { return "ticket " + id }

func (c *counter) addTicket(row *source.Job, p *project) {
	t := &ticket{
		job: newJob(row, p), Ticket: row.Ticket, person: row.Person, file: row.File, project: p, listed: !row.Booked,
	}
	t.lastActive = t.Updated
	c.ticketOrder, c.ticketByJob[row.Job] = append(c.ticketOrder, t), t
}

// dropUnbookedTickets forgets the tickets that only time entries told of, once those are gone, and dates the others.
func (c *counter) dropUnbookedTickets() {
	booked := map[*ticket]bool{}
	for i := range c.Entries {
		if t := c.ticketByJob[c.Entries[i].Job]; t != nil && !t.listed {
			booked[t], t.begun = true, history.Earliest(t.begun, c.Entries[i].Day)
		}
	}
	c.ticketOrder = slices.DeleteFunc(c.ticketOrder, func(t *ticket) bool { return !t.listed && !booked[t] })
}

func (c *counter) index(t *ticket) {
	for _, name := range []string{t.Number, t.ID} {
		if name == "" {
			continue
		}
		c.tickets[ticketName{source: t.project.source.ID, name: name}] = t
		if t.project.source.Tool == source.KeyTool {
			c.tickets[ticketName{source: anyKeySource, name: name}] = t
		}
	}
}

func (c *counter) titleIn(p *project, title string) ticketName {
	return ticketName{project: c.root(p), name: c.fold(title)}
}

// linkTickets joins tickets to their parents, which may have come in other files or in none.
func (c *counter) linkTickets() {
	for _, t := range slices.Backward(c.ticketOrder) {
		c.index(t)
		c.tickets[c.titleIn(t.project, t.title)] = t
	}
	for i := 0; i < len(c.ticketOrder); i++ { // the list grows by the parents that no file lists
		t := c.ticketOrder[i]
		if name := cmp.Or(t.Parent, t.Epic); name != "" {
			t.parent = cmp.Or(
				c.tickets[ticketName{source: t.project.source.ID, name: name}], c.tickets[c.titleIn(t.project, name)])
			if t.parent == nil || t.parent.project.source.ID != t.project.source.ID {
				t.parent = c.mentionedParent(t, name)
			}
		}
	}
	never := func(*ticket) bool { return false }
	for _, t := range c.ticketOrder {
		if _, depth := t.climb(never); depth == deepestTicket {
			t.parent = nil
		}
	}
	for _, t := range c.ticketOrder {
		_, t.depth = t.climb(never)
		if t.root, _ = t.climb(c.isEpic); t.root != t {
			t.root.descendants++
		}
	}
	c.subtractChildren()
}

func (c *counter) mentionedParent(child *ticket, name string) *ticket {
	parent := &ticket{
		job: job{
			title: cmp.Or(child.ParentTitle, name), first: child.first, last: child.last, imported: child.imported,
		},
		Ticket: &source.Ticket{ID: name}, file: child.file, project: child.project, mentioned: true,
	}
	if name == child.Epic {
		parent.kind = "Epic"
	} else {
		parent.Epic = child.Epic
	}
	c.index(parent)
	c.ticketOrder = append(c.ticketOrder, parent)
	return parent
}

// climb returns the first of a ticket and its ancestors at which to stop, or the topmost, and how far up that is.
func (t *ticket) climb(stop func(*ticket) bool) (*ticket, int) {
	steps := 0
	for ; t.parent != nil && !stop(t) && steps < deepestTicket; steps++ {
		t = t.parent
	}
	return t, steps
}

func (c *counter) isEpic(t *ticket) bool { return slices.Contains(epicTypes, c.fold(t.kind)) }

// subtractChildren takes the children's hours out of those figures of a parent that include them.
func (c *counter) subtractChildren() {
	type figures struct{ estimated, actual float64 }
	below := map[*ticket]figures{}
	deepestFirst := slices.Clone(c.ticketOrder)
	slices.SortStableFunc(deepestFirst, func(a, b *ticket) int { return b.depth - a.depth })
	for _, t := range deepestFirst {
		children, rollup := below[t], t.project.source.Rollup
		if rollup.Estimated && t.listed {
			t.estimated = rollup.OwnShare(t.estimated, children.estimated)
		}
		if rollup.Actual && t.listed {
			t.stated = rollup.OwnShare(t.stated, children.actual)
		}
		if sum := below[t.parent]; t.parent != nil {
			sum.estimated += children.estimated + t.estimated.Value
			sum.actual += children.actual + t.stated.Value
			below[t.parent] = sum
		}
	}
}
