package recommend

import (
	"fmt"
	"math"
	"slices"

	"precedent/internal/cache"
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

	// The newest projects are kept, with what was known before them, so that a draft that ignores some gets the
	// others learned again. What an older project still adds to so many jobs is slight.
	before    *usualHours
	newest    []finishedProject
	relearned *cache.Cache[*usualHours]
}

const (
	relearnedJobs  = 20_000
	relearnedCache = 8
)

// finishedProject is a project as usual hours are learned from it.
type finishedProject struct {
	project    int32
	titleTerms []int32
	jobs       []finishedJob
}

type finishedJob struct {
	number int32
	categories
	logHours float64
}

// learnUsualHours also fills in what was usual for each past job in its day.
func (p *past) learnUsualHours() *usualHours {
	u := &usualHours{
		groups: p.groups, centre: p.firstLogHours(), relearned: cache.New[*usualHours](relearnedCache),
		scale:  learn.NewAdditive(int(p.groups.count) + p.Title.TermCount()),
		within: learn.NewAdditive(int(p.groups.effects())),
	}
	var buffer inputBuffer
	var jobs []finishedJob
	left := int32(len(p.ProjectOf))
	p.Timeline.Replay(func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			categories := p.categories(job)
			p.usual[job] = float32(u.of(&buffer, &categories))
			if p.expected[project] == 0 {
				p.expected[project] = float32(u.expected(&buffer, &categories, p.Title.Terms(p.Title.Of[project])))
			}
		}
	}, func(project int32) {
		first, end := p.Jobs(project)
		jobs = jobs[:0]
		for job := first; job < end; job++ {
			if value, known := p.logHours(job); known {
				jobs = append(jobs, finishedJob{job, p.categories(job), value})
			}
		}
		finished := finishedProject{project, p.Title.Terms(p.Title.Of[project]), jobs}
		if left -= end - first; left < relearnedJobs {
			u.keep(finished)
		}
		u.learn(&buffer, finished)
	})
	return u
}

// keep copies a project that is about to be learned, so that it holds on to nothing else.
func (u *usualHours) keep(finished finishedProject) {
	if u.before == nil {
		u.before = u.clone()
	}
	finished.jobs = slices.Clone(finished.jobs)
	for i := range finished.jobs {
		finished.jobs[i].groups = slices.Clone(finished.jobs[i].groups)
	}
	u.newest = append(u.newest, finished)
}

func (u *usualHours) clone() *usualHours {
	return &usualHours{groups: u.groups, centre: u.centre, scale: u.scale.Clone(), within: u.within.Clone()}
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
func (u *usualHours) learn(buffer *inputBuffer, finished finishedProject) {
	const expectedJobs = 2 // what the expected scale counts for against the jobs
	if len(finished.jobs) == 0 {
		return
	}
	sum, jobs := float32(0), float32(len(finished.jobs))
	for i := range finished.jobs {
		job := &finished.jobs[i]
		within, _ := u.within.Predict(u.jobInputs(buffer, &job.categories))
		sum += float32(job.logHours-u.centre) - within
	}
	inputs := u.projectInputs(buffer, &finished.jobs[0].categories, finished.titleTerms)
	expected, _ := u.scale.Predict(inputs)
	u.scale.Learn(inputs, sum/jobs)
	scale := (sum + expectedJobs*expected) / (jobs + expectedJobs)
	for i := range finished.jobs {
		job := &finished.jobs[i]
		u.within.Learn(u.jobInputs(buffer, &job.categories), float32(job.logHours-u.centre)-scale)
	}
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

// of returns the hours that such a job takes in a project of the firm's usual size.
func (u *usualHours) of(buffer *inputBuffer, job *categories) float64 {
	within, _ := u.within.Predict(u.jobInputs(buffer, job))
	return math.Exp(u.centre + float64(u.firmScale(buffer)+within))
}

// expected returns the size of a job's project, whose title has these terms, as a factor on the usual one.
func (u *usualHours) expected(buffer *inputBuffer, job *categories, titleTerms []int32) float64 {
	scale, _ := u.scale.Predict(u.projectInputs(buffer, job, titleTerms))
	return math.Exp(float64(scale - u.firmScale(buffer)))
}

func (u *usualHours) firmScale(buffer *inputBuffer) float32 {
	scale, _ := u.scale.Predict(appendGroups(buffer[:0], nil, projectPrior))
	return scale
}

// without returns the usual hours as they would be if some projects and jobs had not been learned.
func (u *usualHours) without(projects, jobs map[int32]bool) *usualHours {
	if len(projects)+len(jobs) == 0 {
		return u
	}
	return u.relearned.Memo(fmt.Sprint(projects, jobs), func(string) *usualHours { // fmt sorts the keys
		var buffer inputBuffer
		less := u.before.clone()
		ignored := func(job finishedJob) bool { return jobs[job.number] }
		for _, finished := range u.newest {
			if slices.ContainsFunc(finished.jobs, ignored) {
				finished.jobs = slices.DeleteFunc(slices.Clone(finished.jobs), ignored)
			}
			if !projects[finished.project] {
				less.learn(&buffer, finished)
			}
		}
		return less
	})
}
