package running

import (
	"slices"

	"precedent/internal/curation"
	"precedent/internal/forecast"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// Project is a running project with its forecast. It is shared, and must not be changed.
type Project struct {
	Offer                      offer.ID          // 0 for an imported project without an offer
	ID                         history.ProjectID // in the history; 0 for an offer without a link
	Key, Title, Customer, Lead string
	Began, Active              history.Date // Active is the last day on which work is known to have been done
	LastEntry                  history.Date // the day of the newest time entry on any of its lines
	// Budget is the hours offered with their reserve, or an imported project's estimate. It is 0 if there is none.
	Budget     float64
	Reserve    float64           // the part of the budget that no job has
	Amendments []offer.Amendment // they are in the budget
	Worked     float64
	Lines      []Line
	Forecast   *forecast.Forecast // nil if nothing was planned; its Jobs go with Lines
	Model      forecast.Model
	whole      bool // the offer has all of the linked project's work
	// twins are the imported projects that closing would join it with, if it is at risk and has no link.
	twins []history.ProjectID
}

// Line is a job of a running project, or all of its hours that are on no job.
type Line struct {
	forecast.Job
	ID        offer.JobID // 0 unless it is an offer's
	Title     string
	Unplanned bool
	Booked    bool // its hours come from the history, and were not typed
	DoneOn    history.Date
	Extras    []history.DayHours // what addenda have added to its plan
	parts     []part
	lastEntry history.Date
}

// part is the hours that a line has of a job in the history.
type part struct {
	job   history.JobID
	hours float64
}

// Jobs returns how many of the lines are jobs.
func (p *Project) Jobs() int { return p.count(func(line *Line) bool { return !line.Unmatched }) }

// JobsDone returns how many of those are done.
func (p *Project) JobsDone() int {
	return p.count(func(line *Line) bool { return line.Done && !line.Unmatched })
}

func (p *Project) count(counts func(*Line) bool) (n int) {
	for i := range p.Lines {
		if counts(&p.Lines[i]) {
			n++
		}
	}
	return n
}

// BudgetOn returns the budget as it was on a day.
func (p *Project) BudgetOn(day history.Date) float64 {
	budget := p.Budget
	for _, amendment := range p.Amendments {
		if day < amendment.Day {
			budget -= amendment.Hours()
		}
	}
	return budget
}

// Standing is how a project's hours compare with its budget.
type Standing int

// The standings, from the least alarming.
const (
	NoForecast Standing = iota
	WithinBudget
	NearBudget  // the forecast is within tolerance of the budget, on either side
	HeadingOver // work has begun, and the forecast is beyond that
	OverBudget  // the hours worked are past the budget already
)

// tolerance is the share of a budget within which a forecast is no reason for alarm or for comfort.
const tolerance = 0.05

// Standing compares the project with its budget.
func (p *Project) Standing() Standing {
	switch {
	case p.Forecast == nil || p.Budget == 0:
		return NoForecast
	case offer.RoundHours(p.Worked) > p.Budget:
		return OverBudget
	case p.Forecast.P50 < p.Budget*(1-tolerance):
		return WithinBudget
	case p.Forecast.P50 > p.Budget*(1+tolerance) && p.Worked > 0:
		return HeadingOver
	}
	return NearBudget
}

// Overrun returns the hours by which the forecast is above the budget. They are negative if it is below.
func (p *Project) Overrun() float64 {
	if p.Standing() == NoForecast {
		return 0
	}
	return p.Forecast.P50 - p.Budget
}

// Imported forecasts a project that has no offer. Its estimates are its budget.
func (f *Forecaster) Imported(project *history.Project) *Project {
	return f.forecast(imported(project))
}

func imported(project *history.Project) *Project {
	estimated, _ := project.Totals()
	p := &Project{
		ID: project.ID, Key: project.Key, Title: project.Name(), Customer: project.Customer, Lead: project.Lead,
		Began: project.Date, Budget: offer.RoundHours(estimated.Value), Lines: make([]Line, len(project.Jobs)),
	}
	if project.Size.Positive() && !estimated.Positive() {
		whole := sum("The whole project", project.Jobs)
		whole.Planned = project.Size
		p.Budget, p.Lines = project.Size.Value, []Line{whole}
		return p
	}
	for i, job := range project.Jobs {
		unmatched := job.Caveat == history.Unpaired
		p.Lines[i] = Line{
			Job: forecast.Job{
				Planned: job.Estimated, Worked: job.Actual, Done: !job.Finished.IsZero(), Unmatched: unmatched,
			},
			Title: job.Title, Booked: true, DoneOn: job.Finished, parts: []part{{job.ID, job.Actual.Value}},
			Unplanned: estimated.Positive() && !job.Estimated.Known && !unmatched,
		}
	}
	return p
}

// sum makes one open line of several jobs.
func sum(title string, jobs []history.Job) Line {
	line := Line{Title: title, Booked: true}
	for _, job := range jobs {
		line.Worked = line.Worked.Plus(job.Actual)
		line.parts = append(line.parts, part{job.ID, job.Actual.Value})
	}
	return line
}

func (f *firm) isRunning(project *history.Project) bool {
	return f.Filtered.Projects[project.ID].Cause == curation.Running
}

// ofHistory is Imported under the firm's rules. An open job that was excluded will never be done, so nothing is left.
func (f *firm) ofHistory(project *history.Project) *Project {
	ruled := *project
	ruled.Customer = f.Rules.Customers.Name(project.Customer)
	ruled.Jobs = slices.Clone(project.Jobs)
	for i := range ruled.Jobs {
		if job := &ruled.Jobs[i]; job.Finished.IsZero() && f.Filtered.Jobs[job.ID].Cause == curation.Excluded {
			job.Finished, job.Estimated = max(project.Date, 1), history.Hours{}
		}
	}
	return f.forecast(f.timed(imported(&ruled)))
}

// ofOffer forecasts a won offer that has its tracker's hours.
func (f *firm) ofOffer(o *offer.Offer) *Project {
	p := &Project{
		Offer: o.ID, Title: o.Title, Customer: o.Customer, Lead: o.Lead, Began: o.Date,
		Budget: o.Budget(), Reserve: o.Reserve.Sent, Amendments: o.Outcome.Amendments,
	}
	for _, amendment := range p.Amendments {
		p.Reserve += amendment.Reserve
	}
	for _, job := range o.Work() {
		line := Line{
			ID: job.ID, Title: job.Title, Unplanned: job.Unplanned, Booked: job.Booked, DoneOn: job.Done(),
			Job: forecast.Job{
				Planned: job.Planned, Worked: job.Actual, Done: !job.Done().IsZero(),
				Proposed: job.Proposed,
			},
			Extras: job.Extras,
		}
		for _, booking := range job.Bookings {
			line.parts = append(line.parts, part{booking.Tracked, booking.Hours})
		}
		p.Lines = append(p.Lines, line)
	}
	if linked := f.Project(o.Outcome.Link.Project); linked != nil {
		p.ID, p.Key, p.whole = linked.ID, linked.Key, o.Outcome.Link.Whole
		if unmatched := o.Unmatched(linked); len(unmatched) > 0 {
			line := sum("Hours that are not matched yet", unmatched)
			line.Unmatched = true
			p.Lines = append(p.Lines, line)
		}
	}
	return f.forecast(f.timed(p))
}
