package curation

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"precedent/internal/history"
)

// Tally sums the hours of finished work that had an estimate.
type Tally struct {
	Name              string
	Count, Overran    int     // projects or, by job type, jobs
	Estimated, Actual float64 // Actual includes Unquoted
	Unquoted          float64 // worked on jobs that had no estimate
}

// Ratio returns the hours worked for each hour estimated, or 0 if none were estimated.
func (t Tally) Ratio() float64 {
	if t.Estimated == 0 {
		return 0
	}
	return t.Actual / t.Estimated
}

// Add adds the counts and hours of another tally.
func (t *Tally) Add(other Tally) {
	t.Count += other.Count
	t.Overran += other.Overran
	t.Estimated += other.Estimated
	t.Actual += other.Actual
	t.Unquoted += other.Unquoted
}

// TallyJobs tallies jobs as one project. Jobs whose actual hours are unknown do not count,
// and without any estimate there is nothing to overrun, so the Tally is empty. Unpaired hours may
// belong to any estimate, so with them all estimates count, and they are not taken for unquoted work.
func TallyJobs(jobs []history.Job) Tally {
	tally := sumJobs(jobs)
	if tally.Estimated == 0 {
		return Tally{}
	}
	return tally
}

func sumJobs(jobs []history.Job) Tally {
	tally := Tally{Count: 1}
	unpaired := slices.ContainsFunc(jobs, func(job history.Job) bool { return job.Caveat == history.Unpaired })
	for i := range jobs {
		job := &jobs[i]
		if job.Caveat == history.Remainder || !job.Actual.Known && !unpaired {
			continue
		}
		tally.Estimated += job.Estimated.Value
		tally.Actual += job.Actual.Value
		if !job.Estimated.Positive() && job.Caveat != history.Unpaired {
			tally.Unquoted += job.Actual.Value
		}
	}
	if tally.Actual > tally.Estimated+1e-9 {
		tally.Overran = 1
	}
	return tally
}

// Total tallies projects.
func Total(projects []history.Project) Tally {
	var total Tally
	for i := range projects {
		total.Add(TallyJobs(projects[i].Jobs))
	}
	return total
}

// Record is how a set of projects, such as a customer's, kept to their estimates.
type Record struct {
	Tally
	ByYear            []Tally // the earliest first
	ByType, ByContact []Tally // the most hours first
}

// Total tallies those of some projects that are evidence.
func (s *Filtered) Total(projects []*history.Project) Tally {
	var total Tally
	for _, jobs := range s.Kept(projects) {
		total.Add(TallyJobs(jobs))
	}
	return total
}

// Record tallies those of some projects that are evidence: in all, and by year, job type and contact.
func (s *Filtered) Record(projects []*history.Project) Record {
	var record Record
	years, types, contacts := tallies{}, tallies{}, tallies{}
	for project, jobs := range s.Kept(projects) {
		tally := TallyJobs(jobs)
		if tally.Count == 0 {
			continue
		}
		record.Add(tally)
		contacts.add(project.Contact, tally)
		if !project.Date.IsZero() {
			years.add(strconv.Itoa(project.Date.Year()), tally)
		}
		for i := range jobs {
			if jobs[i].Actual.Known {
				types.add(jobs[i].Type, sumJobs(jobs[i:i+1]))
			}
		}
	}
	byName := func(a, b Tally) int { return cmp.Compare(a.Name, b.Name) }
	byHours := func(a, b Tally) int { return cmp.Or(cmp.Compare(b.Actual, a.Actual), byName(a, b)) }
	record.ByYear = slices.SortedFunc(maps.Values(years), byName)
	record.ByType = slices.SortedFunc(maps.Values(types), byHours)
	record.ByContact = slices.SortedFunc(maps.Values(contacts), byHours)
	return record
}

type tallies map[string]Tally

func (t tallies) add(name string, more Tally) {
	if name != "" {
		tally := t[name]
		tally.Name = name
		tally.Add(more)
		t[name] = tally
	}
}
