package sales

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"precedent/internal/app/offers"
	"precedent/internal/fault"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// Seen writes a step down, so that a page can say what its button stood for.
func (s *Step) Seen() string { return fmt.Sprintf("%d=%s/%g", s.Job, words.Typed(s.Hours), s.Count) }

// Seen writes all steps down.
func (f *Fit) Seen() string {
	parts := make([]string, len(f.Steps))
	for i := range f.Steps {
		parts[i] = f.Steps[i].Seen()
	}
	return strings.Join(parts, " ")
}

var errStepsMoved = fault.New(fault.Conflict,
	"Nothing was changed, because the steps to the budget are different now. Please decide again.")

// seenCuts returns the cuts of the steps that a page showed, if they are still proposed.
func (s *Sales) seenCuts(ctx context.Context, o *offer.Offer, seen string) ([]offer.Cut, error) {
	priced, err := s.pricedAlone(ctx, o)
	if err != nil {
		return nil, err
	}
	fit, err := s.Fit(ctx, priced)
	if err != nil {
		return nil, err
	}
	if fit == nil || strings.TrimSpace(seen) == "" {
		return nil, errStepsMoved
	}
	var cuts []offer.Cut
	for shown := range strings.FieldsSeq(seen) {
		i := slices.IndexFunc(fit.Steps, func(step Step) bool { return step.Seen() == shown })
		if i < 0 {
			return nil, errStepsMoved
		}
		cuts = append(cuts, fit.Steps[i].Cut)
	}
	return cuts, nil
}

// AcceptCuts edits a draft by one step or by all, as a single change. seen is Step.Seen or Fit.Seen.
func (s *Sales) AcceptCuts(ctx context.Context, id offer.ID, seen string) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		cuts, err := s.seenCuts(ctx, o, seen)
		if err != nil {
			return offer.Change{}, err
		}
		change := offer.Change{Action: offer.ActionAcceptCut}
		if len(cuts) == 1 {
			change.Job = cuts[0].Job
		}
		change.Summary = "To fit the budget, " + words.Series(makeCuts(o, offer.Accepted, cuts...))
		return change, nil
	})
}

// makeCuts edits an offer, and says what each cut did. A job that is reduced is not proposed for a cut again.
func makeCuts(o *offer.Offer, decision offer.Decision, cuts ...offer.Cut) (phrases []string) {
	for i := range o.Jobs {
		job := &o.Jobs[i]
		switch at := slices.IndexFunc(cuts, func(cut offer.Cut) bool { return cut.Job == job.ID }); {
		case at < 0:
		case cuts[at].Reduces():
			job.Fitted = decision
			phrases = append(phrases, "reduced "+words.Quoted(job.Title)+" to "+ReducedTo(job, cuts[at].Reduction))
		default:
			phrases = append(phrases, "made "+words.Quoted(job.Title)+" optional")
		}
	}
	o.Cut(cuts...)
	offers.Retitle(o.Jobs, o.Pricing.Letter.Language)
	return phrases
}

// ReducedTo writes the size that a job is reduced to: "28 h", or "45 pages in 28 h".
func ReducedTo(job *offer.Job, to offer.Reduction) string {
	quantity := job.Quantity
	quantity.Count = to.Count
	return words.If(to.Count > 0, service.WriteQuantity(quantity, "en")+" in ", "") + words.Recorded(to.Hours)
}

// IgnoreCut keeps a job as it is, so that the budget is met elsewhere, or lets it be proposed for a cut again.
func (s *Sales) IgnoreCut(ctx context.Context, id offer.ID, jobID offer.JobID, ignore bool) (*offer.Offer, error) {
	return s.offers.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		job, err := o.Job(jobID)
		if err != nil || ignore == (job.Fitted != offer.Undecided) {
			return offer.Change{}, err
		}
		change, title := offer.Change{Job: jobID}, words.Quoted(job.Title)
		if job.Fitted = offer.Undecided; ignore {
			job.Fitted = offer.Ignored
			change.Action, change.Summary = offer.ActionIgnoreCut, "Kept "+title+" whole in spite of the budget"
		} else {
			change.Action, change.Summary = offer.ActionReopenCut, "Let "+title+" be cut for the budget again"
		}
		return change, nil
	})
}

// TypedSize returns what a job is reduced by: its count if it has a quantity, and else its planned hours.
func TypedSize(job *offer.Job) string {
	return words.If(job.Quantity.Known(), words.Exact(job.Quantity.Count), words.Typed(job.Planned()))
}

// parseReduction reads a TypedSize for line i, which must be less than the job has.
func (s *Sales) parseReduction(ctx context.Context, a *offers.Advised, i int, typed string) (offer.Reduction, error) {
	job := &a.Offer.Jobs[i]
	if job.Kind != offer.Hourly {
		return offer.Reduction{}, fault.New(fault.Invalid, "Only a job that is charged by the hour can be reduced.")
	}
	tooMuch := fault.New(fault.Invalid, "Type a figure above 0 and below %s.", TypedSize(job))
	if !job.Quantity.Known() {
		hours, err := s.offers.ParseHours(ctx, typed)
		if err == nil && (!hours.Positive() || hours.Value >= job.Planned().Value) {
			err = tooMuch
		}
		return offer.Reduction{Hours: hours}, err
	}
	count, err := service.ParseCount(typed)
	if err != nil || count <= 0 || count >= job.Quantity.Count {
		return offer.Reduction{}, tooMuch
	}
	return a.ToCount(i, count), nil
}

// modifiedCutField reduces line i to a size of the lead's own, in place of the cut that was proposed.
func (s *Sales) modifiedCutField(ctx context.Context, o *offer.Offer, i int) offers.Field {
	job := &o.Jobs[i]
	var did []string
	return offers.Field{
		Get: func() string { return TypedSize(job) },
		Set: func(typed string) error {
			if typed == TypedSize(job) {
				return nil
			}
			advised, err := s.offers.Advise(ctx, o)
			if err != nil {
				return err
			}
			to, err := s.parseReduction(ctx, advised, i, typed)
			if err == nil {
				did = makeCuts(o, offer.Modified, offer.Cut{Job: job.ID, Reduction: to})
			}
			return err
		},
		Summary: func() string { return "To fit the budget, " + words.Series(did) },
	}
}
