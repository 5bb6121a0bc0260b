package consolidate

import (
	"cmp"
	"fmt"

	"precedent/internal/history"
	"precedent/internal/source"
)

// A tracker's project is judged by its first import, so that an update does not regroup what offers
// link to, unless it has grown far past any offer.
const (
	offerSizedTickets = 50
	overgrownTickets  = 250
	busyMonthTickets  = 10
	fewestInEpic      = 3 // for a parent that is not called an epic
)

// census counts the tickets of a tracker's project.
type census struct {
	first        source.FileID
	atFirst, all int
	months       map[string]bool // of the first import
	offered      bool            // a workbook or an offer has this project too, so it is one piece of work
}

func (c *counter) placeTickets() {
	if len(c.ticketOrder) == 0 {
		return
	}
	offered := map[history.ProjectID]bool{}
	for _, p := range c.order {
		if p.source.Kind == source.Workbook || p.source.Kind == source.Offers {
			offered[c.root(p)] = true
		}
	}
	counts := map[*project]*census{}
	for _, t := range c.ticketOrder {
		count := counts[t.project]
		if count == nil {
			count = &census{first: t.file, months: map[string]bool{}, offered: offered[c.root(t.project)]}
			counts[t.project] = count
		}
		count.all++
		if t.file == count.first {
			count.atFirst++
			count.months[periodOf(t.begun, source.ByMonth)] = true
		}
	}
	for _, t := range c.ticketOrder {
		t.home = c.homeOf(t, counts[t.project])
		t.origin = t.home
	}
}

func (c *counter) homeOf(t *ticket, count *census) *project {
	level, whole := t.project.grouping.Projects, t.project
	automatic := level == source.Automatic
	offerSized := count.offered || count.atFirst <= offerSizedTickets && count.all <= overgrownTickets
	if level == source.ByProject || automatic && offerSized {
		return whole
	}
	root := t.root
	// Sub-tasks stay with their parent.
	lead, _ := t.climb(func(t *ticket) bool { return t.parent.mentioned || c.isEpic(t.parent) })
	version, component := cmp.Or(lead.Version, t.Version), cmp.Or(lead.Component, t.Component)
	switch {
	case level == source.ByEpic && root.descendants > 0,
		automatic && (root.descendants >= fewestInEpic || root.descendants > 0 && c.isEpic(root)):
		root.namesHome = true
		return c.share(root.project, root.ID, root.title)
	case version != "" && (level == source.ByVersion || automatic):
		return c.namedShare(whole, version)
	case component != "" && level == source.ByComponent:
		return c.namedShare(whole, component)
	case level == source.ByMonth || level == source.ByQuarter:
		return c.namedShare(whole, periodOf(lead.begun, level))
	case lead.state == source.Open: // one forgotten ticket must not keep a whole period from being evidence
		return c.namedShare(whole, "open tickets")
	case count.atFirst >= busyMonthTickets*len(count.months):
		return c.namedShare(whole, periodOf(lead.begun, source.ByMonth))
	default:
		return c.namedShare(whole, periodOf(lead.begun, source.ByQuarter))
	}
}

func (c *counter) namedShare(whole *project, label string) *project {
	if label == "" {
		return whole
	}
	return c.share(whole, label, whole.Label()+", "+label)
}

// share returns the project that is a labelled share of another, such as one of its epics.
func (c *counter) share(whole *project, label, title string) *project {
	id := c.IDs.Share(whole.id, label)
	if c.projects[id] == nil {
		p := &project{id: id, source: whole.source, last: whole.last, whole: whole, label: label}
		p.Heading = source.Heading{
			Name: title, Customer: whole.Customer, Contact: whole.Contact, Lead: whole.Lead,
			Attributes: whole.Attributes,
		}
		c.projects[id], c.order, whole.isCut = p, append(c.order, p), true
	}
	return c.projects[id]
}

// periodOf returns the month or quarter of a day, or "" for another level or an unknown day.
func periodOf(day history.Date, level source.Level) string {
	switch {
	case day.IsZero():
	case level == source.ByMonth:
		return day.Time().Format("2006-01")
	case level == source.ByQuarter:
		return fmt.Sprintf("%d Q%d", day.Year(), (day.Time().Month()+2)/3)
	}
	return ""
}

// ticketsToJobs hands each ticket to its project, as a job of its own or as a part of one.
func (c *counter) ticketsToJobs() {
	for _, t := range c.ticketOrder { // all are chosen before any absorbs an estimate, on which the choice depends
		t.target, _ = t.climb(c.standsAlone)
		t.home.credit(t.person, t.actual().Value-t.booked.Value)
	}
	for _, t := range c.ticketOrder {
		if target := t.target; target != t {
			target.absorb(&t.job)
			target.mentioned = target.mentioned && t.mentioned
			if t.id != 0 {
				target.absorbed = append(target.absorbed, t.id)
			}
		}
	}
	for _, t := range c.ticketOrder {
		empty := t.state != source.Open && !t.estimated.Known && t.actual().Value == 0
		switch byActivity := t.project.grouping.Jobs == source.ByActivity; {
		case t.mentioned, t.target != t, empty && (byActivity || t.namesHome):
		case byActivity:
			c.activityJob(t.home, t.kind, &t.job).absorb(&t.job)
		default:
			if t.id == 0 {
				t.id = c.IDs.Job(t.project.id, TicketKey(t.ID))
			}
			t.group = t.groupTitle()
			t.home.jobs = append(t.home.jobs, &t.job)
		}
	}
}

// standsAlone reports whether a ticket that has a parent is a job of its own.
func (c *counter) standsAlone(t *ticket) bool {
	if t.parent.home != t.home || t.parent.namesHome {
		return true
	}
	switch t.project.grouping.Jobs {
	case source.ByTicket, source.ByActivity:
		return true
	case source.ByParent:
		return false
	default: // hours booked on sub-tasks belong with the estimate that their parent holds
		return t.estimated.Known || !t.parent.estimated.Known || c.isEpic(t.parent)
	}
}
