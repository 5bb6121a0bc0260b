package recommend

import (
	"context"
	"math"

	"precedent/internal/learn"
)

// fewestProjects is how many projects must stand behind any number.
const fewestProjects = 5

// estimator finds the evidence for jobs on one basis.
type estimator struct {
	basis    basis
	habits   *habits
	forest   *learn.Forest
	jobs     []int32   // the job in each of the forest's rows
	ratio    []float32 // for each past job, actual hours / base; 0 if it is no evidence on this basis
	expected []float32
	projects int
}

// fitEstimator returns nil if too few projects can be learned from on this basis.
func fitEstimator(ctx context.Context, p *past, b basis) (*estimator, error) {
	e := &estimator{basis: b, habits: newHabits(p.groups), ratio: make([]float32, len(p.Owner)), expected: make([]float32, len(p.Owner))}
	columns, targets := e.replay(p)
	if e.projects < fewestProjects {
		return nil, ctx.Err()
	}
	var err error
	e.forest, err = learn.FitForest(ctx, columns, targets, learn.ForestOptions{
		Trees: tTrees, MinLeaf: tLeaf, FeatureShare: tShare, TreeRows: tRows, Seed: uint64(b),
	})
	return e, err
}

// replay learns the firm's habits, and describes each past job as it looked when it was offered.
func (e *estimator) replay(p *past) (columns [][]float32, targets []float32) {
	var inputs []learn.Input
	var row []float32
	logRatio := make([]float32, len(p.Owner))
	p.timeline.replay(func(project int32) {
		before := len(e.jobs)
		p.situations(project, e.basis, func(job int32, s *situation) {
			traits := p.groups.pastTraits(job)
			inputs = p.groups.appendInputs(inputs[:0], &traits)
			row = e.appendFeatures(row[:0], &traits, inputs, s)
			for len(columns) < len(row) {
				columns = append(columns, make([]float32, 0, len(p.Owner)))
			}
			for c, value := range row {
				columns[c] = append(columns[c], value)
			}
			e.ratio[job] = p.actual[job] / float32(math.Exp(s.logBase(e.basis)))
			logRatio[job] = float32(math.Log(float64(e.ratio[job])))
			e.expected[job] = row[0]
			e.jobs, targets = append(e.jobs, job), append(targets, squash(logRatio[job]))
		})
		e.projects += min(len(e.jobs)-before, 1)
	}, func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			if e.ratio[job] > 0 {
				traits := p.groups.pastTraits(job)
				inputs = p.groups.appendInputs(inputs[:0], &traits)
				e.habits.learn(&traits, inputs, logRatio[job])
			}
		}
	})
	return columns, targets
}

func (e *estimator) appendFeatures(to []float32, job *traits, inputs []learn.Input, s *situation) []float32 {
	return s.appendFeatures(e.habits.appendFeatures(to, job, inputs), e.basis)
}
