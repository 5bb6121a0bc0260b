package running

import (
	"context"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/reconcile"
)

// Published is a forecast as the command and the API give it. Its names are part of their contract.
type Published struct {
	Project  string          `json:"project"`
	Offer    offer.ID        `json:"offer,omitempty"`
	Title    string          `json:"title"`
	Customer string          `json:"customer"`
	Lead     string          `json:"lead"`
	Budget   history.Hours   `json:"budget_hours"`
	Worked   float64         `json:"actual_hours"`
	AtRisk   bool            `json:"at_risk"`
	Total    *PublishedTotal `json:"total"`
	Jobs     []PublishedJob  `json:"jobs"`
}

// PublishedTotal is the typical final hours, and the range that holds 8 times in 10.
type PublishedTotal struct {
	P10 float64 `json:"p10"`
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
}

// PublishedJob is one line of a Published.
type PublishedJob struct {
	Job      string        `json:"job"`
	Planned  history.Hours `json:"planned_hours"`
	Worked   history.Hours `json:"actual_hours"`
	Done     bool          `json:"done"`
	Forecast history.Hours `json:"p50"`
}

// Published returns the project in its published form.
func (p *Project) Published() Published {
	round := offer.RoundHours
	rounded := func(h history.Hours) history.Hours { return history.Hours{Value: round(h.Value), Known: h.Known} }
	published := Published{
		Project: p.Key, Offer: p.Offer, Title: p.Title, Customer: p.Customer, Lead: p.Lead, Worked: round(p.Worked),
		Budget: history.Hours{Value: p.Budget, Known: p.Budget > 0}, AtRisk: p.Standing() >= HeadingOver,
		Jobs: make([]PublishedJob, len(p.Lines)),
	}
	for i, line := range p.Lines {
		published.Jobs[i] = PublishedJob{
			Job: line.Title, Planned: rounded(line.Planned), Worked: rounded(line.Worked), Done: line.Done,
		}
		if p.Forecast != nil {
			published.Jobs[i].Forecast = history.HoursOf(round(p.Forecast.Jobs[i]))
		}
	}
	if f := p.Forecast; f != nil {
		published.Total = &PublishedTotal{P10: round(f.P10), P50: round(f.P50), P90: round(f.P90)}
	}
	return published
}

// FromFile learns from a file of history under the default rules, and stores nothing.
// It also returns the file's own running projects.
func FromFile(ctx context.Context, path string) (*Forecaster, []history.Project, error) {
	projects, err := reconcile.ReadFile(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	filtered := curation.Filter(projects, curation.Rules{})
	var open []history.Project
	for _, project := range projects {
		if filtered.Projects[project.ID].Cause == curation.Running {
			open = append(open, project)
		}
	}
	return newForecaster(filtered.Evidence), open, nil
}

// Forecaster returns what the firm's stored history has taught.
func (s *Running) Forecaster(ctx context.Context) (*Forecaster, error) {
	f, err := s.freshFirm(ctx)
	if err != nil {
		return nil, err
	}
	return f.Forecaster, nil
}
