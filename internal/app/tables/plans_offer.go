package tables

import (
	"context"
	"fmt"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/store"
	"precedent/internal/table/analysis"
	"precedent/internal/table/firm"
)

// similarForSavings is how many of the most similar projects an offer's plan draws on.
const similarForSavings = 600

// OfferPlan is what would make an offer cheaper, going by the firm's history.
type OfferPlan struct {
	Planned
	Offer   *offer.Offer
	Savings *firm.Savings
	Chosen  []string // see Plans.ChosenLevers
}

func offerSubject(o *offer.Offer) store.PlanSubject {
	return store.PlanSubject(fmt.Sprint("offer/", o.ID))
}

// OfOffer plans an offer on the projects most like it, without those that it ignores.
func (s *Plans) OfOffer(ctx context.Context, o *offer.Offer) (*OfferPlan, error) {
	savings, err := s.savings(ctx, o)
	if err != nil {
		return nil, err
	}
	saved, err := s.store.PlanLevers(ctx, offerSubject(o))
	if err != nil {
		return nil, err
	}
	for _, lever := range saved {
		if i := slices.IndexFunc(savings.Levers, func(l firm.Lever) bool { return l.Name == lever.Name }); i >= 0 {
			savings.Levers[i].CanChange = lever.CanChange
		}
	}
	planned := &OfferPlan{Planned: Planned{subject: offerSubject(o)}, Offer: o, Savings: savings, Chosen: leverNames(saved)}
	for _, lever := range savings.Levers {
		if lever.Job && lever.Having > 0 {
			planned.always = append(planned.always, analysis.Change{Attribute: lever.Name, Value: firm.Without})
		}
	}
	// The projects are alike already, so a sixth of them can stand in for W's twenty.
	settings := analysis.PlanSettings{Neighbours: len(savings.Rows) / 6}
	return planned, s.plan(ctx, &planned.Planned, savings.Table.Table, savings.Query(), settings)
}

// ChosenLevers names the jobs and attributes that someone has ticked or unticked for an offer.
func (s *Plans) ChosenLevers(ctx context.Context, o *offer.Offer) ([]string, error) {
	saved, err := s.store.PlanLevers(ctx, offerSubject(o))
	return leverNames(saved), err
}

func leverNames(levers []store.PlanLever) []string {
	names := make([]string, len(levers))
	for i, lever := range levers {
		names[i] = lever.Name
	}
	slices.Sort(names)
	return names
}

// SetLevers stores which of an offer's jobs and attributes can change. It keeps only what differs
// from the default, so a job that is later made optional can change without more ado.
func (s *Plans) SetLevers(ctx context.Context, o *offer.Offer, canChange func(name string) bool) error {
	savings, err := s.savings(ctx, o)
	if err != nil {
		return err
	}
	var levers []store.PlanLever
	for _, lever := range savings.Levers {
		if canChange(lever.Name) != lever.CanChange {
			levers = append(levers, store.PlanLever{Name: lever.Name, CanChange: !lever.CanChange})
		}
	}
	return s.store.SavePlanLevers(ctx, offerSubject(o), levers)
}

func (s *Plans) savings(ctx context.Context, o *offer.Offer) (*firm.Savings, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	draft, _ := advice.DraftFromOffer(o)
	var similar []history.Project
	for _, match := range learned.Similar(draft, similarForSavings) {
		similar = append(similar, *match.Project)
	}
	project, optional, err := s.projectOfDraft(ctx, learned, draft)
	if err != nil {
		return nil, err
	}
	return firm.NewSavings(similar, project, optional, learned.Model.Services())
}

// projectOfDraft returns an offer as history would record it beforehand, and its optional jobs apart.
// A job's estimate is the lead's own hours or, without them, the proposal, or else the planned hours.
func (s *Plans) projectOfDraft(
	ctx context.Context, learned *snapshot.Snapshot, draft *recommend.Draft,
) (project *history.Project, optional []history.Job, err error) {
	answer, err := s.adviser.Advise(ctx, learned, draft)
	if err != nil {
		return nil, nil, err
	}
	draft = learned.Merged(draft)
	hours := make([]history.Hours, len(draft.Jobs))
	for i, job := range draft.Jobs {
		switch proposal := answer.Jobs[i]; {
		case job.Own.Known || job.Share > 0:
			hours[i] = job.Own
		case proposal != nil:
			hours[i] = history.HoursOf(proposal.P50)
		default:
			hours[i] = job.Planned
		}
	}
	project = &history.Project{
		Customer: draft.Customer, Lead: draft.Lead, Date: draft.Date, Attributes: draft.Attributes,
	}
	for i, drafted := range draft.Jobs {
		job := history.Job{Title: drafted.Title, Type: drafted.Type, Estimated: hours[i]}
		for _, base := range drafted.Base {
			job.Estimated = job.Estimated.Plus(history.HoursOf(drafted.Share * hours[base].Value))
		}
		if drafted.Optional {
			optional = append(optional, job)
		} else {
			project.Jobs = append(project.Jobs, job)
		}
	}
	return project, optional, nil
}
