// Package consolidate counts the rows of all sources into the history's projects and jobs, each hour once.
// It is a pure function of the rows and the firm's decisions, so any of them can be taken back.
package consolidate

import (
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// Input is the rows of some projects, with those of every project that is merged with them or shares a ticket.
type Input struct {
	Sources map[source.ID]source.Source
	source.Rows
	Decisions *source.Decisions
	// JobName returns the title that the firm lets stand for a spelling.
	JobName func(spelling string) string
	// NewestEntry is the day of the newest time entry in any project.
	NewestEntry history.Date
	IDs         IDs
	Detailed    bool // asks for Project.Details
}

// IDs gives lasting IDs to what has no row of its own.
type IDs interface {
	Share(whole history.ProjectID, label string) history.ProjectID
	Job(project history.ProjectID, name string) history.JobID
}

// Project is a counted project that has no key yet.
type Project struct {
	source.Counted
	// Keys are what it could be called in an export, the best first.
	Keys    []Key
	Details map[history.JobID]Detail
}

// Key is a project's code or name and, for a share, its label.
type Key struct{ Name, Share string }

// Count returns the projects that the rows add up to. Its only error is the context's.
func Count(ctx context.Context, in *Input) ([]Project, error) {
	c := &counter{
		Input: in, fold: history.Memo(history.Fold), decisions: newDecisions(in.Decisions),
		projects: map[history.ProjectID]*project{}, tickets: map[ticketName]*ticket{},
		booked: map[history.JobID]*bookedJob{}, derived: map[derivedName]*job{},
	}
	c.name = history.Memo(func(title string) string { return history.Fold(in.JobName(title)) })
	for _, step := range []func(){
		c.addProjects, c.addJobs, c.linkTickets, c.placeTickets, c.splitRecurring, c.book, c.ticketsToJobs,
		c.settleCutProjects, c.sortClaims,
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	groups := c.merged(c.order)
	counted := make([]Project, len(groups))
	for _, claiming := range []bool{false, true} { // offers wait to hear what their trackers still have
		for i, members := range groups {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if slices.ContainsFunc(members, func(p *project) bool { return len(p.claims) > 0 }) == claiming {
				counted[i] = c.assemble(members)
			}
		}
	}
	return slices.DeleteFunc(counted, func(p Project) bool { return len(p.Jobs) == 0 }), nil
}

type counter struct {
	*Input
	decisions *decisions
	fold      func(string) string
	name      func(title string) string // folded, after the firm's merges

	projects    map[history.ProjectID]*project
	order       []*project
	tickets     map[ticketName]*ticket
	ticketOrder []*ticket
	ticketByJob map[history.JobID]*ticket
	booked      map[history.JobID]*bookedJob
	derived     map[derivedName]*job
	// addsTo leads from a source to one whose hours on a project it adds to.
	addsTo    map[sourceIn]source.ID
	claimsOn  map[history.JobID][]*claim
	recurring map[history.ProjectID]*recurrence // by root
}

// project is one source's project, or a share of it.
type project struct {
	source.Heading
	id       history.ProjectID
	source   source.Source
	grouping source.Grouping
	last     source.RowID // its newest row
	whole    *project     // itself, unless it is a share
	label    string
	isCut    bool
	jobs     []*job
	claims   []*claim           // of a closed offer, on other projects
	hoursBy  map[string]float64 // person
}

func (c *counter) addProjects() {
	for i := range c.Projects {
		row := &c.Projects[i]
		p := c.projects[row.Project]
		if p == nil {
			p = &project{id: row.Project, source: c.Sources[row.Source]}
			p.whole, c.projects[p.id], c.order = p, p, append(c.order, p)
		}
		p.Heading, p.grouping, p.last = row.Over(p.Heading), row.Grouping.Or(p.grouping), row.ID
		if c.decisions.whole[c.root(p)] {
			p.grouping.Projects = source.ByProject
		}
	}
}

func (c *counter) addJobs() {
	c.ticketByJob = map[history.JobID]*ticket{}
	jobs := source.JobsOf(c.Jobs)
	for i := range jobs {
		row, p := &jobs[i], c.projects[jobs[i].Project]
		switch {
		case row.Ticket != nil:
			c.addTicket(row, p)
		case row.Booked:
			c.booked[row.Job] = &bookedJob{Job: row, cites: row.CitedKey()}
		default:
			listed := new(newJob(row, p))
			listed.series, p.jobs = row.Series, append(p.jobs, listed)
			p.credit(row.Person, row.Actual.Value)
		}
	}
	c.dropUnbookedTickets()
}

// merged groups projects that count as one.
func (c *counter) merged(projects []*project) [][]*project {
	groups := make([][]*project, 0, len(projects))
	places := make(map[history.ProjectID]int, len(projects))
	for _, p := range projects {
		root := c.root(p)
		if place, known := places[root]; known {
			groups[place] = append(groups[place], p)
			continue
		}
		places[root], groups = len(groups), append(groups, []*project{p})
	}
	return groups
}

func (c *counter) root(p *project) history.ProjectID { return c.Decisions.Merges.Root(p.id) }

// credit counts hours towards a person's claim to be the project's lead.
func (p *project) credit(person string, hours float64) {
	if person == "" {
		return
	}
	if p.hoursBy == nil {
		p.hoursBy = map[string]float64{}
	}
	p.hoursBy[person] += hours
}
