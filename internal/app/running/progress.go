package running

import (
	"cmp"
	"context"
	"errors"
	"math"

	"precedent/internal/app/sales"
	"precedent/internal/forecast"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/store"
)

// Progress is all that the page of a running project shows.
type Progress struct {
	*Project
	Timeline []forecast.Point // empty before any work; the last point is the forecast of now
	// Undated is the hours that no time entry dates. They stand on the day when they were typed or imported.
	Undated float64
	Move    *Move       // nil unless the forecast has moved in the last week of work
	Sold    *sales.Sold // nil for an imported project
}

// Move is how the forecast has changed since a day, and of the lines on which something happened, the one
// that has moved most in that direction.
type Move struct {
	Since                 history.Date
	From                  float64
	Line                  int
	LineFrom, LineTo      float64
	LineWorked            float64 // since then
	LineDone, LinePlanned bool    // since then
}

// ByJob returns the forecast of each of an imported project's jobs, or nil if they have none of their own.
func (p *Progress) ByJob() map[history.JobID]history.Hours {
	if p == nil || p.Offer != 0 || p.Forecast == nil || len(p.Lines[0].parts) != 1 {
		return nil
	}
	forecasts := make(map[history.JobID]history.Hours, len(p.Lines))
	for i, line := range p.Lines {
		if !line.Unmatched || p.Forecast.Jobs[i] > 0 {
			forecasts[line.parts[0].job] = history.HoursOf(p.Forecast.Jobs[i])
		}
	}
	return forecasts
}

// timelinePoints is about as many as a chart can tell apart.
const timelinePoints = 60

// OfOffer returns how a won offer stands. It must come from Offers, which gives it its tracker's hours.
func (s *Running) OfOffer(ctx context.Context, o *offer.Offer) (*Progress, error) {
	f, err := s.freshFirm(ctx)
	if err != nil {
		return nil, err
	}
	p, err := s.progress(ctx, f, f.ofOffer(o))
	if err != nil {
		return nil, err
	}
	sold, err := s.sales.Sold(ctx, o, f.Rules.Customers.Name)
	if errors.Is(err, store.ErrNoRevision) {
		return p, nil
	}
	p.Sold = &sold
	return p, err
}

// OfProject returns how a project of the history stands: as the won offer whose work it all is, or else by its own
// estimates. It is nil if the project is not running.
func (s *Running) OfProject(ctx context.Context, id history.ProjectID) (*Progress, error) {
	f, err := s.freshFirm(ctx)
	if err != nil {
		return nil, err
	}
	project := f.Project(id)
	if project == nil || !f.isRunning(project) {
		return nil, nil
	}
	listed, err := s.List(ctx, Query{Dormant: true})
	if err != nil {
		return nil, err
	}
	var found *Project
	for _, p := range listed {
		if p.ID == project.ID && (found == nil || p.Offer == 0) {
			found = p
		}
	}
	if found == nil { // the history has changed again meanwhile
		found = f.ofHistory(project)
	}
	return s.progress(ctx, f, found)
}

func (s *Running) freshFirm(ctx context.Context) (*firm, error) {
	records, err := s.snapshots.FreshRecords(ctx)
	if err != nil {
		return nil, err
	}
	return s.firm(ctx, records)
}

func (s *Running) progress(ctx context.Context, f *firm, project *Project) (*Progress, error) {
	p := &Progress{Project: project}
	if p.Forecast == nil || p.Worked == 0 {
		return p, nil
	}
	d := dater{today: history.DateOf(s.now())}
	var errs [3]error
	if p.ID != 0 {
		d.details, errs[0] = s.offers.Details(ctx, p.ID)
		d.stated, errs[1] = s.store.StatedHours(ctx, f.Aliases.Members(p.ID))
	}
	if p.Offer != 0 {
		d.typed, errs[2] = s.store.TypedHours(ctx, p.Offer)
	}
	courses := make([]forecast.Course, len(p.Lines))
	for i := range p.Lines {
		courses[i] = d.course(&p.Lines[i])
	}
	p.Timeline, p.Undated = p.Model.Timeline(courses, timelinePoints), d.undated
	if last := len(p.Timeline) - 1; last >= 0 {
		p.Timeline[last].Forecast = *p.Forecast // undated hours may make a job seem to rest for less long
	}
	p.Move = p.lastMove(courses)
	return p, cmp.Or(errs[:]...)
}

func (p *Progress) lastMove(courses []forecast.Course) *Move {
	const week, noticeable = 7, 0.01
	if len(p.Timeline) == 0 {
		return nil
	}
	now := p.Forecast
	then := p.Model.On(max(p.Timeline[len(p.Timeline)-1].Day-week, p.Timeline[0].Day), courses)
	moved := now.P50 - then.P50
	if math.Abs(moved) < noticeable*now.P50 {
		return nil
	}
	var most *Move
	for i := range courses {
		was, is := courses[i].On(then.Day), courses[i].Job
		move := &Move{
			Since: then.Day, From: then.P50, Line: i, LineFrom: then.Jobs[i], LineTo: now.Jobs[i],
			LineWorked: offer.RoundHours(is.Worked.Value - was.Worked.Value),
			LineDone:   is.Done && !was.Done, LinePlanned: is.Planned != was.Planned,
		}
		happened := move.LineWorked != 0 || move.LineDone || move.LinePlanned
		if happened && (most == nil || (move.LineTo-move.LineFrom)/moved > (most.LineTo-most.LineFrom)/moved) {
			most = move
		}
	}
	return most
}
