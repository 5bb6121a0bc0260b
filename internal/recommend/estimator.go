package recommend

import (
	"context"
	"math"

	"precedent/internal/learn"
)

// fewestProjects is from how many projects a forest is grown.
const fewestProjects = 5

// leafJobs is the fewest jobs in a leaf. Hours without the lead's figure are noisier, and need more.
var leafJobs = [bases]int{fromOwn: 14, fromUsual: 28}

// forestOptions saves half the trees in a large history, where they are grown on different jobs and find more
// neighbours than are kept.
func forestOptions(b basis, jobs int) learn.ForestOptions {
	options := learn.ForestOptions{Trees: 64, MinLeaf: leafJobs[b], FeatureShare: 0.4, TreeRows: 10_000}
	if jobs > 3*options.TreeRows {
		options.Trees /= 2
	}
	return options
}

// forestJobs bounds the time and memory of learning. Jobs before the newest so many still shape the
// encoder, and can be precedents.
const forestJobs = 300_000

// estimator finds the neighbours of jobs on one basis.
type estimator struct {
	basis    basis
	encoder  *encoder
	forest   *learn.Forest
	jobs     []int32   // the job in each of the forest's rows
	outcomes []outcome // for each past job
	projects int       // how many have a job that is evidence
	calibration
}

// outcome is how a past job went. Its ratio is 0 if it is no evidence on this basis.
type outcome struct {
	ratio, logRatio float32 // actual hours / base
	logBase         float32
	project, title  int32 // repeated from the corpus, so that weighing a neighbour waits for memory once
}

// examples describe past jobs as they looked when they were offered.
type examples struct {
	columns [][]float32
	targets []float32
}

// fitEstimator returns nil if too few projects can be learned from on this basis.
func (m *Model) fitEstimator(ctx context.Context, p *past, b basis) (*estimator, error) {
	e := &estimator{basis: b, encoder: newEncoder(p.groups), outcomes: make([]outcome, len(p.ProjectOf))}
	training := e.replay(p)
	if e.projects < fewestProjects || len(e.jobs) == 0 {
		return nil, ctx.Err()
	}
	forest, err := learn.FitForest(ctx, training.columns, training.targets, forestOptions(b, len(e.jobs)))
	if err != nil {
		return nil, err
	}
	e.forest = forest
	e.calibration = m.calibrate(e, training)
	return e, ctx.Err()
}

// replay trains the encoder in time order, so that no job is described by its own outcome.
func (e *estimator) replay(p *past) *examples {
	var buffer inputBuffer
	var row []float32
	linear := make([]covariates, len(p.ProjectOf))
	rows := min(len(p.ProjectOf), forestJobs)
	training := &examples{targets: make([]float32, 0, rows)}
	e.jobs = make([]int32, 0, rows)
	p.Timeline.Replay(func(project int32) {
		usable := 0
		for job, end := p.Jobs(project); job < end; job++ {
			base := [bases]float32{fromOwn: p.estimated[job], fromUsual: p.sized[job]}[e.basis]
			if base == 0 || p.actual[job] == 0 {
				continue
			}
			s := situation{float64(p.estimated[job]), float64(p.usual[job]), float64(p.expected[project])}
			ratio := p.actual[job] / base
			e.outcomes[job] = outcome{ratio, float32(math.Log(float64(ratio))), s.logBase(e.basis), project, p.JobTitle.Of[job]}
			linear[job], usable = s.covariates(e.basis), 1
			if int(job) >= len(p.ProjectOf)-rows {
				categories := p.categories(job)
				row = e.appendFeatures(row[:0], &buffer, &categories, &s)
				training.add(row, softClip(e.outcomes[job].logRatio))
				e.jobs = append(e.jobs, job)
			}
		}
		e.projects += usable
	}, func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			if e.outcomes[job].ratio > 0 {
				categories := p.categories(job)
				e.encoder.learn(&buffer, &categories, linear[job], e.outcomes[job].logRatio)
			}
		}
	})
	return training
}

func (e *estimator) appendFeatures(to []float32, buffer *inputBuffer, job *categories, s *situation) []float32 {
	return s.appendFeatures(e.encoder.appendFeatures(to, buffer, job, s.covariates(e.basis)), e.basis)
}

func (x *examples) add(row []float32, target float32) {
	for len(x.columns) < len(row) {
		x.columns = append(x.columns, make([]float32, 0, cap(x.targets)))
	}
	for c, value := range row {
		x.columns[c] = append(x.columns[c], value)
	}
	x.targets = append(x.targets, target)
}

func (x *examples) row(number int) []float32 {
	row := make([]float32, len(x.columns))
	for c, column := range x.columns {
		row[c] = column[number]
	}
	return row
}
