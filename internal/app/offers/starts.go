package offers

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/briefing"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/similar"
)

// Starts is what a new offer could start from.
type Starts struct {
	Reading   *briefing.Reading // of the briefing; nil without one
	Projects  []similar.Match
	Templates []offer.Summary
	Offers    []offer.Summary
}

// Starts reads a brief's briefing, and finds past projects, templates and offers that are like it.
func (s *Offers) Starts(ctx context.Context, brief Brief) (starts Starts, err error) {
	o := &offer.Offer{Date: s.today()}
	brief.describe(o)
	if err := o.Check(); err != nil {
		return Starts{}, err
	}
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return Starts{}, err
	}
	if o.Briefing != "" {
		briefings, err := s.snapshots.FreshBriefings(ctx)
		if err != nil {
			return Starts{}, err
		}
		starts.Reading = briefings.Read(o.Briefing, o.Date)
		o.Title, o.Customer = cmp.Or(o.Title, starts.Reading.Title), cmp.Or(o.Customer, starts.Reading.Customer)
	}
	starts.Projects = projectsLike(learned, o, starts.Reading)
	register, err := s.Register(ctx)
	if err != nil {
		return Starts{}, err
	}
	starts.chooseOffers(register.Live(), o.Title, learned.Analyzer)
	return starts, nil
}

// projectsLike returns the projects by which the briefing would be drafted, or else those most like the brief.
func projectsLike(learned *snapshot.Snapshot, o *offer.Offer, reading *briefing.Reading) []similar.Match {
	const shown = 6
	draft, _ := advice.DraftFromOffer(o)
	if reading == nil || len(reading.Similar) == 0 {
		if o.Title+o.Customer == "" {
			return nil
		}
		return learned.Similar(draft, shown)
	}
	var ids []history.ProjectID
	for _, project := range reading.Similar {
		ids = append(ids, project.ID)
	}
	matches := learned.Model.Compare(learned.Merged(advice.Briefed(draft, reading)), ids...)
	slices.SortStableFunc(matches, func(a, b similar.Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}

// chooseOffers takes the templates and offers that have a word of a title. Without a title, any template will do.
func (starts *Starts) chooseOffers(summaries []*offer.Summary, title string, analyzer service.Analyzer) {
	const templates, offers = 5, 3
	sought := analyzer.Terms(title)
	isSought := func(term string) bool { return slices.Contains(sought, term) }
	alike := func(other string) bool {
		return slices.ContainsFunc(analyzer.Terms(other), isSought) ||
			strings.Contains(history.Fold(other), history.Fold(title))
	}
	for _, summary := range summaries {
		if summary.Status == offer.Template {
			if len(starts.Templates) < templates && alike(summary.Title) {
				starts.Templates = append(starts.Templates, *summary)
			}
		} else if title != "" && len(starts.Offers) < offers && summary.Jobs > 0 && alike(summary.Title) {
			starts.Offers = append(starts.Offers, *summary)
		}
	}
}
