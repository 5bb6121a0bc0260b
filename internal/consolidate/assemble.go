package consolidate

import (
	"cmp"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// RunningDays is how near to the newest time entry a project's last one must be for it to count as running.
const RunningDays = 30

// assemble returns the one account of projects that count as one.
func (c *counter) assemble(members []*project) Project {
	root := c.root(members[0])
	slices.SortStableFunc(members, func(a, b *project) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	var jobs []*job
	for _, p := range members {
		p.dropUnfound()
		jobs = append(jobs, p.jobs...)
	}
	if len(jobs) == 0 {
		return Project{}
	}
	out := describe(root, members)
	out.Reports = reportsOf(jobs)
	var all job
	for _, job := range jobs {
		all.span(job)
	}
	jobs, whole := c.withoutWholes(&out, jobs)

	paired := c.pair(jobs)
	rivals := c.accountsOf(root, jobs)
	if len(rivals) > 1 {
		rivals = overlayWorkbooks(rivals, paired.sets())
	}
	t := &tally{counter: c, Project: &out, unplanned: paired.unplanned, all: all}
	t.estimates, t.actuals = c.choose(root, rivals, jobs)
	if len(rivals) > 1 {
		c.joinTwins(paired, t.actuals.has)
	}
	t.closed = members[0].source.Kind == source.Offers
	t.count(paired.sets(), whole)
	return out
}

// rankOf orders a project's sources. The first words its jobs.
func rankOf(p *project) int {
	return slices.Index([]source.Kind{source.Offers, source.Workbook, source.Tracker, source.Timesheet}, p.source.Kind)
}

// describe takes each fact from the source that gave it last, and the names from the project that was merged into.
func describe(root history.ProjectID, members []*project) Project {
	var h source.Heading
	var keys []Key
	hoursBy := members[0].hoursBy
	if len(members) > 1 {
		members, hoursBy = slices.Clone(members), map[string]float64{}
		slices.SortStableFunc(members, func(a, b *project) int { return cmp.Compare(a.last, b.last) })
	}
	for _, p := range members {
		h = p.Over(h)
		for person, hours := range p.hoursBy {
			if len(members) > 1 {
				hoursBy[person] += hours
			}
		}
		keys = append(keys, Key{cmp.Or(p.whole.Code, p.whole.Name), p.label})
	}
	if i := slices.IndexFunc(members, func(p *project) bool { return p.id == root }); i >= 0 {
		p := members[i]
		h.Name, h.Customer = cmp.Or(p.Name, h.Name), cmp.Or(p.Customer, h.Customer)
		if keys[0], keys[i] = keys[i], keys[0]; p.source.Kind == source.Offers {
			h = p.Over(h)
		}
	}
	for _, p := range members {
		if p.label == "" && p.Code != "" && p.Name != "" { // it may have been known by its name first
			keys = append(keys, Key{Name: p.Name})
		}
	}
	return Project{Keys: keys, Counted: source.Counted{Project: history.Project{
		ID: root, Title: h.Name, Customer: h.Customer, Contact: h.Contact, Lead: cmp.Or(h.Lead, busiest(hoursBy)),
		Size: h.Size, Attributes: h.Attributes, Lesson: h.Lesson,
	}}}
}

// busiest returns the person with the most hours, who stands in for a lead that the files do not name.
func busiest(hoursBy map[string]float64) (name string) {
	for person, hours := range hoursBy {
		if name == "" || hours > hoursBy[name] || hours == hoursBy[name] && person < name {
			name = person
		}
	}
	return name
}

func reportsOf(jobs []*job) (reports []source.Report) {
	for _, job := range jobs {
		p := job.origin
		i := slices.IndexFunc(reports, func(r source.Report) bool { return r.Project == p.id })
		if i < 0 {
			i = len(reports)
			reports = append(reports, source.Report{
				Project: p.id, Source: p.source.ID, Name: p.Label(), Customer: p.Customer,
			})
			if p.source.Kind == source.Workbook {
				reports[i].Series = job.series
			}
		}
		r := &reports[i]
		r.Estimated, r.Actual = r.Estimated.Plus(job.estimated), r.Actual.Plus(job.actual())
	}
	return reports
}

// withoutWholes deals with rows that stand for the whole project. They are its only job until its jobs are
// known. Then their estimate is its size, and the row with the most hours is returned apart.
func (c *counter) withoutWholes(out *Project, jobs []*job) (parts []*job, fullest *job) {
	isWhole := func(j *job) bool { return j.title == "" }
	if !slices.ContainsFunc(jobs, isWhole) {
		return jobs, nil
	}
	if !slices.ContainsFunc(jobs, func(j *job) bool { return !isWhole(j) }) {
		for _, job := range jobs {
			job.title = cmp.Or(job.kind, out.Title, out.Keys[0].Name)
		}
		return jobs, nil
	}
	var sum *job
	var estimated history.Hours
	for _, part := range jobs {
		switch {
		case !isWhole(part):
			parts = append(parts, part)
			continue
		case sum == nil || sum.origin != part.origin:
			sum = part
		default:
			sum.absorb(part)
		}
		if estimated = sum.estimated.Or(estimated); fullest == nil || sum.stated.Value > fullest.stated.Value {
			fullest = sum
		}
	}
	fullest.estimated = estimated
	return parts, fullest
}
