package recommend

import (
	"cmp"
	"math"
	"slices"

	"precedent/internal/service"
)

// Hours follow a quantity as hours = a·countᵉ, where e is the elasticity.
const (
	// PriorElasticity is what is believed beforehand: twice the pages take 1.6 times the hours.
	PriorElasticity = 0.7
	// The standard deviations of an elasticity about what is believed of it, and of a job's ln hours about the curve.
	elasticityStdDev = 0.25
	curveStdDev      = 0.5
	// priorSquares is what the belief counts for, as a sum of squares of ln count.
	priorSquares = curveStdDev * curveStdDev / (elasticityStdDev * elasticityStdDev)
	// curveJobs is how many jobs a curve is fitted to, the newest of the most alike titles.
	curveJobs = 200
)

// Curve is how the hours of one service follow its quantity. It passes through Count and Hours, the geometric means of
// the past jobs that state a quantity in the same unit.
type Curve struct {
	Count, Hours float64
	Elasticity   float64 // from 0 to 1
	Jobs         int
	// Learned is the share of the elasticity that these jobs decide. The rest is from the firm's others, and the prior.
	Learned float64
}

// At returns the typical hours for a count.
func (c *Curve) At(count float64) float64 { return c.Hours * c.factor(count, c.Count) }

// factor is by how much the hours for one count exceed those for another.
func (c *Curve) factor(count, other float64) float64 { return math.Pow(count/other, c.Elasticity) }

// variance is that of ln hours at a count, which comes of not knowing the elasticity. Its limit keeps even the low end
// of a range from falling as the count rises.
func (c *Curve) variance(count float64) float64 {
	stdDev := min(elasticityStdDev*math.Sqrt(1-c.Learned), c.Elasticity/3) * math.Log(count/c.Count)
	return stdDev * stdDev
}

// logLine gathers the regression of ln hours on ln count, by Welford's updates.
type logLine struct {
	jobs, meanCount, meanHours float64
	slope
}

// slope is the centred sums from which a slope follows.
type slope struct{ products, squares float64 }

func (l *logLine) add(count, hours float64) {
	x, y := math.Log(count), math.Log(hours)
	l.jobs++
	dx := x - l.meanCount
	l.meanCount += dx / l.jobs
	l.meanHours += (y - l.meanHours) / l.jobs
	l.products += dx * (y - l.meanHours)
	l.squares += dx * (x - l.meanCount)
}

// shrunkTo returns (products + priorSquares·belief) / (squares + priorSquares), kept from 0 to 1: more never takes
// less, and twice as much at most twice as long.
func (s slope) shrunkTo(belief float64) float64 {
	return min(max((s.products+priorSquares*belief)/(s.squares+priorSquares), 0), 1)
}

type serviceUnit struct {
	service service.ID
	unit    string
}

// elasticities are the slopes within each service and unit, and their sum for the whole firm.
type elasticities struct {
	lines map[serviceUnit]*logLine
	firm  slope
}

func (p *past) learnElasticities() elasticities {
	e := elasticities{lines: map[serviceUnit]*logLine{}}
	for job := range int32(len(p.ProjectOf)) {
		quantity := p.Quantity(job)
		if !quantity.Known() || p.actual[job] == 0 {
			continue
		}
		key := serviceUnit{p.Services().OfJob(job), quantity.Unit}
		if e.lines[key] == nil {
			e.lines[key] = &logLine{}
		}
		line := e.lines[key]
		before := line.slope
		line.add(quantity.Count, float64(p.actual[job]))
		e.firm.products += line.products - before.products
		e.firm.squares += line.squares - before.squares
	}
	return e
}

// ofOthers returns the firm's elasticity without one service, whose jobs would otherwise count twice.
func (e *elasticities) ofOthers(key serviceUnit) float64 {
	others := e.firm
	if line := e.lines[key]; line != nil {
		others.products -= line.products
		others.squares -= line.squares
	}
	return others.shrunkTo(PriorElasticity)
}

// fitCurve returns the curve for a job's quantity and the jobs behind it, or nil if no closely like job has that unit.
// Neither depends on the job's count.
func (m *Model) fitCurve(q *question, job *askedJob) (*Curve, []int32) {
	var line logLine
	var jobs []int32
	for _, title := range job.alike {
		if title.Score < closeLikeness {
			break
		}
		all := m.titleIndex.jobs.Of(title.Number)
		for _, number := range slices.Backward(all[max(len(all)-newestOfTitle, 0):]) {
			if len(jobs) == curveJobs {
				break
			}
			if count := m.countOf(number, job.Quantity.Unit); count > 0 && q.admits(number, m.corpus.ProjectOf[number]) {
				line.add(count, positive(m.corpus.Job(number).Actual))
				jobs = append(jobs, number)
			}
		}
	}
	if len(jobs) == 0 {
		return nil, nil
	}
	belief := m.elasticities.ofOthers(serviceUnit{m.corpus.Services().OfJob(jobs[0]), job.Quantity.Unit})
	return &Curve{
		Count: math.Exp(line.meanCount), Hours: math.Exp(line.meanHours), Jobs: len(jobs),
		Elasticity: line.shrunkTo(belief), Learned: line.squares / (line.squares + priorSquares),
	}, jobs
}

// countOf returns a past job's count in a unit, or 0 if it has none. "Workshop" is one workshop without saying so.
func (m *Model) countOf(job int32, unit string) float64 {
	quantity, titles := m.corpus.Quantity(job), m.corpus.JobTitle
	if quantity.Known() && quantity.Unit == unit {
		return quantity.Count
	}
	if title := titles.Spelling(titles.Of[job]); service.IsOne(title, unit) && service.IsOne(title, quantity.Unit) {
		return cmp.Or(quantity.Count, 1)
	}
	return 0
}

// byQuantity reports whether a job's hours follow from its quantity. Own hours reflect that already.
func (job *askedJob) byQuantity() bool { return job.curve != nil && !job.Own.Positive() }

// follow gives a pattern without own hours those of its curve.
func (p *pattern) follow(curve *Curve, count float64) {
	p.Curve, p.Base, p.Hours = curve, curve.Hours, curve.At(count)
	p.spread.widen(curve.variance(count))
}

// quantityFactor returns the factor from a past job's hours to those of a job's quantity, and the past job's count.
// Both are 0 if the two cannot be compared.
func (m *Model) quantityFactor(job *askedJob, past int32) (factor, count float64) {
	if job.curve == nil {
		return 0, 0
	}
	if count = m.countOf(past, job.Quantity.Unit); count == 0 {
		return 0, 0
	}
	return job.curve.factor(job.Quantity.Count, count), count
}
