package offers

import (
	"context"
	"slices"

	"precedent/internal/app/advice"
	"precedent/internal/app/snapshot"
	"precedent/internal/briefing"
	"precedent/internal/curation"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/store"
)

// Advised is an offer together with what history says about it.
type Advised struct {
	Offer     *offer.Offer
	Snapshot  *snapshot.Snapshot
	Naming    *snapshot.Records // has the catalogue and customers' names, and may be newer than Snapshot
	Reading   *briefing.Reading // of its briefing; nil without one
	Advice    *recommend.Advice
	Proposals []*recommend.Proposal // one for each line of the offer; nil where there is none
	Hours     []history.Hours       // planned, for each line of the offer
	Planned   float64               // their sum over the lines that count
	Reserve   float64
	Rounding  offer.Rounding

	risk  *offer.Risk
	lines []int // for each job of Advice, its line in the offer
}

// roundingSetting is how the firm rounds proposals and reserves.
var roundingSetting = store.Setting[offer.Rounding]{Name: "rounding"}

// Rounding returns how the firm rounds proposals and reserves.
func (s *Offers) Rounding(ctx context.Context) (offer.Rounding, error) {
	return roundingSetting.Load(ctx, s.store)
}

// SetRounding chooses that.
func (s *Offers) SetRounding(ctx context.Context, rounding offer.Rounding) error {
	if !slices.Contains(offer.Roundings, rounding) {
		return fault.New(fault.Invalid, "Choose one of the ways of rounding.")
	}
	return roundingSetting.Save(ctx, s.store, rounding)
}

// Quoted returns the hours that the customer pays for.
func (a *Advised) Quoted() float64 { return offer.RoundHours(a.Planned + a.Reserve) }

// Advise works out what history says about an offer.
func (s *Offers) Advise(ctx context.Context, o *offer.Offer) (*Advised, error) {
	learned, err := s.snapshots.Current(ctx)
	if err != nil {
		return nil, err
	}
	return s.adviseFrom(ctx, learned, o)
}

func (s *Offers) adviseFrom(ctx context.Context, learned *snapshot.Snapshot, o *offer.Offer) (*Advised, error) {
	draft, lines := advice.DraftFromOffer(o)
	reading, err := s.readingOf(ctx, o)
	if err != nil {
		return nil, err
	}
	answer, err := s.adviser.Advise(ctx, learned, advice.Briefed(draft, reading))
	if err != nil {
		return nil, err
	}
	advised := &Advised{Snapshot: learned, Naming: s.snapshots.Naming(learned), Reading: reading}
	advised.Rounding, err = s.Rounding(ctx)
	advised.take(o, answer, lines)
	return advised, err
}

func (a *Advised) addUp(o *offer.Offer) {
	a.Offer, a.Hours, a.Planned, a.Reserve = o, o.PlannedHours(), o.PlannedTotal(), o.ReserveHours(a.risk, a.Rounding)
}

// Projected returns the offer as it would stand if each job that has no hours yet took its open proposal.
// It is for showing, and not to be saved.
func (a *Advised) Projected() *Advised {
	projected, o := *a, *a.Offer
	o.Jobs = slices.Clone(o.Jobs)
	for _, i := range a.Waiting() {
		if job := &o.Jobs[i]; !job.Own.Known && o.Editable() {
			job.Settled = a.Typical(i)
		}
	}
	projected.addUp(&o)
	return &projected
}

// CustomerRecord returns how the customer's finished projects kept to their estimates, but for what the offer ignores.
func (a *Advised) CustomerRecord() curation.Tally {
	draft, _ := advice.DraftFromOffer(a.Offer)
	draft = a.Snapshot.Merged(draft)
	name, projects := a.Snapshot.Listing.Customer(a.Offer.Customer)
	record := curation.Tally{Name: name}
	for project, jobs := range a.Snapshot.Filtered.Kept(projects) {
		if len(draft.IgnoredJobs) > 0 {
			jobs = slices.DeleteFunc(slices.Clone(jobs), func(job history.Job) bool {
				return slices.Contains(draft.IgnoredJobs, history.PastJob{Project: project.ID, Job: job.ID})
			})
		}
		if !slices.Contains(draft.IgnoredProjects, project.ID) {
			record.Add(curation.TallyJobs(jobs))
		}
	}
	return record
}

// riskOf lays a draft's total out by the lines of its offer. lines are those of advice.DraftFromOffer.
func riskOf(o *offer.Offer, total *recommend.Total, lines []int) *offer.Risk {
	if total == nil {
		return nil
	}
	risk := &offer.Risk{Quantile: total.Quantile, Jobs: make([]offer.JobRisk, len(o.Jobs))}
	for i, line := range lines {
		risk.Jobs[line] = offer.JobRisk(total.Jobs[i])
	}
	return risk
}
