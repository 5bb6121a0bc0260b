package recommend

import (
	"math"

	"precedent/internal/catalog"
)

// tally adds up weights for a few of very many jobs.
type tally struct {
	weights []float32
	jobs    []int32
}

func (t *tally) add(job int32, weight float32) {
	if t.weights[job] == 0 {
		t.jobs = append(t.jobs, job)
	}
	t.weights[job] += weight
}

// drain yields each job with its weight, and leaves the tally empty.
func (t *tally) drain(visit func(job int32, weight float32)) {
	for _, job := range t.jobs {
		visit(job, t.weights[job])
		t.weights[job] = 0
	}
	t.jobs = t.jobs[:0]
}

// namesakes lists past jobs by their titles and terms, oldest first.
type namesakes struct{ byTitle, byTerm catalog.Lists }

func newNamesakes(t *titles) namesakes {
	return namesakes{
		byTitle: catalog.NewLists(t.Count(), func(yield func(int32, int32) bool) {
			for job, number := range t.Of {
				yield(number, int32(job))
			}
		}),
		byTerm: catalog.NewLists(t.TermCount(), func(yield func(int32, int32) bool) {
			for job, number := range t.Of {
				for _, term := range t.Terms(number) {
					yield(term, int32(job))
				}
			}
		}),
	}
}

func newest(jobs []int32, limit int) []int32 { return jobs[max(len(jobs)-limit, 0):] }

// findEvidence returns the past jobs that say most about a job, with weights.
func (m *Model) findEvidence(q *question, job *askedJob, e *estimator, features []float32) []catalog.Scored {
	t := m.tallies.Get().(*tally)
	defer m.tallies.Put(t)

	row := make([]float64, len(features))
	for i, value := range features {
		row[i] = float64(value)
	}
	for rows := range e.forest.Leaves(row) {
		weight := 1 / float32(len(rows)*tTrees)
		for _, row := range rows {
			t.add(e.jobs[row], weight)
		}
	}
	addAlike := func(jobs []int32) {
		for _, past := range jobs {
			if cosine := m.titles.cosine(&job.title, m.titles.Of[past]); e.ratio[past] > 0 && cosine > 0 && tName > 0 {
				t.add(past, tName*cosine*cosine/float32(len(jobs)+10))
			}
		}
	}
	if job.title.Number > catalog.Blank {
		addAlike(newest(m.namesakes.byTitle.Of(job.title.Number), 40))
	}
	for _, term := range job.title.Terms {
		addAlike(newest(m.namesakes.byTerm.Of(term), 40))
	}

	c, best := m.catalog, catalog.NewBest(tKeep)
	t.drain(func(past int32, weight float32) {
		project := c.Owner[past]
		if q.ranking.Ignores(project) || len(q.ignoredJobs) > 0 && q.ignoredJobs[c.Job(past).ID] {
			return
		}
		cosine := m.titles.cosine(&job.title, m.titles.Of[past])
		alike := 1 + tCos*cosine*cosine
		if job.jobType > catalog.Blank && job.jobType == c.JobType.Of[past] {
			alike += tType
		}
		if tAge > 0 {
			weight *= float32(math.Pow(1+float64(m.lastDay-m.days[project])/90, -tAge))
		}
		best.Offer(past, weight*alike*float32(math.Exp(tSim*float64(q.ranking.Score(project)))))
	})
	return best.Unordered()
}
