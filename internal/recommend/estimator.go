package recommend

import (
	"context"
	"math"

	"precedent/internal/learn"
)

// fewestProjects is how many projects must stand behind any number.
const fewestProjects = 5

// leafJobs is the fewest jobs in a leaf.
const leafJobs = 14

// forestOptions saves half the trees where they add nothing: in a large history, whose trees are grown
// on different jobs and find more evidence than is kept, and where the offer's scale is unknown anyway.
func forestOptions(b basis, jobs int) learn.ForestOptions {
	options := learn.ForestOptions{Trees: 64, MinLeaf: leafJobs, FeatureShare: 0.4, TreeRows: 10_000}
	if jobs > 3*options.TreeRows || b == fromUsual {
		options.Trees /= 2
	}
	return options
}

// forestJobs bounds the time and memory of learning. Jobs before the newest so many still shape the
// encoder, and join the evidence through their titles.
const forestJobs = 300_000

// estimator finds the evidence for jobs on one basis.
type estimator struct {
	basis     basis
	hintSlope float64
	encoder   *encoder
	forest    *learn.Forest
	jobs      []int32   // the job in each of the forest's rows
	outcomes  []outcome // for each past job
	projects  int       // how many have a job that is evidence
	low, high float64   // the range of the past jobs' ln base
	calibration
}

// outcome is how a past job went. Its ratio is 0 if it is no evidence on this basis.
type outcome struct {
	ratio   float32 // actual hours / base
	logBase float32
}

func (o outcome) logRatio() float32 { return float32(math.Log(float64(o.ratio))) }

// examples describe past jobs as they looked when they were offered.
type examples struct {
	columns [][]float32
	targets []float32
}

// fitEstimator returns nil if too few projects can be learned from on this basis.
func (m *Model) fitEstimator(ctx context.Context, p *past, b basis) (*estimator, error) {
	e := &estimator{
		basis: b, encoder: newEncoder(p.groups), outcomes: make([]outcome, len(p.ProjectOf)),
		low: math.Inf(1), high: math.Inf(-1),
	}
	if b == fromUsual {
		e.hintSlope = p.hintSlope()
	}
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
		p.situations(project, e.basis, func(job int32, s situation) {
			logs := s.logFeatures(e.basis, e.hintSlope)
			e.outcomes[job] = outcome{p.actual[job] / float32(math.Exp(logs.base)), float32(logs.base)}
			e.low = min(e.low, logs.base)
			e.high = max(e.high, logs.base)
			linear[job] = logs.covariates()
			usable = 1
			if int(job) >= len(p.ProjectOf)-rows {
				categories := p.categories(job)
				row = e.appendFeatures(row[:0], &buffer, &categories, &s, &logs)
				training.add(row, softClip(e.outcomes[job].logRatio()))
				e.jobs = append(e.jobs, job)
			}
		})
		e.projects += usable
	}, func(project int32) {
		for job, end := p.Jobs(project); job < end; job++ {
			if e.outcomes[job].ratio > 0 {
				categories := p.categories(job)
				e.encoder.learn(&buffer, &categories, linear[job], e.outcomes[job].logRatio())
			}
		}
	})
	return training
}

func (e *estimator) appendFeatures(
	to []float32, buffer *inputBuffer, job *categories, s *situation, m *logFeatures,
) []float32 {
	return s.appendFeatures(e.encoder.appendFeatures(to, buffer, job, m.covariates()), e.basis, m)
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
