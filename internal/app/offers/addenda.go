package offers

import (
	"context"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// amend gives a won offer the jobs of its won addenda, in memory. So an addendum's answer never writes to it.
func (s *Offers) amend(ctx context.Context, o *offer.Offer) error {
	summaries, err := s.store.Addenda(ctx, o.ID)
	if err != nil {
		return err
	}
	var won []offer.WonAddendum
	for _, summary := range summaries {
		if summary.Status != offer.Won && summary.Status != offer.Closed {
			continue
		}
		addendum, err := s.store.Offer(ctx, summary.ID)
		if err != nil {
			return err
		}
		won = append(won, offer.WonAddendum{Offer: addendum, Day: history.DateOf(summary.Decided)})
	}
	o.Amend(won)
	return nil
}

// checkAddenda keeps an offer and its addenda in step when one of them changes its status, or is deleted or restored.
func (s *Offers) checkAddenda(ctx context.Context, o *offer.Offer, was offer.Status) error {
	if !o.IsAddendum() {
		addenda, err := s.store.Addenda(ctx, o.ID)
		if err != nil {
			return err
		}
		return o.CheckAddenda(addenda)
	}
	if !was.Binding() && !o.Status.Binding() {
		return nil
	}
	amended, err := s.store.Offer(ctx, o.Addendum.Of)
	if err != nil || amended.CheckRunning() == nil {
		return err
	}
	return fault.New(fault.Conflict, "Nothing was changed, because %s is %s. An addendum needs a running project.",
		words.Quoted(amended.Title), words.If(amended.Deleted, "deleted", string(amended.Status)))
}
