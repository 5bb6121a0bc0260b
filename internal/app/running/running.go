// Package running forecasts the projects that are under way: won offers, and imported projects with open jobs.
package running

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"precedent/internal/app/offers"
	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/cache"
	"precedent/internal/forecast"
	"precedent/internal/history"
	"precedent/internal/store"
)

// Running forecasts a firm's running projects.
type Running struct {
	store     *store.Store
	snapshots *snapshot.Snapshots
	offers    *offers.Offers
	sales     *sales.Sales
	now       func() time.Time
	firms     *cache.Cache[*firm]
	lists     *cache.Cache[[]*Project]
}

// New returns the running projects in a database.
func New(
	db *store.Store, snapshots *snapshot.Snapshots, won *offers.Offers, sold *sales.Sales, now func() time.Time,
) *Running {
	return &Running{
		store: db, snapshots: snapshots, offers: won, sales: sold, now: now,
		firms: cache.New[*firm](1), lists: cache.New[[]*Project](1),
	}
}

// Forecaster forecasts from one state of a history. It is safe for concurrent use.
type Forecaster struct {
	past   *forecast.Past
	models *cache.Cache[forecast.Model] // by a project's first day
}

func newForecaster(evidence []history.Project) *Forecaster {
	const days = 4096
	return &Forecaster{past: forecast.NewPast(evidence), models: cache.New[forecast.Model](days)}
}

// forecast fills in what follows from a project's lines.
func (f *Forecaster) forecast(p *Project) *Project {
	jobs := make([]forecast.Job, len(p.Lines))
	for i, line := range p.Lines {
		jobs[i] = line.Job
		p.Worked += line.Worked.Value
		p.Active = max(p.Active, line.DoneOn)
	}
	if p.Active = max(p.Active, p.Began); forecast.Possible(jobs) {
		p.Model = f.models.Memo(p.Began.String(), func(string) forecast.Model { return f.past.Before(p.Began) })
		p.Forecast = new(p.Model.Forecast(jobs))
	}
	return p
}

// firm is the stored history, with what is worked out once for each state of it.
type firm struct {
	*Forecaster
	*snapshot.Records
	imported []*Project             // those that are running, whether or not an offer is linked to them
	won      *cache.Cache[*Project] // by store.WonOffer, so that a change to one offer forecasts only that again
	atRisk   map[string]bool        // the folded names of those that are at risk
	newest   history.Date           // the last day on which anything is known to have happened
	// These are the days of the last time entries.
	booked    map[history.ProjectID]history.Date
	jobBooked map[history.JobID]history.Date
}

func (s *Running) firm(ctx context.Context, records *snapshot.Records) (*firm, error) {
	return s.firms.Get(ctx, fmt.Sprint(records.Version), func() (*firm, error) {
		const wonOffers = 2048
		f := &firm{Forecaster: newForecaster(records.Evidence), Records: records, won: cache.New[*Project](wonOffers)}
		var open []*history.Project
		for i := range records.Projects {
			if project := &records.Projects[i]; f.isRunning(project) {
				open = append(open, project)
			} else {
				f.newest = max(f.newest, project.Finished())
			}
		}
		if err := s.readLastEntries(ctx, f, open); err != nil {
			return nil, err
		}
		for _, project := range open {
			p := f.ofHistory(project)
			f.imported, f.newest = append(f.imported, p), max(f.newest, p.Active)
		}
		f.atRisk = namesAtRisk(f.imported)
		f.newest = min(f.newest, history.DateOf(s.now()))
		return f, nil
	})
}

func (s *Running) readLastEntries(ctx context.Context, f *firm, open []*history.Project) error {
	var ids []history.ProjectID
	for _, project := range open {
		ids = append(ids, project.ID)
	}
	for id := range f.Aliases.Projects {
		if root := f.Project(id); root != nil && f.isRunning(root) {
			ids = append(ids, id)
		}
	}
	entries, err := s.store.LastEntries(ctx, ids)
	f.booked, f.jobBooked = map[history.ProjectID]history.Date{}, map[history.JobID]history.Date{}
	for _, entry := range entries {
		past := f.Aliases.PastJob(entry.PastJob)
		f.booked[past.Project] = max(f.booked[past.Project], entry.Day)
		f.jobBooked[past.Job] = max(f.jobBooked[past.Job], entry.Day)
	}
	return err
}

// timed gives a project what its time entries say: when it was last worked on, and which of its jobs rest.
func (f *firm) timed(p *Project) *Project {
	var newest history.Date
	for i := range p.Lines {
		for _, part := range p.Lines[i].parts {
			p.Lines[i].lastEntry = max(p.Lines[i].lastEntry, f.jobBooked[part.job])
		}
		newest = max(newest, p.Lines[i].lastEntry)
	}
	for i := range p.Lines {
		p.Lines[i].Resting = int(newest - cmp.Or(p.Lines[i].lastEntry, newest))
	}
	p.Active, p.LastEntry = f.booked[p.ID], newest
	return p
}
