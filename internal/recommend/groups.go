package recommend

import (
	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/service"
)

// The ways of grouping jobs: first by what a job is, then by its project. One for each of the
// firm's attributes follows them.
const (
	byType = iota
	byTitle
	byCustomerAndType
	byLeadAndType
	byCustomer
	byLead
	byContact
	byProjectTitle
	byCustomerAndLead
	fixedGroupings

	jobGroupings = byCustomer
)

// wholeFirm is the group of all jobs.
const wholeFirm = 0

// noGroup stands for a name that is blank or new to the history.
const noGroup = -1

// categories are what a job is known by, apart from hours.
type categories struct {
	groups []int32 // for each grouping, the number of the job's group
	title  service.Title
}

// groups numbers all groups of jobs, such as one customer's or those of one type, in one series.
type groups struct {
	titles *service.Titles
	first  []int32 // for each grouping by one name, where its numbers begin
	pairs  [fixedGroupings]map[[2]int32]int32
	count  int32
}

// newGroups also returns the groups of all past jobs, job after job.
func newGroups(c *corpus.Corpus) (g *groups, ofJobs []int32) {
	g = &groups{titles: c.JobTitle, count: wholeFirm + 1}
	columns := []*history.Numbering{
		byCustomer: c.Customer, byLead: c.Lead, byContact: c.Contact, byProjectTitle: c.Title.Numbering,
		byType: c.JobType, byTitle: c.JobTitle.Numbering, fixedGroupings - 1: nil,
	}
	for _, attribute := range c.Attributes {
		columns = append(columns, attribute.Numbering)
	}
	for grouping, column := range columns {
		g.first = append(g.first, g.count)
		if column != nil {
			g.count += int32(column.Count())
		} else {
			g.pairs[grouping] = map[[2]int32]int32{}
		}
	}
	ofJobs = make([]int32, 0, len(c.ProjectOf)*len(g.first))
	for p := range int32(len(c.Projects)) {
		labels := c.LabelsOf(p)
		for job, end := c.Jobs(p); job < end; job++ {
			ofJobs = g.appendGroupsOf(ofJobs, &labels, c.JobType.Of[job], c.JobTitle.Of[job], g.addPair)
		}
	}
	return g, ofJobs
}

func (g *groups) appendGroupsOf(
	to []int32, labels *corpus.Labels, jobType, title int32, pair func(grouping int, a, b int32) int32,
) []int32 {
	to = append(to,
		g.single(byType, jobType), g.single(byTitle, title),
		pair(byCustomerAndType, labels.Customer, jobType), pair(byLeadAndType, labels.Lead, jobType),
		g.single(byCustomer, labels.Customer), g.single(byLead, labels.Lead), g.single(byContact, labels.Contact),
		g.single(byProjectTitle, labels.Title), pair(byCustomerAndLead, labels.Customer, labels.Lead))
	for a, value := range labels.Attributes {
		to = append(to, g.single(fixedGroupings+a, value))
	}
	return to
}

func (g *groups) single(grouping int, name int32) int32 {
	if name <= history.Blank {
		return noGroup
	}
	return g.first[grouping] + name
}

func (g *groups) findPair(grouping int, a, b int32) int32 {
	if group, found := g.pairs[grouping][[2]int32{a, b}]; found {
		return group
	}
	return noGroup
}

func (g *groups) addPair(grouping int, a, b int32) int32 {
	group := g.findPair(grouping, a, b)
	if group == noGroup && a != history.Blank && b != history.Blank {
		group = g.count
		g.pairs[grouping][[2]int32{a, b}] = group
		g.count++
	}
	return group
}

func (g *groups) categoriesOf(labels *corpus.Labels, jobType int32, title service.Title) categories {
	numbers := g.appendGroupsOf(make([]int32, 0, len(g.first)), labels, jobType, title.Number, g.findPair)
	return categories{numbers, title}
}

// effects is the size of an additive model over all groups and terms.
func (g *groups) effects() int32 { return g.count + int32(g.titles.TermCount()) }

// priorStdDev is the prior standard deviation of a group's effect, and of that of a whole title's terms,
// in units of the noise's.
type priorStdDev struct{ group, terms float32 }

// appendGroups lists the firm and some of a job's groups for an additive model.
func appendGroups(to []learn.Input, groups []int32, prior priorStdDev) []learn.Input {
	to = append(to, learn.Input{Effect: wholeFirm, Factor: 1})
	for _, group := range groups {
		if group != noGroup {
			to = append(to, learn.Input{Effect: group, Factor: prior.group})
		}
	}
	return to
}

// appendTerms lists a job title's terms for an additive model.
func (g *groups) appendTerms(to []learn.Input, title *service.Title, prior priorStdDev) []learn.Input {
	for term := range service.Distinct(title.Terms) {
		to = append(to, learn.Input{
			Effect: g.count + term, Factor: prior.terms * g.titles.IDF(term) * title.InverseNorm,
		})
	}
	return to
}
