package offers

import (
	"cmp"
	"context"
	"fmt"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
	"precedent/internal/words"
)

// Typical returns the hours proposed for line i as they are shown and accepted. They are unknown without a proposal.
func (a *Advised) Typical(i int) history.Hours { return a.Rounded(a.Proposals[i]) }

// Rounded returns a proposal's hours as the firm quotes them.
func (a *Advised) Rounded(proposal *recommend.Proposal) history.Hours {
	if proposal == nil {
		return history.Hours{}
	}
	return a.rounded(proposal.P50)
}

func (a *Advised) rounded(typical float64) history.Hours {
	if typical == 0 {
		return history.Hours{}
	}
	return history.HoursOf(a.Rounding.Proposal(typical))
}

// Moved reports whether the proposal that was accepted for line i has changed since.
func (a *Advised) Moved(i int) bool { return a.Offer.Jobs[i].ProposalMoved(a.Typical(i)) }

// Waiting returns the indexes of the lines that have a proposal and await a decision on it.
func (a *Advised) Waiting() []int {
	var lines []int
	for i, job := range a.Offer.Jobs {
		if a.Proposals[i] != nil && job.AwaitsDecision() {
			lines = append(lines, i)
		}
	}
	return lines
}

// AllMoved returns the indexes of the lines whose accepted proposal has changed since.
func (a *Advised) AllMoved() []int {
	var lines []int
	for i := range a.Offer.Jobs {
		if a.Moved(i) {
			lines = append(lines, i)
		}
	}
	return lines
}

// proposed returns what history proposes for one line of an offer now.
func (s *Offers) proposed(ctx context.Context, o *offer.Offer, job offer.JobID) (history.Hours, error) {
	i, err := o.Position(job)
	if err != nil {
		return history.Hours{}, err
	}
	advised, err := s.Advise(ctx, o)
	if err != nil {
		return history.Hours{}, err
	}
	return advised.Typical(i), nil
}

func (s *Offers) plannedField(ctx context.Context, o *offer.Offer, job *offer.Job) Field {
	field := s.hoursField(ctx, "planned hours of "+words.Quoted(job.Title), &job.Settled)
	set := field.Set
	field.Set = func(typed string) error {
		err := set(typed)
		if err != nil || job.Decision == offer.Ignored {
			return err
		}
		proposed, err := s.proposed(ctx, o, job.ID)
		job.InferDecision(proposed)
		return err
	}
	return field
}

// Decide accepts or ignores the proposal for a job, or takes the decision back. was is the planned hours that the
// lead had before them, and seen the proposal: see Advised.Seen.
func (s *Offers) Decide(
	ctx context.Context, id offer.ID, jobID offer.JobID, decision offer.Decision, was, seen string,
) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		i, err := o.Position(jobID)
		if err != nil {
			return offer.Change{}, err
		}
		advised, err := s.Advise(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		job, proposed := &o.Jobs[i], advised.Typical(i)
		if err := cmp.Or(checkUnchanged(words.Typed(job.Settled), was), advised.checkSeen(seen, i)); err != nil {
			return offer.Change{}, err
		}
		before := job.Settled
		if changed, err := job.Decide(decision, proposed); !changed {
			return offer.Change{}, err
		}
		return decisionChange(job, before), nil
	})
}

// decisionChange logs the decision that a job now has. before is the planned hours that it had without it.
func decisionChange(job *offer.Job, before history.Hours) offer.Change {
	change := offer.Change{
		Job: job.ID, Field: offer.FieldPlanned, Before: words.Typed(before), After: words.Typed(job.Settled),
	}
	switch title := words.Quoted(job.Title); job.Decision {
	case offer.Accepted:
		change.Action = offer.ActionAcceptProposal
		change.Summary = fmt.Sprintf("Accepted %s for %s", words.Recorded(job.Settled), title)
	case offer.Ignored:
		change.Action, change.Summary = offer.ActionIgnoreProposal, "Ignored the proposal for "+title
	default:
		change.Action, change.Summary = offer.ActionUndecide, "Reopened the proposal for "+title
	}
	return change
}

// AcceptAll accepts every proposal that is waiting.
func (s *Offers) AcceptAll(ctx context.Context, id offer.ID, seen string) (*offer.Offer, error) {
	return s.acceptEach(ctx, id, seen, (*Advised).Waiting)
}

// AcceptMoved accepts anew every proposal that has moved since it was accepted.
func (s *Offers) AcceptMoved(ctx context.Context, id offer.ID, seen string) (*offer.Offer, error) {
	return s.acceptEach(ctx, id, seen, (*Advised).AllMoved)
}

func (s *Offers) acceptEach(
	ctx context.Context, id offer.ID, seen string, choose func(*Advised) []int,
) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		advised, err := s.Advise(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		lines := choose(advised)
		if err := advised.checkSeen(seen, lines...); err != nil {
			return offer.Change{}, err
		}
		for _, i := range lines {
			if _, err := o.Jobs[i].Decide(offer.Accepted, advised.Typical(i)); err != nil {
				return offer.Change{}, err
			}
		}
		summary := words.If(len(lines) > 0, "Accepted "+words.Count(len(lines), "proposal"), "")
		return offer.Change{Action: offer.ActionAcceptProposal, Summary: summary}, nil
	})
}

// AddForgotten adds a proposed job: at its proposed hours if accepted, and else with none yet, for the lead to modify.
// seen is the hours that the page showed with it.
func (s *Offers) AddForgotten(
	ctx context.Context, id offer.ID, title, jobType string, accept bool, seen string,
) (*offer.Offer, error) {
	suggested, err := s.newJob(ctx, NewLine{Title: title, Type: jobType})
	if err != nil {
		return nil, err
	}
	suggested.Suggested = true
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		// A second click, or a second tab, must not add it twice.
		if o.HasJob(title) {
			return offer.Change{}, nil
		}
		advised, err := s.Advise(ctx, o)
		if err != nil {
			return offer.Change{}, err
		}
		job, proposed := o.Add(suggested), advised.proposedForMissing(title)
		if accept && seen != words.Typed(proposed) {
			return offer.Change{}, refuseUnseen(proposalChange(title, seen, proposed))
		}
		if accept && proposed.Known {
			_, err = job.Decide(offer.Accepted, proposed)
		}
		return offer.Change{
			Summary: "Added the forgotten job " + words.Quoted(job.Title),
			Action:  offer.ActionAddForgotten, Job: job.ID, Field: offer.FieldTitle, After: job.Title,
		}, err
	})
}

// proposedForMissing returns the hours that are shown with a forgotten job, if it has any.
func (a *Advised) proposedForMissing(title string) history.Hours {
	for _, missing := range a.Advice.Missing {
		if missing.Title == title {
			return a.Rounded(missing.Proposal)
		}
	}
	return history.Hours{}
}
