package offers

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// markPast runs mark, which reports whether it changed the offer,
// and logs that with a verb before the name of what was marked.
func (s *Offers) markPast(ctx context.Context, id offer.ID, past offer.PastJob, on bool, verb string, mark func(*offer.Offer) bool) (*offer.Offer, error) {
	records, err := s.snapshots.Records(ctx)
	if err != nil {
		return nil, err
	}
	name := records.PastName(past)
	if name == "" && on {
		return nil, fault.New(fault.NotFound, "That is no longer in the history.")
	}
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		return offer.Change{Summary: words.If(mark(o), verb+" "+words.Quoted(name), "")}, nil
	})
}

// IgnorePast leaves a past project, or with past.Job one of its jobs, out of this offer's evidence, or restores it.
func (s *Offers) IgnorePast(ctx context.Context, id offer.ID, past offer.PastJob, ignore bool) (*offer.Offer, error) {
	return s.markPast(ctx, id, past, ignore, words.If(ignore, "Ignored", "Restored"), func(o *offer.Offer) bool {
		return o.IgnorePast(past, ignore)
	})
}

// MarkSimilar records that the lead finds a past project really similar, which teaches the similarity weights.
func (s *Offers) MarkSimilar(ctx context.Context, id offer.ID, project history.ProjectID, similar bool) (*offer.Offer, error) {
	verb := words.If(similar, "Marked as similar", "Took the mark off")
	return s.markPast(ctx, id, offer.PastJob{Project: project}, similar, verb, func(o *offer.Offer) bool {
		return o.MarkSimilar(project, similar)
	})
}

// Dismiss keeps a forgotten job from being proposed for this offer again, or allows it again.
func (s *Offers) Dismiss(ctx context.Context, id offer.ID, title string, dismiss bool) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		summary := words.If(dismiss, "Ignored", "Restored") + " the forgotten job " + words.Quoted(title)
		return offer.Change{Summary: words.If(o.Dismiss(title, dismiss), summary, "")}, nil
	})
}
