package recommend

import (
	"cmp"

	"precedent/internal/corpus"
	"precedent/internal/history"
)

// past is a history as it is needed while learning.
type past struct {
	*corpus.Corpus
	groups    *groups
	jobGroups []int32
	// For each job, in hours, with 0 for unknown:
	estimated, actual []float32
	usual             []float32 // what such jobs usually took when it was offered
	sized             []float32 // the same in a project of its size

	expected []float32 // for each project, its size as it was expected when it was offered
}

func newPast(c *corpus.Corpus) *past {
	jobs := len(c.ProjectOf)
	p := &past{Corpus: c, estimated: make([]float32, jobs), actual: make([]float32, jobs), usual: make([]float32, jobs)}
	p.sized, p.expected = make([]float32, jobs), make([]float32, len(c.Projects))
	p.groups, p.jobGroups = newGroups(c)
	for number := range int32(jobs) {
		job := c.Job(number)
		p.estimated[number] = float32(positive(job.Estimated))
		p.actual[number] = float32(positive(job.Actual))
	}
	return p
}

// positive returns hours that have a logarithm and keep products finite, or else 0.
func positive(hours history.Hours) float64 {
	if hours.Positive() {
		return min(max(hours.Value, 1e-3), 1e9)
	}
	return 0
}

func (p *past) categories(job int32) categories {
	width := len(p.groups.first)
	return categories{p.jobGroups[int(job)*width : int(job+1)*width], p.JobTitle.Numbered(p.JobTitle.Of[job])}
}

// figure is what a past job says about its project's size: its estimate or, without one, its actual hours.
func (p *past) figure(job int32) float64 { return float64(cmp.Or(p.estimated[job], p.actual[job])) }

// estimatedProjects counts the projects that have a job with both an estimate and actual hours.
func (p *past) estimatedProjects() (count int) {
	last := int32(-1)
	for job, project := range p.ProjectOf {
		if project != last && p.estimated[job] > 0 && p.actual[job] > 0 {
			count, last = count+1, project
		}
	}
	return count
}
