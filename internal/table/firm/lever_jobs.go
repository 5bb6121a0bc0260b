package firm

import (
	"slices"

	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/table"
)

// leverJob is one of an offer's jobs, as past projects are searched for it.
type leverJob struct {
	title   string            // folded
	same    func(string) bool // whether a past job's folded title names it
	jobType string            // stands in for the title, if set
}

func (l leverJob) matches(job history.Job) bool {
	return l.same(job.Title) || l.jobType != "" && job.Type == l.jobType
}

func (l leverJob) hadBy(o *outline) bool { return slices.ContainsFunc(o.jobs, l.matches) }

func (l leverJob) column(name string) column {
	return column{name, table.Category, func(o *outline) string {
		if l.hadBy(o) {
			return With
		}
		return Without
	}}
}

// leverJobs finds each job under any wording but those of the offer's other jobs. A job that no project
// had is looked for by its type, if no other job of the offer has that type.
func leverJobs(jobs []history.Job, outlines []*outline, services *service.Catalogue) []leverJob {
	offered, types := map[string]bool{}, map[string]int{}
	for _, job := range jobs {
		offered[history.Fold(job.Title)] = true
		types[job.Type]++
	}
	read := history.Memo(services.Read)
	levers := make([]leverJob, len(jobs))
	for i, job := range jobs {
		title, wording := history.Fold(job.Title), read(job.Title)
		levers[i] = leverJob{title: title, same: history.Memo(func(past string) bool {
			return past == title || !offered[past] && services.Same(wording, read(past))
		})}
		if types[job.Type] == 1 && !slices.ContainsFunc(outlines, levers[i].hadBy) {
			levers[i].jobType = job.Type
		}
	}
	return levers
}
