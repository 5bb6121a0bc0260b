package recommend

import (
	"math"

	"precedent/internal/learn"
	"precedent/internal/service"
	"precedent/internal/stats"
)

// The priors for the effects on ln usual hours.
var (
	jobPrior     = priorStdDev{group: 0.3, terms: 0.75}
	projectPrior = priorStdDev{group: 0.3, terms: 0.2}
)

// usualHours knows what such jobs usually take, from names and words alone:
//
//	ln usual = centre + scale(project) + within(job)
//
// where within is what sets a job apart from the others in its project.
type usualHours struct {
	groups        *groups
	scale, within *learn.Additive
	centre        float64 // ln hours
	known         bool    // whether any past job has hours
}

// learnUsualHours also fills in what was usual for each past job in its day.
func (p *past) learnUsualHours() *usualHours {
	u := &usualHours{
		groups: p.groups, centre: p.firstLogHours(),
		scale:  learn.NewAdditive(int(p.groups.count) + p.Title.TermCount()),
		within: learn.NewAdditive(int(p.groups.effects())),
	}
	var buffer inputBuffer
	p.Timeline.Replay(func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			categories := p.categories(job)
			p.usual[job] = float32(u.of(&buffer, &categories, p.Title.Terms(p.Title.Of[project])))
		}
	}, func(project int32) { u.learn(&buffer, p, project) })
	return u
}

// logHours is what is learned of a past job: midway between its estimate and its actual hours, or
// the one that it has. Estimates are steadier, and actual hours truer.
func (p *past) logHours(job int32) (value float64, known bool) {
	estimated, actual := float64(p.estimated[job]), float64(p.actual[job])
	if estimated > 0 && actual > 0 {
		return math.Log(estimated*actual) / 2, true
	}
	return math.Log(estimated + actual), estimated+actual > 0
}

// firstLogHours is where learning starts, so that it does not matter in what order of magnitude a firm works.
func (p *past) firstLogHours() float64 {
	const enough = 50
	var first []float64
	for job := int32(0); int(job) < len(p.ProjectOf) && len(first) < enough; job++ {
		if value, known := p.logHours(job); known {
			first = append(first, value)
		}
	}
	return stats.Median(first)
}

// learn takes in a finished project. With residual = ln hours − centre − within for each job, the scale model
// learns their mean. The within model then learns what is left after the project's shrunken scale:
//
//	(Σ residual + expectedJobs·predicted scale) / (jobs + expectedJobs)
func (u *usualHours) learn(buffer *inputBuffer, p *past, project int32) {
	const expectedJobs = 2 // what the expected scale counts for against the jobs
	first, end := p.Jobs(project)
	var categories categories
	var sum, jobs float32
	for job := first; job < end; job++ {
		if value, known := p.logHours(job); known {
			categories = p.categories(job)
			within, _ := u.within.Predict(u.jobInputs(buffer, &categories))
			sum = sum + float32(value-u.centre) - within
			jobs++
		}
	}
	if jobs == 0 {
		return
	}
	inputs := u.projectInputs(buffer, &categories, p.Title.Terms(p.Title.Of[project]))
	expected, _ := u.scale.Predict(inputs)
	u.scale.Learn(inputs, sum/jobs)
	scale := (sum + expectedJobs*expected) / (jobs + expectedJobs)
	for job := first; job < end; job++ {
		if value, known := p.logHours(job); known {
			categories = p.categories(job)
			u.within.Learn(u.jobInputs(buffer, &categories), float32(value-u.centre)-scale)
		}
	}
	u.known = true
}

func (u *usualHours) jobInputs(buffer *inputBuffer, job *categories) []learn.Input {
	return u.groups.appendTerms(appendGroups(buffer[:0], job.groups[:jobGroupings], jobPrior), &job.title, jobPrior)
}

func (u *usualHours) projectInputs(buffer *inputBuffer, job *categories, titleTerms []int32) []learn.Input {
	inputs := appendGroups(buffer[:0], job.groups[jobGroupings:], projectPrior)
	for term := range service.Distinct(titleTerms) {
		inputs = append(inputs, learn.Input{Effect: u.groups.count + term, Factor: projectPrior.terms})
	}
	return inputs
}

// of returns the usual hours of a job in a project whose title has these terms.
func (u *usualHours) of(buffer *inputBuffer, job *categories, titleTerms []int32) float64 {
	scale, _ := u.scale.Predict(u.projectInputs(buffer, job, titleTerms))
	within, _ := u.within.Predict(u.jobInputs(buffer, job))
	return math.Exp(u.centre + float64(scale+within))
}
