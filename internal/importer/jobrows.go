package importer

import (
	"slices"

	"precedent/internal/history"
)

// addJobRows adds rows that have no ID of a tool. Such a row updates the job with its title, type and date,
// twins in their order; failing that, a job with its title that the file does not otherwise account for.
func (b *builder) addJobRows(part *Part, homes []*project, from origin) {
	exact, loose := b.listedJobs(homes)
	matches := make([]*work, len(part.Rows))
	taken := map[*work]bool{}
	match := func(index map[jobName][]*work, nameOf func(*project, string, string, history.Date) jobName) {
		for i := range part.Rows {
			if row := &part.Rows[i]; matches[i] == nil && len(index) > 0 {
				name := nameOf(homes[row.Heading], row.Title, row.Type, row.Date)
				matches[i] = takeTwin(index, name, taken, func(w *work) bool { return w.updatedBy(row, part.Keyed, from) })
			}
		}
	}
	match(exact, b.exactName)
	match(loose, b.looseName)
	for i := range part.Rows {
		row, job := &part.Rows[i], matches[i]
		if job == nil {
			job = new(newWork(from))
			job.id = row.ID
			homes[row.Heading].listed = append(homes[row.Heading].listed, job)
		}
		job.update(row, from)
	}
}

type jobName struct {
	project     *project
	title, kind string
	date        history.Date
}

func (b *builder) exactName(p *project, title, kind string, date history.Date) jobName {
	return jobName{p, b.fold(title), b.fold(kind), date}
}

func (b *builder) looseName(p *project, title, _ string, _ history.Date) jobName {
	return jobName{project: p, title: b.fold(title)}
}

// listedJobs indexes the jobs that the projects have from earlier rows.
func (b *builder) listedJobs(homes []*project) (exact, loose map[jobName][]*work) {
	exact, loose = map[jobName][]*work{}, map[jobName][]*work{}
	seen := map[*project]bool{}
	for _, p := range homes {
		if len(p.listed) == 0 || seen[p] {
			continue
		}
		seen[p] = true
		for _, job := range p.listed {
			name := b.exactName(p, job.title, job.kind, job.begun)
			exact[name] = append(exact[name], job)
			name = b.looseName(p, job.title, job.kind, job.begun)
			loose[name] = append(loose[name], job)
		}
	}
	return exact, loose
}

// takeTwin returns the first job of a name that is not taken and fits, or nil.
func takeTwin(index map[jobName][]*work, name jobName, taken map[*work]bool, fits func(*work) bool) *work {
	const mostTried = 100 // keeps a file of nothing but twins linear
	twins := index[name]
	for len(twins) > 0 && taken[twins[0]] {
		twins = twins[1:]
		index[name] = twins
	}
	i := slices.IndexFunc(twins[:min(len(twins), mostTried)], func(w *work) bool { return !taken[w] && fits(w) })
	if i < 0 {
		return nil
	}
	taken[twins[i]] = true
	return twins[i]
}

// updatedBy reports whether a row with this job's title means this job. An estimate and actual hours always join.
// Otherwise two rows of one file are two jobs, and so are last year's "Annual report" and this year's.
func (w *work) updatedBy(row *Row, keyed bool, from origin) bool {
	if !w.stated.Known && !row.Estimated.Known || !w.estimated.Known && !row.Actual.Known {
		return true
	}
	return w.last != from.order && (keyed || w.begun == row.Date || w.begun.IsZero() || row.Date.IsZero())
}
