package sales

import (
	"context"
	"errors"

	"precedent/internal/offer"
	"precedent/internal/store"
	"precedent/internal/words"
)

// StartAddendum drafts a change request to a won offer, with some of its unplanned jobs.
// The offer must come from Offers, which gives it its tracker's hours.
func (s *Sales) StartAddendum(
	ctx context.Context, o *offer.Offer, title string, unplanned []offer.JobID,
) (*offer.Offer, error) {
	var reference string
	if revision, err := s.standingRevision(ctx, o); err == nil {
		reference = revision.Reference
	} else if !errors.Is(err, store.ErrNoRevision) {
		return nil, err
	}
	addendum, err := o.NewAddendum(title, reference, unplanned)
	if err != nil {
		return nil, err
	}
	for i := range addendum.Jobs {
		line := &addendum.Jobs[i]
		if covered := o.WorkedJob(line.Covers); covered != nil && covered.Actual.Known {
			line.Note = "It had taken " + words.Recorded(covered.Actual) + " by " + words.Day(s.today()) + "."
		}
	}
	return addendum, s.offers.Create(ctx, addendum, "Started an addendum to "+words.Quoted(o.Title))
}
