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

// Reviews returns an offer's reviews as they were given. Package sales knows whether an approval still holds.
func (s *Offers) Reviews(ctx context.Context, id offer.ID) ([]offer.Review, error) {
	reviews, err := s.store.Reviews(ctx, id)
	if err != nil {
		return nil, err
	}
	return reviews, s.markAbsent(ctx, reviews)
}

// ReviewNews returns the reviews of the actor's drafts that are answered, or never will be. The latest come first.
func (s *Offers) ReviewNews(ctx context.Context) ([]offer.Review, error) {
	reviews, err := s.store.ReviewsFor(ctx, auth.ActorFrom(ctx).Name)
	if err != nil {
		return nil, err
	}
	err = s.markAbsent(ctx, reviews)
	return slices.DeleteFunc(reviews, func(r offer.Review) bool { return r.Verdict == offer.Waiting && !r.Absent }), err
}

func (s *Offers) markAbsent(ctx context.Context, reviews []offer.Review) error {
	people, err := s.accounts.Colleagues(ctx)
	for i := range reviews {
		review := &reviews[i]
		review.Absent = !slices.ContainsFunc(people, func(p auth.Actor) bool { return p.ID == review.ReviewerID })
	}
	return err
}

// MayAnswer reports whether the actor is the reviewer. The demo's one guest plays every part.
func (s *Offers) MayAnswer(ctx context.Context, review offer.Review) bool {
	return !review.Absent && (s.demo || auth.ActorFrom(ctx).ID == review.ReviewerID)
}

// WaitingReviews returns the reviews that wait for the actor.
func (s *Offers) WaitingReviews(ctx context.Context) ([]offer.Review, error) {
	reviews, err := s.store.WaitingReviews(ctx)
	if err != nil {
		return nil, err
	}
	err = s.markAbsent(ctx, reviews)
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
	review := offer.Review{
		Offer: o.ID, ReviewerID: reviewerID, Reviewer: people[i].Name, AskedBy: change.Author, Asked: change.At,
	}
	said := offer.Comment{Reviewer: reviewerID, Author: change.Author, At: change.At, Text: request}
	return s.store.SaveReview(ctx, review, said, change)
}

func (s *Offers) review(ctx context.Context, o *offer.Offer, reviewerID int64) (offer.Review, error) {
	reviews, err := s.Reviews(ctx, o.ID)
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

// Answer is a reviewer's verdict.
type Answer struct {
	ReviewerID int64
	Approve    bool
	Text       string
}

// ownReview returns a review that the actor may answer now.
func (s *Offers) ownReview(ctx context.Context, o *offer.Offer, reviewerID int64) (offer.Review, error) {
	review, err := s.review(ctx, o, reviewerID)
	if err != nil {
		return review, err
	}
	if !s.MayAnswer(ctx, review) {
		return review, fault.New(fault.Forbidden, "Only %s can give this review.", review.Reviewer)
	}
	return review, o.CheckEditable()
}

// AnswerReview approves the amount and the text in a digest, or asks for changes to them.
func (s *Offers) AnswerReview(ctx context.Context, o *offer.Offer, answer Answer, read offer.Digest) error {
	review, err := s.ownReview(ctx, o, answer.ReviewerID)
	if err != nil {
		return err
	}
	text, err := remark(answer.Text)
	if err != nil {
		return err
	}
	review.Verdict, review.Answered, review.Digest, review.Edition = offer.ChangesWanted, s.now(), read, o.Edition
	change := offer.Change{Action: offer.ActionAskChanges, Summary: "Asked for changes"}
	if answer.Approve {
		review.Verdict = offer.Approved
		at := words.If(read.Total() != "", " at "+read.Total(), "")
		change = offer.Change{Action: offer.ActionApprove, Summary: "Approved the offer" + at}
	}
	change.Summary += words.If(text != "", ": "+words.Quoted(text), "")
	said := offer.Comment{Reviewer: review.ReviewerID, Author: review.Reviewer, At: review.Answered, Text: text}
	return s.store.SaveReview(ctx, review, said, s.signed(ctx, change))
}

// TakeBackApproval makes the actor's review of a draft wait for their answer again.
func (s *Offers) TakeBackApproval(ctx context.Context, o *offer.Offer, reviewerID int64) error {
	review, err := s.ownReview(ctx, o, reviewerID)
	if err != nil {
		return err
	}
	if review.Verdict != offer.Approved {
		return fault.New(fault.Conflict, "There is no approval to take back.")
	}
	review.Verdict, review.Digest = offer.Waiting, nil
	change := offer.Change{Action: offer.ActionTakeBackApproval, Summary: "Took back the approval"}
	return s.store.SaveReview(ctx, review, offer.Comment{}, s.signed(ctx, change))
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
