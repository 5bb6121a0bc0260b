package offers

import (
	"context"
	"slices"

	"precedent/internal/auth"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/words"
)

// Reviews returns an offer's reviews. An approval of an earlier edition is void.
func (s *Offers) Reviews(ctx context.Context, o *offer.Offer) ([]offer.Review, error) {
	reviews, err := s.store.Reviews(ctx, o.ID)
	for i := range reviews {
		reviews[i].Verdict = reviews[i].VerdictOn(o.Edition)
	}
	return reviews, err
}

// MayAnswer reports whether the actor is the reviewer. The demo's one guest plays every part.
func (s *Offers) MayAnswer(ctx context.Context, review offer.Review) bool {
	return s.demo || auth.ActorFrom(ctx).ID == review.ReviewerID
}

// WaitingReviews returns the reviews that wait for the actor.
func (s *Offers) WaitingReviews(ctx context.Context) ([]offer.Review, error) {
	reviews, err := s.store.WaitingReviews(ctx)
	return slices.DeleteFunc(reviews, func(r offer.Review) bool { return !s.MayAnswer(ctx, r) }), err
}

// Reviewers returns who can be asked to review an offer: every colleague but its lead and the actor.
func (s *Offers) Reviewers(ctx context.Context, o *offer.Offer) ([]auth.Actor, error) {
	people, err := s.accounts.Colleagues(ctx)
	return slices.DeleteFunc(slices.Clone(people), func(person auth.Actor) bool {
		return person.ID == auth.ActorFrom(ctx).ID || history.Fold(person.Name) == history.Fold(o.Lead)
	}), err
}

// AskReview asks a colleague to look at a draft, or to look again.
func (s *Offers) AskReview(ctx context.Context, o *offer.Offer, reviewerID int64, request string) error {
	request, err := remark(request)
	if err != nil {
		return err
	}
	if err := o.CheckEditable(); err != nil {
		return err
	}
	people, err := s.Reviewers(ctx, o)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(people, func(person auth.Actor) bool { return person.ID == reviewerID })
	if i < 0 {
		return fault.New(fault.Invalid, "Choose who should review the offer.")
	}
	summary := "Asked " + people[i].Name + " for a review"
	change := s.signed(ctx, offer.Change{Action: offer.ActionAskReview, Summary: summary})
	return s.store.SaveReview(ctx, offer.Review{
		Offer: o.ID, ReviewerID: reviewerID, Reviewer: people[i].Name,
		AskedBy: change.Author, Asked: change.At, Request: request,
	}, change)
}

func (s *Offers) review(ctx context.Context, o *offer.Offer, reviewerID int64) (offer.Review, error) {
	reviews, err := s.store.Reviews(ctx, o.ID)
	if err != nil {
		return offer.Review{}, err
	}
	i := slices.IndexFunc(reviews, func(r offer.Review) bool { return r.ReviewerID == reviewerID })
	if i < 0 {
		return offer.Review{}, fault.New(fault.Conflict, "That review is no longer asked for.")
	}
	return reviews[i], nil
}

// WithdrawReview takes back a request that has not been answered.
func (s *Offers) WithdrawReview(ctx context.Context, o *offer.Offer, reviewerID int64) error {
	review, err := s.review(ctx, o, reviewerID)
	if err != nil {
		return err
	}
	if review.Verdict != offer.Waiting {
		return fault.New(fault.Conflict, "%s has answered already.", review.Reviewer)
	}
	change := offer.Change{Action: offer.ActionWithdrawReview, Summary: "Withdrew the request to " + review.Reviewer}
	return s.store.WithdrawReview(ctx, review, s.signed(ctx, change))
}

// Answer is a reviewer's verdict on the edition that they had before them.
type Answer struct {
	ReviewerID int64
	Edition    int
	Approve    bool
	Text       string
}

// AnswerReview approves an offer or asks for changes.
func (s *Offers) AnswerReview(ctx context.Context, o *offer.Offer, answer Answer) error {
	review, err := s.review(ctx, o, answer.ReviewerID)
	if err != nil {
		return err
	}
	if !s.MayAnswer(ctx, review) {
		return fault.New(fault.Forbidden, "Only %s can give this review.", review.Reviewer)
	}
	if answer.Approve && answer.Edition != o.Edition {
		return fault.New(fault.Conflict, "The offer was changed while you were reading. This is how it stands now.")
	}
	if review.Answer, err = remark(answer.Text); err != nil {
		return err
	}
	review.Verdict, review.Edition, review.Answered = offer.ChangesWanted, answer.Edition, s.now()
	change := offer.Change{Action: offer.ActionAskChanges, Summary: "Asked for changes"}
	if answer.Approve {
		review.Verdict = offer.Approved
		change = offer.Change{Action: offer.ActionApprove, Summary: "Approved the offer"}
	}
	change.Summary += words.If(review.Answer != "", ": "+words.Quoted(review.Answer), "")
	return s.store.SaveReview(ctx, review, s.signed(ctx, change))
}

// Comments returns an offer's comments, oldest first.
func (s *Offers) Comments(ctx context.Context, id offer.ID) ([]offer.Comment, error) {
	return s.store.Comments(ctx, id)
}

// Comment adds a remark on a job or, if job is 0, on the whole offer. It voids no approval.
func (s *Offers) Comment(ctx context.Context, o *offer.Offer, jobID offer.JobID, typed string) error {
	text, err := remark(typed)
	if err != nil {
		return err
	}
	if text == "" {
		return fault.New(fault.Invalid, "Type the comment first.")
	}
	comment, about := offer.Comment{Job: jobID, Text: text}, "the offer"
	if jobID != 0 {
		job, err := o.Job(jobID)
		if err != nil {
			return err
		}
		comment.JobTitle, about = job.Title, words.Quoted(job.Title)
	}
	change := s.signed(ctx, offer.Change{Action: offer.ActionComment, Job: jobID, Summary: "Commented on " + about})
	comment.Author, comment.At = change.Author, change.At
	return s.store.AddComment(ctx, o.ID, comment, change)
}

func remark(typed string) (string, error) {
	var check offer.LengthCheck
	check.Text("A comment", offer.MaxText, typed)
	return offer.TidyText(typed), check.Err
}
