package sales

import (
	"context"

	"precedent/internal/app/offers"
	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/offer"
)

// voidApprovals marks the approvals that were given on another amount or text than the draft's or, once the offer
// is sent, than its standing revision's.
func voidApprovals(reviews []offer.Review, draft *document.Offer, sent *document.Revision) {
	for i := range reviews {
		switch review := &reviews[i]; {
		case review.Verdict != offer.Approved:
		case draft != nil && review.Digest == nil:
			review.Void("It was given before Precedent recorded the amount of an approval.")
		case draft != nil:
			review.Void(review.Digest.Changes(draft.Digest())...)
		case sent == nil:
		case review.Digest != nil:
			review.Void(review.Digest.Changes(sent.Digest())...)
		case review.Edition != sent.Edition:
			review.Void("The offer was edited afterwards.")
		}
	}
}

// AskReview asks a colleague to look at a draft, or to look again. It never puts an end to an approval that holds.
func (s *Sales) AskReview(ctx context.Context, o *offer.Offer, reviewerID int64, request string) error {
	sending, err := s.Sending(ctx, o)
	if err != nil {
		return err
	}
	for _, review := range sending.Reviews {
		if review.ReviewerID == reviewerID && review.Verdict == offer.Approved {
			return fault.New(fault.Conflict, "%s has approved the offer as it stands.", review.Reviewer)
		}
	}
	return s.offers.AskReview(ctx, o, reviewerID, request)
}

// AnswerReview approves the amount and the text that the reviewer has seen, or asks for changes to them.
func (s *Sales) AnswerReview(ctx context.Context, o *offer.Offer, seen string, answer offers.Answer) error {
	sending, err := s.Sending(ctx, o)
	if err != nil {
		return err
	}
	now := sending.standing()
	now.Dispatch = nil
	if err := now.check(seen, "Your answer was not saved"); err != nil {
		return err
	}
	return s.offers.AnswerReview(ctx, o, answer, now.Offered)
}

// ReviewNews returns the latest answers to reviews of the actor's drafts, and the requests that will get none.
func (s *Sales) ReviewNews(ctx context.Context) ([]offer.Review, error) {
	const most = 15 // each approval costs pricing its offer
	reviews, err := s.offers.ReviewNews(ctx)
	if err != nil {
		return nil, err
	}
	reviews = reviews[:min(len(reviews), most)]
	for i, review := range reviews {
		if review.Verdict != offer.Approved {
			continue
		}
		o, err := s.offers.Get(ctx, review.Offer)
		if err != nil {
			return nil, err
		}
		next, err := s.nextRevision(ctx, o)
		if err != nil {
			return nil, err
		}
		voidApprovals(reviews[i:i+1], next.Offer, nil)
	}
	return reviews, nil
}
