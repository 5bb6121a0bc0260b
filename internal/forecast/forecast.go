// Package forecast says what a running project will come to, job by job, from its hours so far.
package forecast

import (
	"math"

	"precedent/internal/history"
)

// What running projects do in two public software firms, the organisations B and C of Jones and Nichols' CESAW
// data set. These were fitted to the time logs of the older 60% of their projects, and then rounded.
const (
	// paceInertia is the share of the plan that counts as having gone as usual, so that one early job is no trend.
	paceInertia = 1.0 / 3
	// worstPace bounds the pace, since a job that took many times its plan was misjudged by itself.
	worstPace = 2
	// overheadHours is what a tiny job takes beyond its plan. A larger one has that in its plan.
	overheadHours = 0.3
	// sittingHours is the plan of a job that, once begun, is as likely done in one go as not.
	sittingHours = 8
	// begunShare is the share of its plan from which a job counts as fully begun.
	begunShare = 0.1
	// finishingShare of an open job's hours so far come on top, for corrections and whatever keeps it open.
	finishingShare = 0.25
	// The range, in units of Model.Spread: see Model.Forecast.
	spreadBelow, spreadAbove = 1.3, 1.75
	openWeight               = 0.5
	rangeExponent            = 0.7
)

// A time tracker never says that a job is done. So the hours for finishing fade while a job rests and its project
// goes on: from the first of these days to the second. They are a judgement, and were not fitted.
const restingFrom, restedAt = 7, 28

// Job is a part of a running project as it stands.
type Job struct {
	Planned, Worked history.Hours
	Done            bool
	// Resting is the days from its last time entry to the project's last. It is 0 if that is unknown.
	Resting int
	// Proposed says that the plan came from history, and so has the firm's usual overrun in it already.
	Proposed bool
	// Unmatched hours were worked on the project, but nobody has said on which of its jobs.
	Unmatched bool
}

// Forecast is what a project is expected to come to. Neither it nor a job ends below its hours worked.
type Forecast struct {
	// Jobs has each job's typical hours in the end, which add up to P50. Of unmatched hours it has only those
	// that the open jobs' forecasts do not hold already.
	Jobs          []float64
	Worked        float64
	P10, P50, P90 float64
	// Earned is the plan of the work so far: all of a done job's, and of an open job's what has been used up.
	// Spent is what that work took.
	Earned, Spent float64
	// Factor is what the open jobs' plans are multiplied by: the firm's usual overrun, and the pace so far.
	Factor float64
}

// Possible reports whether there is a plan to forecast from.
func Possible(jobs []Job) bool {
	for _, job := range jobs {
		if job.Planned.Positive() {
			return true
		}
	}
	return false
}

// Forecast adds to the hours worked what is left of each open job. The range is
//
//	P50 · exp(± spread · ((hours left + openWeight · hours worked on open jobs) / P50)^rangeExponent)
func (m Model) Forecast(jobs []Job) Forecast {
	f := Forecast{Jobs: make([]float64, len(jobs))}
	pace := math.Pow(m.paceSoFar(jobs), m.Carry)
	underWay := underWay(jobs)
	var left, unmatched, open, planned, expected float64
	for i, job := range jobs {
		worked := job.worked()
		f.Jobs[i] = rounded(worked, m.left(job, pace, underWay))
		left += f.Jobs[i] - worked
		f.Worked += worked
		if job.Unmatched {
			unmatched += worked
		}
		if !job.Done {
			open += worked
			planned += max(job.Planned.Value, 0)
			expected += m.expected(job)
		}
		if job.showsPace() {
			f.Earned += job.earned(job.Planned.Value)
			f.Spent += worked
		}
	}
	if f.Factor = pace; planned > 0 {
		f.Factor *= expected / planned
	}
	// Unmatched hours are most likely planned work, and would otherwise count twice. They are not taken off any
	// one job, which would then read as a saving.
	for i, job := range jobs {
		if job.Unmatched && unmatched > 0 {
			f.Jobs[i] *= max(1-left/unmatched, 0)
		}
		f.P50 += f.Jobs[i]
	}
	f.P50 = max(f.P50, f.Worked) // against rounding errors
	if f.P50 > 0 {
		width := m.Spread * uncertainShare(f.P50-f.Worked+openWeight*open, f.P50)
		f.P10 = max(f.Worked, f.P50*math.Exp(-spreadBelow*width))
		f.P90 = f.P50 * math.Exp(spreadAbove*width)
	}
	return f
}

func uncertainShare(uncertain, total float64) float64 {
	return math.Pow(max(uncertain, 0)/total, rangeExponent)
}

// paceSoFar is (spent + inertia) / (earned + inertia), in expected hours.
func (m Model) paceSoFar(jobs []Job) float64 {
	var spent, earned, inertia float64
	for _, job := range jobs {
		inertia += paceInertia * m.expected(job)
		if job.showsPace() {
			spent += job.worked()
			earned += job.earned(m.expected(job))
		}
	}
	if inertia == 0 {
		return 1
	}
	return min((spent+inertia)/(earned+inertia), worstPace)
}

// underWay is the share of the plan that is done or begun.
func underWay(jobs []Job) float64 {
	var all, waiting float64
	for _, job := range jobs {
		if !job.Planned.Positive() {
			continue
		}
		if all += job.Planned.Value; !job.Done {
			waiting += max(job.Planned.Value-job.worked(), 0) * (1 - job.begun())
		}
	}
	if all == 0 {
		return 1
	}
	return 1 - waiting/all
}

// left is (the rest of the expected hours · pace + finishingShare · worked) · the chance that the job goes on.
// A small job that is begun may be over though nobody has said so, and more likely the further its project is.
// The formula has no step anywhere, so a few more hours move it a little.
func (m Model) left(job Job, pace, underWay float64) float64 {
	if job.Done || job.Unmatched {
		return 0
	}
	worked := job.worked()
	finishing := finishingShare * worked * min(max(float64(restedAt-job.Resting)/(restedAt-restingFrom), 0), 1)
	if !job.Planned.Positive() {
		return finishing * worked / (worked + sittingHours)
	}
	small := sittingHours / (job.Planned.Value + sittingHours)
	rest := max(m.expected(job)+small*overheadHours-worked, 0)
	return (rest*pace + finishing) * (1 - job.begun()*small*underWay)
}

// expected is what a job would take if nothing were known of its project.
func (m Model) expected(job Job) float64 {
	if job.Proposed {
		return max(job.Planned.Value, 0)
	}
	return max(job.Planned.Value, 0) * m.Usual
}

func (j Job) worked() float64 { return max(j.Worked.Value, 0) }

// begun needs a plan.
func (j Job) begun() float64 { return min(j.worked()/(begunShare*j.Planned.Value), 1) }

// showsPace leaves out unplanned work, and done jobs whose hours nobody recorded.
func (j Job) showsPace() bool { return j.Planned.Positive() && j.Worked.Known }

func (j Job) earned(plan float64) float64 {
	if j.Done {
		return plan
	}
	return min(plan, j.worked())
}

// rounded gives a job's forecast no more digits than it can claim, so that the figures on a page add up.
func rounded(worked, left float64) float64 {
	if left == 0 {
		return worked
	}
	hours, scale := worked+left, 1.0
	switch {
	case hours < 2:
		scale = 100
	case hours < 20:
		scale = 10
	}
	return max(math.Round(hours*scale)/scale, worked)
}
