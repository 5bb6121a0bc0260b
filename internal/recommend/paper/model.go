// Package paper proposes hours as von Rohr, Witschel and Martin (2018) do: the jobs of similar
// projects are mapped to the new job by terms and type, and a support vector regression on the
// six best features of their Table 2 predicts its hours. The paper leaves the neighbourhood
// sizes, the regression's constants and the range open; those here are ours.
package paper

import (
	"math"

	"precedent/internal/corpus"
	"precedent/internal/history"
	"precedent/internal/service"
	"precedent/internal/stats"
)

// Neighbours is how many of the most similar projects lend their jobs.
const Neighbours = 100

// Model is a history prepared for mapping jobs. It never changes, and is safe for concurrent use.
type Model struct {
	titles   *service.Titles
	projects map[history.ProjectID]*pastProject
	// The firm's usual interval, with and without own hours to scale from.
	ratioInterval, hoursInterval interval
}

// pastProject holds names in the form in which they are compared.
type pastProject struct {
	source                  *history.Project
	customer, contact, lead string
	logSize                 float64
	jobs                    []pastJob
}

type pastJob struct {
	source    *history.Job
	project   *pastProject
	jobType   string
	title     int32 // its number in the model's titles
	estimated bool
}

// Fit prepares the finished projects of a corpus.
func Fit(c *corpus.Corpus) *Model {
	model := &Model{titles: c.JobTitle, projects: make(map[history.ProjectID]*pastProject, len(c.Projects))}
	var ratios, hours []float64
	for p, source := range c.Projects {
		first, end := c.Jobs(int32(p))
		project := prepare(source, c.JobTitle.Of[first:end])
		model.projects[source.ID] = project
		for _, job := range project.jobs {
			hours = append(hours, job.target(false))
			if job.estimated {
				ratios = append(ratios, job.target(true))
			}
		}
	}
	model.ratioInterval, model.hoursInterval = firmInterval(ratios), firmInterval(hours)
	return model
}

func prepare(source *history.Project, titles []int32) *pastProject {
	project := &pastProject{
		source: source, logSize: logSize(corpus.SizeOf(source)),
		customer: history.Fold(source.Customer), contact: history.Fold(source.Contact), lead: history.Fold(source.Lead),
	}
	for i := range source.Jobs {
		if job := &source.Jobs[i]; job.Actual.Positive() {
			project.jobs = append(project.jobs, pastJob{
				job, project, history.Fold(job.Type), titles[i], job.Estimated.Positive(),
			})
		}
	}
	return project
}

// logSize counts a project of no hours as one of a few minutes.
func logSize(hours float64) float64 { return math.Log(max(hours, 0.1)) }

// target is what the regression learns: ln(actual / estimated) when the new job has own hours
// to scale from, and otherwise ln(actual).
func (j *pastJob) target(fromOwn bool) float64 {
	if fromOwn {
		return math.Log(j.source.Actual.Value / j.source.Estimated.Value)
	}
	return math.Log(j.source.Actual.Value)
}

// interval is how far the 10th and 90th percentiles lie from the centre, as logarithms.
type interval struct{ below, above float64 }

func intervalOf(values []float64, centre float64) interval {
	sorted := stats.Sorted(values)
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
func firmInterval(targets []float64) interval {
	return intervalOf(targets, stats.Median(targets)).shrunk(interval{math.Log(3), math.Log(3)}, len(targets))
}
