package recommend

import (
	"precedent/internal/catalog"
	"precedent/internal/learn"
)

// The groups that a job belongs to. One for each of the firm's attributes follows them.
const (
	byFirm = iota
	byCustomer
	byLead
	byContact
	byType
	byTitle
	byCustomerAndType
	byLeadAndType
	byCustomerAndLead
	fixedGroupings
)

// noGroup stands for a name that is blank or new to the history.
const noGroup = -1

// names are the catalog's numbers for the names on a project or a draft.
type names struct {
	customer, lead, contact int32
	attributes              []int32
}

// traits are what a job is known by, apart from hours.
type traits struct {
	groups []int32 // for each grouping, the number of the job's group
	title  title
}

// groups numbers all groups of jobs, such as one customer's or those of one type, in one series.
type groups struct {
	titles *titles
	width  int
	first  []int32 // for each grouping by one name, the number of its first group
	pairs  [3]map[[2]int32]int32
	count  int32
	ofJobs []int32 // the groups of all past jobs, job after job; dropped once learning is done
}

func newGroups(c *catalog.Catalog, titles *titles) *groups {
	g := &groups{titles: titles, width: fixedGroupings + len(c.Attributes), count: 1}
	columns := make([]*catalog.Names, fixedGroupings, g.width)
	copy(columns, []*catalog.Names{byCustomer: c.Customer, byLead: c.Lead, byContact: c.Contact, byType: c.JobType, byTitle: c.JobTitle.Names})
	for _, attribute := range c.Attributes {
		columns = append(columns, attribute.Names)
	}
	for _, column := range columns {
		g.first = append(g.first, g.count)
		if column != nil {
			g.count += int32(column.Count())
		}
	}
	for i := range g.pairs {
		g.pairs[i] = map[[2]int32]int32{}
	}
	g.ofJobs = make([]int32, 0, len(c.Owner)*g.width)
	for p := range int32(len(c.Projects)) {
		on := namesOf(c, p)
		for job, end := c.Jobs(p); job < end; job++ {
			g.ofJobs = g.appendGroups(g.ofJobs, &on, c.JobType.Of[job], c.JobTitle.Of[job], g.addPair)
		}
	}
	return g
}

func namesOf(c *catalog.Catalog, project int32) names {
	on := names{customer: c.Customer.Of[project], lead: c.Lead.Of[project], contact: c.Contact.Of[project]}
	for _, attribute := range c.Attributes {
		on.attributes = append(on.attributes, attribute.Of[project])
	}
	return on
}

func (g *groups) appendGroups(to []int32, on *names, jobType, title int32, pair func(which int, a, b int32) int32) []int32 {
	to = append(to, 0,
		g.single(byCustomer, on.customer), g.single(byLead, on.lead), g.single(byContact, on.contact),
		g.single(byType, jobType), g.single(byTitle, title),
		pair(0, on.customer, jobType), pair(1, on.lead, jobType), pair(2, on.customer, on.lead))
	for a, value := range on.attributes {
		to = append(to, g.single(fixedGroupings+a, value))
	}
	return to
}

func (g *groups) single(grouping int, name int32) int32 {
	if name <= catalog.Blank {
		return noGroup
	}
	return g.first[grouping] + name
}

func (g *groups) findPair(which int, a, b int32) int32 {
	if group, found := g.pairs[which][[2]int32{a, b}]; found {
		return group
	}
	return noGroup
}

func (g *groups) addPair(which int, a, b int32) int32 {
	group := g.findPair(which, a, b)
	if group == noGroup && a != catalog.Blank && b != catalog.Blank {
		group = g.count
		g.pairs[which][[2]int32{a, b}] = group
		g.count++
	}
	return group
}

func (g *groups) traitsOf(on *names, jobType int32, title title) traits {
	return traits{g.appendGroups(make([]int32, 0, g.width), on, jobType, title.Number, g.findPair), title}
}

func (g *groups) pastTraits(job int32) traits {
	return traits{g.ofJobs[int(job)*g.width : int(job+1)*g.width], g.titles.numbered(g.titles.Of[job])}
}

// effects is the size of an additive model over all groups and terms.
func (g *groups) effects() int { return int(g.count) + g.titles.TermCount() }

// appendInputs lists a job's groups and terms for an additive model.
func (g *groups) appendInputs(to []learn.Input, job *traits) []learn.Input {
	to = append(to, learn.Input{Effect: 0, Factor: 1})
	for _, group := range job.groups[1:] {
		if group != noGroup {
			to = append(to, learn.Input{Effect: group, Factor: tGroup})
		}
	}
	for i, term := range job.title.Terms {
		if i == 0 || term != job.title.Terms[i-1] {
			to = append(to, learn.Input{Effect: g.count + term, Factor: tTerm * g.titles.idf[term] * job.title.scale})
		}
	}
	return to
}
