// Package paper proposes hours as von Rohr, Witschel and Martin (2018) do: the jobs of similar
// projects are mapped to the new job by terms and type, and a support vector regression on the
// six best features of their Table 2 predicts its hours. The paper leaves the neighbourhood
// sizes, the regression's constants and the range open; those here are ours.
package paper

import (
	"math"
	"slices"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/stats"
)

// Neighbours is how many of the most similar projects lend their jobs.
const Neighbours = 100

// Model is a history prepared for mapping jobs. It never changes, and is safe for concurrent use.
type Model struct {
	corpus   *corpus.Corpus
	projects []pastProject // by their number in the corpus
	// The firm's usual interval, with and without own hours to scale from.
	ratioInterval, hoursInterval interval
}

// names are those of a project or an offer, by their numbers in the corpus.
type names struct{ customer, contact, lead int32 }

type pastProject struct {
	names
	date    history.Date
	logSize float64
	jobs    []pastJob // those with actual hours
}

type pastJob struct {
	id                 history.JobID
	logHours, logRatio float64 // ln actual, and ln(actual / estimated)
	project            int32
	title, jobType     int32
	estimated          bool
}

// Fit prepares the finished projects of a corpus.
func Fit(c *corpus.Corpus) *Model {
	model := &Model{corpus: c, projects: make([]pastProject, len(c.Projects))}
	jobs := make([]pastJob, 0, len(c.ProjectOf))
	for p, source := range c.Projects {
		first := len(jobs)
		jobs = appendJobs(jobs, c, int32(p))
		model.projects[p] = pastProject{
			names: names{c.Customer.Of[p], c.Contact.Of[p], c.Lead.Of[p]},
			date:  source.Date, logSize: logSize(corpus.SizeOf(source)), jobs: jobs[first:],
		}
	}
	ratios, hours := make([]float64, 0, len(jobs)), make([]float64, 0, len(jobs))
	for _, job := range jobs {
		hours = append(hours, job.logHours)
		if job.estimated {
			ratios = append(ratios, job.logRatio)
		}
	}
	model.ratioInterval, model.hoursInterval = firmInterval(ratios), firmInterval(hours)
	return model
}

func appendJobs(to []pastJob, c *corpus.Corpus, project int32) []pastJob {
	for number, end := c.Jobs(project); number < end; number++ {
		source := c.Job(number)
		if !source.Actual.Positive() {
			continue
		}
		job := pastJob{
			id: source.ID, project: project, title: c.JobTitle.Of[number], jobType: c.JobType.Of[number],
			logHours: math.Log(source.Actual.Value), estimated: source.Estimated.Positive(),
		}
		if job.estimated {
			job.logRatio = math.Log(source.Actual.Value / source.Estimated.Value)
		}
		to = append(to, job)
	}
	return to
}

// logSize counts a project of no hours as one of a few minutes.
func logSize(hours float64) float64 { return math.Log(max(hours, 0.1)) }

// target is what the regression learns: ln(actual / estimated) when the new job has own hours
// to scale from, and otherwise ln(actual).
func (j *pastJob) target(fromOwn bool) float64 {
	if fromOwn {
		return j.logRatio
	}
	return j.logHours
}

// interval is how far the 10th and 90th percentiles lie from the centre, as logarithms.
type interval struct{ below, above float64 }

func intervalOf(sorted []float64, centre float64) interval {
	return interval{max(centre-stats.Quantile(sorted, 0.1), 0), max(stats.Quantile(sorted, 0.9)-centre, 0)}
}

// priorJobs is how many jobs the wider view counts for when an interval is shrunk towards it.
const priorJobs = 10

// shrunk is (n·own + priorJobs·prior) / (n + priorJobs) for n jobs, so that few never give a narrow range.
func (r interval) shrunk(prior interval, n int) interval {
	own := float64(n) / float64(n+priorJobs)
	return interval{own*r.below + (1-own)*prior.below, own*r.above + (1-own)*prior.above}
}

// firmInterval is the interval over a whole history. Knowing nothing, it is a third to three times.
// It sorts the targets.
func firmInterval(targets []float64) interval {
	slices.Sort(targets)
	return intervalOf(targets, stats.Quantile(targets, 0.5)).shrunk(interval{math.Log(3), math.Log(3)}, len(targets))
}
