package importer

import (
	"cmp"
	"fmt"

	"precedent/internal/history"
)

// Level is what is taken as a project, or as a job, in tickets and time entries.
type Level string

// The levels. With none, a tracker's project stays whole if it has the size of an offer, and a ticket is a job.
const (
	Automatic   Level = ""
	ByProject   Level = "project"
	ByEpic      Level = "epic"
	ByVersion   Level = "version"
	ByComponent Level = "component"
	ByQuarter   Level = "quarter"
	ByMonth     Level = "month"
	ByTicket    Level = "ticket"
	ByParent    Level = "parent"
	ByActivity  Level = "activity"
)

// The levels that projects and jobs can be taken at.
var (
	projectLevels = []Level{ByProject, ByEpic, ByVersion, ByComponent, ByQuarter, ByMonth}
	jobLevels     = []Level{ByTicket, ByParent, ByActivity}
)

// Grouping is the user's choice of what is a project and what is a job. It holds for a project until another is made.
type Grouping struct {
	Projects Level `json:"projects,omitempty"`
	Jobs     Level `json:"jobs,omitempty"`
}

func (g Grouping) or(fallback Grouping) Grouping {
	return Grouping{cmp.Or(g.Projects, fallback.Projects), cmp.Or(g.Jobs, fallback.Jobs)}
}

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
	first        int32
	atFirst, all int
	months       map[string]bool // of the first import
}

func (b *builder) placeTickets() {
	counts := map[*project]*census{}
	for _, t := range b.ticketOrder {
		count := counts[t.project]
		if count == nil {
			count = &census{first: t.first, months: map[string]bool{}}
			counts[t.project] = count
		}
		count.all++
		if t.first == count.first {
			count.atFirst++
			count.months[periodOf(t.begun, ByMonth)] = true
		}
	}
	for _, t := range b.ticketOrder {
		t.home = b.homeOf(t, counts[t.project])
	}
}

func (b *builder) homeOf(t *ticket, count *census) *project {
	level, whole := t.project.grouping.Projects, t.project
	if level == ByProject || level == Automatic && count.atFirst <= offerSizedTickets && count.all <= overgrownTickets {
		return whole
	}
	root := t.root
	lead, _ := t.climb(func(t *ticket) bool { return t.parent.mentioned || b.isEpic(t.parent) }) // sub-tasks stay with their parent
	version, component := cmp.Or(lead.Version, t.Version), cmp.Or(lead.Component, t.Component)
	switch {
	case level == ByEpic && root.descendants > 0,
		level == Automatic && (root.descendants >= fewestInEpic || root.descendants > 0 && b.isEpic(root)):
		root.namesHome = true
		return b.share(root.project, root.ID, root.title)
	case version != "" && (level == ByVersion || level == Automatic):
		return b.namedShare(whole, version)
	case component != "" && level == ByComponent:
		return b.namedShare(whole, component)
	case level == ByMonth || level == ByQuarter:
		return b.namedShare(whole, periodOf(lead.begun, level))
	case lead.state == Open: // one forgotten ticket must not keep a whole period from being evidence
		return b.namedShare(whole, "open tickets")
	case count.atFirst >= busyMonthTickets*len(count.months):
		return b.namedShare(whole, periodOf(lead.begun, ByMonth))
	default:
		return b.namedShare(whole, periodOf(lead.begun, ByQuarter))
	}
}

func (b *builder) namedShare(whole *project, label string) *project {
	if label == "" {
		return whole
	}
	return b.share(whole, label, cmp.Or(whole.Name, whole.key)+", "+label)
}

// periodOf returns the month or quarter of a day, or "" for another level or an unknown day.
func periodOf(day history.Date, level Level) string {
	switch {
	case day.IsZero():
	case level == ByMonth:
		return day.Time().Format("2006-01")
	case level == ByQuarter:
		return fmt.Sprintf("%d Q%d", day.Year(), (day.Time().Month()+2)/3)
	}
	return ""
}

// ticketsToJobs hands each ticket to its project, as a job of its own or as a part of one.
func (b *builder) ticketsToJobs() {
	targets := make([]*ticket, len(b.ticketOrder))
	for i, t := range b.ticketOrder { // all are chosen before any absorbs an estimate, on which the choice depends
		targets[i], _ = t.climb(b.standsAlone)
		t.home.credit(t.person, t.actual().Value-t.booked.Value)
	}
	for i, t := range b.ticketOrder {
		if target := targets[i]; target != t {
			target.absorb(&t.work)
			target.mentioned = target.mentioned && t.mentioned
		}
	}
	for i, t := range b.ticketOrder {
		empty := t.state != Open && !t.estimated.Known && t.actual().Value == 0
		switch byActivity := t.project.grouping.Jobs == ByActivity; {
		case t.mentioned, targets[i] != t, empty && (byActivity || t.namesHome):
		case byActivity:
			b.trackedJob(t.home, cmp.Or(t.kind, otherWork), t.kind, origin{order: t.first, day: t.firstImportDay}).absorb(&t.work)
		default:
			t.home.tracked = append(t.home.tracked, &t.work)
		}
	}
}

// standsAlone reports whether a ticket that has a parent is a job of its own.
func (b *builder) standsAlone(t *ticket) bool {
	if t.parent.home != t.home || t.parent.namesHome {
		return true
	}
	switch t.project.grouping.Jobs {
	case ByTicket, ByActivity:
		return true
	case ByParent:
		return false
	default: // hours booked on sub-tasks belong with the estimate that their parent holds
		return t.estimated.Known || !t.parent.estimated.Known || b.isEpic(t.parent)
	}
}
