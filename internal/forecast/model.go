package forecast

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/stats"
)

// Model is what a firm's finished projects say about its running ones.
type Model struct {
	// Usual is the median of a project's actual hours / its estimate, shrunk towards 1.
	Usual float64
	// Carry is the power to which the pace so far goes on in the remaining work, from 0 to mostCarry.
	Carry float64
	// Spread is the mean |ln(final hours / forecast)| of replayed projects, scaled to one with all work to come.
	Spread float64
	// Projects is how many of the firm's own it has learned from.
	Projects int
}

// Prior is the model of a firm without history. Carry and Spread are those of the two public firms.
var Prior = Model{Usual: 1, Carry: 1, Spread: 0.4}

const (
	// recentProjects is how many are learned from, since a firm's habits drift.
	recentProjects = 200
	// priorProjects is with how many projects the firm's own history counts as much as the prior.
	priorProjects = 20
	// carryPenalty pulls towards the prior. It is high, because the slope of 200 projects is noisy.
	carryPenalty = 30
	mostCarry    = 1.5
	// drift is by how much a firm's median ln(actual / estimate) wanders from season to season.
	drift = 0.1
)

// Past is the finished projects that can be learned from. It never changes.
type Past struct{ projects []finished }

// finished is a project's estimated jobs with their actual hours, in the order in which they were done.
type finished struct {
	day               history.Date
	jobs              []Job
	estimated, actual float64
}

// NewPast keeps of a history the finished projects that have estimates and actual hours.
func NewPast(projects []history.Project) *Past {
	past := &Past{}
	for i := range projects {
		if project := finishedOf(&projects[i]); !project.day.IsZero() && project.actual > 0 {
			past.projects = append(past.projects, project)
		}
	}
	slices.SortStableFunc(past.projects, func(a, b finished) int { return cmp.Compare(a.day, b.day) })
	return past
}

func finishedOf(project *history.Project) finished {
	f := finished{day: project.Finished(), jobs: make([]Job, 0, len(project.Jobs))}
	jobs, byDay := project.Jobs, func(a, b history.Job) int { return cmp.Compare(a.Finished, b.Finished) }
	if !slices.IsSortedFunc(jobs, byDay) {
		jobs = slices.SortedStableFunc(slices.Values(jobs), byDay)
	}
	for _, job := range jobs {
		if job.Estimated.Positive() && job.Actual.Known {
			f.jobs = append(f.jobs, Job{Planned: job.Estimated, Worked: job.Actual, Done: true})
			f.estimated += job.Estimated.Value
			f.actual += max(job.Actual.Value, 0)
		}
	}
	return f
}

// Before learns from the projects that were finished before a day, or from all if the day is unknown.
// A project is forecast by the model of its first day, so it never sees its own future, and its forecast
// does not move when other projects end.
func (p *Past) Before(day history.Date) Model {
	end := len(p.projects)
	if !day.IsZero() {
		end, _ = slices.BinarySearchFunc(p.projects, day, func(f finished, day history.Date) int {
			return cmp.Compare(f.day, day)
		})
	}
	recent := p.projects[max(end-recentProjects, 0):end]
	m := Prior
	m.Projects, m.Usual = len(recent), usual(recent)
	cuts := m.replay(recent)
	m.Carry = carry(cuts)
	m.Spread = spread(cuts, m.Carry)
	return m
}

// usual is exp(b · b² / (b² + drift²)), where b is the median ln(actual / estimate) · n / (n + priorProjects).
// So a bias that is no larger than the drift hardly counts, and a large one counts nearly in full.
func usual(projects []finished) float64 {
	ratios := make([]float64, len(projects))
	for i, project := range projects {
		ratios[i] = math.Log(project.actual / project.estimated)
	}
	n := float64(len(projects))
	bias := stats.Median(ratios) * n / (n + priorProjects)
	return math.Exp(bias * bias * bias / (bias*bias + drift*drift))
}

// cut is a finished project at a moment between two of its jobs.
type cut struct {
	worked, pace   float64 // so far
	expected, took float64 // of the jobs still to come
}

// cutShares are the shares of its estimate after which a project is cut.
var cutShares = [...]float64{1.0 / 3, 2.0 / 3}

// replay lets each project do its jobs one after another, and cuts it after those that pass one of cutShares.
func (m Model) replay(projects []finished) []cut {
	var cuts []cut
	var jobs []Job
	for _, project := range projects {
		for _, share := range cutShares {
			var c cut
			jobs = append(jobs[:0], project.jobs...)
			for i, job := range jobs {
				if c.worked < share*project.estimated {
					c.worked += job.worked()
					continue
				}
				jobs[i] = Job{Planned: job.Planned}
				c.expected += m.left(jobs[i], 1, 0)
				c.took += job.worked()
			}
			if c.took > 0 {
				c.pace = m.paceSoFar(jobs)
				cuts = append(cuts, c)
			}
		}
	}
	return cuts
}

// carry is the slope of ln(took / expected) on ln(pace), shrunk towards the prior's.
func carry(cuts []cut) float64 {
	if len(cuts) < 2 {
		return Prior.Carry
	}
	paces, beyondPrior := make([]float64, len(cuts)), make([]float64, len(cuts))
	for i, c := range cuts {
		paces[i] = math.Log(c.pace)
		beyondPrior[i] = math.Log(c.took/c.expected) - Prior.Carry*paces[i]
	}
	ridge, err := learn.FitRidge([][]float64{paces}, beyondPrior, []float64{carryPenalty})
	if err != nil {
		return Prior.Carry
	}
	return min(max(Prior.Carry+ridge.Slopes[0], 0), mostCarry)
}

func spread(cuts []cut, carry float64) float64 {
	priorCuts := float64(priorProjects * len(cutShares))
	sum := Prior.Spread * priorCuts
	for _, c := range cuts {
		left := c.expected * math.Pow(c.pace, carry)
		total := c.worked + left
		sum += math.Abs(math.Log((c.worked+c.took)/total)) / uncertainShare(left, total)
	}
	return sum / (priorCuts + float64(len(cuts)))
}
