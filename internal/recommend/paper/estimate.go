package paper

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"precedent/internal/history"
	"precedent/internal/learn"
	"precedent/internal/stats"
)

// The constants apply to features scaled to [0, 1] and targets scaled to a deviation of 1.
// Own hours leave mostly noise to explain, so that regression is held flatter.
var (
	hoursRegression = learn.SVRSettings{Cost: 1, Epsilon: 0.05, Tolerance: 1e-2}
	ratioRegression = learn.SVRSettings{Cost: 0.1, Epsilon: 0.05, Tolerance: 1e-2}
)

// Estimate is the hours proposed for one job.
type Estimate struct {
	P10, P50, P90 float64
	// OwnShare is how much of the range comes from the mapped jobs, and not from the firm's usual spread.
	OwnShare float64
}

// Propose returns hours for a job, or nil if the similar projects have too few jobs like it.
// Beside own hours, only jobs with an estimate count.
func (q *Query) Propose(title, jobType string, own history.Hours) *Estimate {
	jobs := q.mapJobs(title, jobType, own.Positive())
	if jobs == nil {
		return nil
	}
	return q.regress(jobs, history.Hours{Value: own.Value, Known: own.Positive()})
}

func (q *Query) regress(jobs []mappedJob, own history.Hours) *Estimate {
	base, usual, regression := 1.0, q.model.hoursInterval, hoursRegression
	if own.Known {
		base, usual, regression = own.Value, q.model.ratioInterval, ratioRegression
	}
	rows, targets := make([][]float64, len(jobs)), make([]float64, len(jobs))
	cells := make([][featureCount]float64, len(jobs))
	for i, job := range jobs {
		cells[i] = q.features(job)
		rows[i], targets[i] = cells[i][:], job.target(own.Known)
	}
	centre, residuals := predict(rows, targets, q.ownFeatures(), regression)
	typical := base * math.Exp(centre)
	slices.Sort(residuals)
	span := intervalOf(residuals, 0).shrunk(usual, len(jobs))
	return &Estimate{
		P10: typical * math.Exp(-span.below), P50: typical, P90: typical * math.Exp(span.above),
		OwnShare: float64(len(jobs)) / float64(len(jobs)+priorJobs),
	}
}

const featureCount = 6

// features are the top six of Table 2: size, contact, customer, year, terms and lead. Names and
// terms enter as their likeness to the new job's, so the new job has 1 for each.
func (q *Query) features(job mappedJob) [featureCount]float64 {
	project := &q.model.projects[job.project]
	return [featureCount]float64{
		project.logSize, same(project.contact, q.names.contact), same(project.customer, q.names.customer),
		q.daysFromOffer(project.date), job.cosine, same(project.lead, q.names.lead),
	}
}

func (q *Query) ownFeatures() []float64 { return []float64{logSize(q.offer.Size), 1, 1, 0, 1, 1} }

func (q *Query) daysFromOffer(date history.Date) float64 {
	if date.IsZero() || q.offer.Date.IsZero() {
		return 0
	}
	return float64(date - q.offer.Date)
}

func same(a, b int32) float64 {
	if a > history.Blank && a == b {
		return 1
	}
	return 0
}

// predict fits the regression, and returns its value for the new row and what it leaves
// unexplained of each target. It scales the rows in place.
func predict(
	rows [][]float64, targets, row []float64, regression learn.SVRSettings,
) (centre float64, residuals []float64) {
	scaleColumns(rows, row)
	mean, deviation := stats.Mean(targets), stat.PopStdDev(targets, nil)
	residuals = make([]float64, len(targets))
	if !(deviation > 1e-9) {
		return mean, residuals
	}
	scaled := make([]float64, len(targets))
	for i, target := range targets {
		scaled[i] = (target - mean) / deviation
	}
	model := learn.FitSVR(rows, scaled, regression)
	for i := range rows {
		residuals[i] = (scaled[i] - model.Predict(rows[i])) * deviation
	}
	return mean + model.Predict(row)*deviation, residuals
}

// scaleColumns maps each column's range over the rows to [0, 1]. The new row may lie at most
// half a range outside, for a line through a few jobs says little about what is far from them.
func scaleColumns(rows [][]float64, newRow []float64) {
	for column := range newRow {
		low, high := math.Inf(1), math.Inf(-1)
		for _, row := range rows {
			low = min(low, row[column])
			high = max(high, row[column])
		}
		width := high - low
		if width < 1e-9 {
			width = math.Inf(1)
		}
		for _, row := range rows {
			row[column] = (row[column] - low) / width
		}
		newRow[column] = min(max((newRow[column]-low)/width, -0.5), 1.5)
	}
}
