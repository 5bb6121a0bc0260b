package offers

import (
	"context"
	"math"
	"slices"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/service"
)

// Try returns the advice that an offer would get if it were edited into a version of itself.
func (s *Offers) Try(ctx context.Context, a *Advised, version *offer.Offer) (*Advised, error) {
	edited := version.With()
	Retitle(edited.Jobs, edited.Pricing.Letter.Language)
	keepFactor(a.Snapshot, edited, a.figures().Factor)
	return s.adviseFrom(ctx, a.Snapshot, edited)
}

// Retitle brings the titles that state a quantity in line with their jobs, after some have been reduced.
func Retitle(jobs []offer.Job, language string) {
	for i := range jobs {
		if job := &jobs[i]; job.Quantity.Known() && service.ReadQuantity(job.Title).Known() {
			job.Title = service.WithQuantity(job.Title, job.Quantity, language)
		}
	}
}

// ToCount returns the reduction of line i to a smaller quantity: hours = planned·(count / its count)^elasticity.
func (a *Advised) ToCount(i int, count float64) offer.Reduction {
	job, elasticity := &a.Offer.Jobs[i], recommend.PriorElasticity
	if proposal := a.Proposals[i]; proposal != nil && proposal.Pattern.Curve != nil {
		elasticity = proposal.Pattern.Curve.Elasticity
	}
	hours := job.Planned().Value * math.Pow(count/job.Quantity.Count, elasticity)
	return offer.Reduction{Hours: history.HoursOf(a.Rounding.Proposal(hours)), Count: count}
}

// Took returns the hours that line i's close precedents come to for it, ascending.
func (a *Advised) Took(i int) (hours []float64) {
	if a.Proposals[i] == nil {
		return nil
	}
	for _, precedent := range a.Proposals[i].Precedents {
		if !precedent.Loose && precedent.Scaling != recommend.Unscaled {
			hours = append(hours, precedent.Scaled)
		}
	}
	slices.Sort(hours)
	return hours
}

// Tally is a count among some projects or jobs: "3 of 10".
type Tally struct{ Count, Of int }

// Share returns Count/Of, and a half if there is nothing to count.
func (t Tally) Share() float64 {
	if t.Of == 0 {
		return 0.5
	}
	return float64(t.Count) / float64(t.Of)
}

// DidWithout counts, for each line, the projects that had no such job among those that the Jobs tab calls similar.
func (a *Advised) DidWithout() []Tally {
	services := a.Snapshot.Model.Services()
	wordings := make([]*service.Wording, len(a.Offer.Jobs))
	for i, job := range a.Offer.Jobs {
		wordings[i] = services.Read(services.Familiar(service.WithoutQuantity(job.Title)))
	}
	tallies := make([]Tally, len(wordings))
	for _, match := range a.Advice.Similar {
		if !match.Close {
			continue
		}
		had := make([]*service.Wording, len(match.Project.Jobs))
		for j, job := range match.Project.Jobs {
			had[j] = services.Read(job.Title)
		}
		for i, wording := range wordings {
			tallies[i].Of++
			covers := func(past *service.Wording) bool {
				return services.Same(wording, past) || services.Overlap(wording, past)
			}
			if !slices.ContainsFunc(had, covers) {
				tallies[i].Count++
			}
		}
	}
	return tallies
}

// ParseHours reads hours as the jobs sheet does.
func (s *Offers) ParseHours(ctx context.Context, typed string) (history.Hours, error) {
	return s.parseHours(ctx, typed)
}
