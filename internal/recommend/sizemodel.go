package recommend

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"precedent/internal/stats"
)

// sizeModel says how far some figures for a project's jobs show its size, and what the size does to a job.
//
// A figure's deviation is ln(figure / (usual hours · the factor expected of such a project)). It is the sum of
// a part that all jobs of the project share and of the job's own.
type sizeModel struct {
	shared, own float64 // the variances of these parts
	// elasticity is the slope of a job's ln hours on ln size. It is below 1 where a few jobs make a project large.
	elasticity float64
	variance   float64   // of the past projects' ln(factor / expected factor)
	factors    []float32 // of the past projects
}

// What is believed of a firm beforehand, and for how many projects that counts.
const (
	priorSharedVariance = 0.25
	priorOwnVariance    = 0.4
	priorSizeProjects   = 20
	leastElasticity     = 0.7
)

// mostPerFigure is how far each own figure can move ln size: by a quarter, so that no slip shakes the offer.
const mostPerFigure = 0.22

// learnSizes also gives each past job its base.
func (p *past) learnSizes(u *usualHours) *sizeModel {
	const newest = 3000
	var all intraclass
	jobs := 0.0
	for project := int32(max(len(p.Projects)-newest, 0)); int(project) < len(p.Projects); project++ {
		deviations := p.figuresOf(project).deviations
		if all.add(deviations); len(deviations) > 1 {
			jobs += float64(len(deviations))
		}
	}
	learned := all.weight / (all.weight + priorSizeProjects)
	shared := learned*max(all.products, 0)/max(jobs, 1) + (1-learned)*priorSharedVariance
	total := learned*all.squares/max(jobs, 1) + (1-learned)*(priorSharedVariance+priorOwnVariance)
	s := &sizeModel{shared: shared, own: max(total-shared, 0.01)}
	p.learnBases(s)
	p.learnFactors(s, u)
	return s
}

// figures are what a project's jobs say about its size: their estimates or, without one, their actual hours.
type figures struct {
	jobs              []int32
	usual, deviations []float64
	sum               float64
	estimated         bool // all of them
}

func (f *figures) add(job int32, figure, usual, expected float64) {
	f.jobs, f.usual, f.sum = append(f.jobs, job), append(f.usual, usual), f.sum+figure
	f.deviations = append(f.deviations, math.Log(figure/(usual*expected)))
}

// figuresOf sets a past project's figures against what was usual when it was offered.
func (p *past) figuresOf(project int32) *figures {
	f := &figures{estimated: true}
	for job, end := p.Jobs(project); job < end; job++ {
		if figure := p.figure(job); figure > 0 {
			f.add(job, figure, float64(p.usual[job]), float64(p.expected[project]))
			f.estimated = f.estimated && p.estimated[job] > 0
		}
	}
	return f
}

// learnBases sizes each past job as a lead would have: by the sum of the estimates. Actual hours would give
// the answer away, so a project without estimates sizes each job by the others.
func (p *past) learnBases(s *sizeModel) {
	products, squares := float64(priorSizeProjects), float64(priorSizeProjects)
	var shifts []float64
	for project := range int32(len(p.Projects)) {
		f, expected := p.figuresOf(project), float64(p.expected[project])
		whole, byOthers := math.Log(f.sum/s.together(f.usual)/expected), s.shiftsByOthers(f.deviations)
		for i, job := range f.jobs {
			shift := byOthers[i]
			if f.estimated {
				shift = whole
			}
			if f.estimated && p.actual[job] > 0 {
				products += shift * math.Log(float64(p.actual[job])/(f.usual[i]*expected))
				squares += shift * shift
			}
			p.sized[job], shifts = float32(f.usual[i]*expected*math.Exp(shift)), append(shifts, shift)
		}
	}
	s.elasticity = min(max(products/squares, leastElasticity), 1)
	s.variance = (floats.Dot(shifts, shifts) + priorSizeProjects*s.shared) / float64(len(shifts)+priorSizeProjects)
}

// learnFactors sizes the past projects against what is usual now. A project of few jobs stays near what was
// expected of it, since one large job does not make a large project.
func (p *past) learnFactors(s *sizeModel, u *usualHours) {
	var buffer inputBuffer
	s.factors = make([]float32, len(p.Projects))
	for project := range int32(len(p.Projects)) {
		var f figures
		expected := 1.0
		first, end := p.Jobs(project)
		for job := first; job < end; job++ {
			categories := p.categories(job)
			if job == first {
				expected = u.expected(&buffer, &categories, p.Title.Terms(p.Title.Of[project]))
			}
			if figure := p.figure(job); figure > 0 {
				f.usual, f.sum = append(f.usual, u.of(&buffer, &categories)), f.sum+figure
			}
		}
		if len(f.usual) > 0 {
			expected *= math.Pow(f.sum/s.together(f.usual)/expected, s.belief(len(f.usual)))
		}
		s.factors[project] = float32(expected)
	}
}

// belief is the share of their mean deviation that so many figures pass on to the size: n / (n + own / shared).
func (s *sizeModel) belief(figures int) float64 {
	return float64(figures) * s.shared / (float64(figures)*s.shared + s.own)
}

// uncertainty is the variance of a job's ln hours that comes of not knowing the size, after so many figures.
func (s *sizeModel) uncertainty(figures int) float64 {
	return max(s.elasticity*s.elasticity*s.variance-s.shared*s.belief(figures), 0)
}

// stretch is the factor on the pattern of a job in a project of a size.
func (s *sizeModel) stretch(size Size) float64 {
	return size.Expected * math.Pow(size.Factor/size.Expected, s.elasticity)
}

// shift is ln of the factor by which a lead's figures change the expected size: belief · their mean deviation,
// with each figure's part limited.
func (s *sizeModel) shift(deviations []float64) (shift float64) {
	for _, deviation := range deviations {
		part := s.belief(len(deviations)) * deviation / float64(len(deviations))
		shift += min(max(part, -mostPerFigure), mostPerFigure)
	}
	return shift
}

// shiftsByOthers returns, for each figure, belief · the mean deviation of the others.
func (s *sizeModel) shiftsByOthers(deviations []float64) []float64 {
	shifts := s.clipped(deviations)
	sum, others := floats.Sum(shifts), len(shifts)-1
	for i, deviation := range shifts {
		shifts[i] = s.belief(others) * (sum - deviation) / float64(max(others, 1))
	}
	return shifts
}

// clipped keeps deviations near their median, so that one odd job says little about the others.
func (s *sizeModel) clipped(deviations []float64) []float64 {
	const stdDevs = 1.5
	middle, reach := stats.Median(deviations), stdDevs*math.Sqrt(s.own)
	clipped := slices.Clone(deviations)
	for i := range clipped {
		clipped[i] = min(max(clipped[i], middle-reach), middle+reach)
	}
	return clipped
}

// together is the typical total of jobs with these typical hours. It is above their sum, since some of many
// jobs come out far larger. By Fenton and Wilkinson, for lognormal hours of variance v and shares s, it is
//
//	sum · √(eᵛ / (1 + (eᵛ − 1)·Σ s²))
func (s *sizeModel) together(usual []float64) float64 {
	if len(usual) == 0 {
		return 0
	}
	sum, skew := floats.Sum(usual), math.Exp(s.own)
	return sum * math.Sqrt(skew/(1+(skew-1)*floats.Dot(usual, usual)/(sum*sum)))
}
