package offers

import (
	"context"
	"maps"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
)

// AskedOffer is an offer that the API is asked to advise on. Its keys are the history format's columns.
type AskedOffer struct {
	Project    string            `json:"project"`
	Title      string            `json:"title"`
	Customer   string            `json:"customer"`
	Contact    string            `json:"contact"`
	Lead       string            `json:"lead"`
	Briefing   string            `json:"briefing"`
	Date       history.Date      `json:"date"`
	Size       history.Hours     `json:"size"`
	Attributes map[string]string `json:"attributes"`
	Jobs       []struct {
		Job     string        `json:"job"`
		JobType string        `json:"job_type"`
		Own     history.Hours `json:"estimated_hours"`
	} `json:"jobs"`
}

// Recommend advises on an offer as its page would, and stores nothing.
func (s *Offers) Recommend(ctx context.Context, asked *AskedOffer) (advice.Recommendation, error) {
	o, err := asked.offer()
	if err != nil {
		return advice.Recommendation{}, err
	}
	advised, err := s.Advise(ctx, o)
	if err != nil {
		return advice.Recommendation{}, err
	}
	draft, _ := advice.DraftFromOffer(o)
	return advice.NewRecommendation(asked.Project, draft, advised.Advice), nil
}

func (a *AskedOffer) offer() (*offer.Offer, error) {
	o := &offer.Offer{
		Status: offer.Draft, Title: history.Tidy(a.Title),
		Customer: history.Tidy(a.Customer), Contact: history.Tidy(a.Contact),
		Lead: history.Tidy(a.Lead), Briefing: a.Briefing, Date: a.Date, Size: a.Size,
	}
	if a.Size.Known && a.Size.Value <= 0 || a.Size.Value > offer.MaxHours {
		return nil, fault.New(fault.Invalid, "size is hours above 0 and up to %d, or null.", offer.MaxHours)
	}
	for _, name := range slices.Sorted(maps.Keys(a.Attributes)) {
		attribute := history.Attribute{Name: history.Tidy(name), Value: history.Tidy(a.Attributes[name])}
		o.Attributes = append(o.Attributes, attribute)
	}
	for i, job := range a.Jobs[:min(len(a.Jobs), offer.MaxJobs+1)] { // one too many is enough for Check
		added := o.Add(offer.Job{Title: history.Tidy(job.Job), Type: history.Tidy(job.JobType), Own: job.Own})
		if added.Title == "" && added.Type == "" {
			return nil, fault.New(fault.Invalid, "jobs[%d] needs a job or a job_type.", i)
		}
		if job.Own.Value < 0 || job.Own.Value > offer.MaxHours {
			return nil, fault.New(fault.Invalid,
				"jobs[%d].estimated_hours is hours from 0 to %d, or null.", i, offer.MaxHours)
		}
	}
	return o, o.Check()
}
