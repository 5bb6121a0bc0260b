package recommend

import (
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/stats"
)

// leastFactor is how small a set size can make the known jobs, even if the others' hours alone exceed it.
const leastFactor = 0.02

// settleSize works out a draft's size, and questions the own hours that are far from it. Own hours say
// something of the size only where it is known what such a job usually takes. A job with a
// quantity says nothing of it: 900 pages to migrate do not make the design larger.
func (m *Model) settleSize(q *question) {
	size := Size{Expected: q.expected}
	var usual []float64
	var own figures
	for i := range q.jobs {
		job := &q.jobs[i]
		counts, hours := job.Share <= 0 && !job.Optional, positive(job.Own)
		switch scales := job.closelyKnown || job.known && hours == 0; {
		case counts && job.byQuantity():
			size.Added += job.curve.At(job.Quantity.Count)
		case counts && (!scales || job.curve != nil):
			size.Added += hours
		case counts:
			usual = append(usual, job.usual)
			if hours > 0 && !job.Quantity.Known() {
				own.add(int32(i), hours, job.usual, q.expected)
			}
		}
	}
	size.Usual = m.sizes.together(usual)
	if set := positive(q.draft.Size); set > 0 && size.Usual > 0 {
		size.Factor, size.Set = max((set-size.Added)/size.Usual, leastFactor), true
	}
	shift := m.sizes.shift(own.deviations)
	if size.Figures = len(own.jobs); !size.Set {
		size.Factor = q.expected * math.Exp(shift)
	}
	shifts := slices.Repeat([]float64{shift}, len(q.jobs))
	for i, byOthers := range m.sizes.shiftsByOthers(own.deviations) {
		shifts[own.jobs[i]] = byOthers
	}
	for i := range q.jobs {
		if job := &q.jobs[i]; job.known && job.Own.Positive() && !job.Confirmed {
			job.doubt = m.doubt(q, job, job.usual*q.expected*math.Exp(shifts[i]))
		}
	}
	if size.Hours = size.Factor*size.Usual + size.Added; size.Usual == 0 {
		size.Hours = q.draft.Size.Or(history.HoursOf(size.Hours)).Value
	}
	q.size = size
}

// doubt questions own hours that are far both from the hours that the offer's other figures lead one to expect,
// and from what such jobs took in projects of any size. Jobs that are only partly alike leave more room.
func (m *Model) doubt(q *question, job *askedJob, expected float64) *Doubt {
	const farFactor, fewest, most = 5, 3, 200
	const closeRoom, looseRoom = 1.5, 5.0 // factors beyond their P10 and P90
	own := job.Own.Value
	if job.curve != nil {
		expected = job.curve.At(job.Quantity.Count)
	} else if job.Quantity.Known() { // no past job says what so many take
		return nil
	}
	if max(own/expected, expected/own) < farFactor {
		return nil
	}
	var took []float64
	room := closeRoom
	for _, title := range job.alike {
		if title.Score < closeLikeness {
			if room == closeRoom && len(took) >= fewest {
				break
			}
			room = looseRoom
		}
		for _, number := range slices.Backward(m.titleIndex.jobs.Of(title.Number)) {
			if len(took) == most {
				break
			}
			factor := 1.0
			if job.curve != nil {
				factor, _ = m.quantityFactor(job, number)
			}
			if factor > 0 && q.admits(number, m.corpus.ProjectOf[number]) {
				took = append(took, factor*m.corpus.Job(number).Actual.Value)
			}
		}
	}
	slices.Sort(took)
	usual := &Doubt{stats.Quantile(took, 0.1), stats.Quantile(took, 0.9)}
	if len(took) < fewest || usual.Low/room < own && own < usual.High*room {
		return nil
	}
	return usual
}

// Size returns a draft's size alone.
func (m *Model) Size(draft *Draft) Size { return m.read(draft).size }

// FactorOf returns a past project's size, as a factor on what its jobs usually take.
func (m *Model) FactorOf(id history.ProjectID) (factor float64, known bool) {
	project, known := m.corpus.Number(id)
	if !known {
		return 0, false
	}
	return float64(m.sizes.factors[project]), true
}

// At returns the hours of the same jobs at another factor.
func (s Size) At(factor float64) float64 { return factor*s.Usual + s.Added }
