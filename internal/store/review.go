package store

import (
	"context"
	"database/sql"
	"time"

	"precedent/internal/offer"
)

const selectReviews = `
	SELECT offer_id, title, reviewer_id, reviewer, asked_by, asked, request, verdict, edition, answered, answer
	FROM reviews JOIN offers ON offers.id = offer_id `

func scanReview(row scanner) (offer.Review, error) {
	var r offer.Review
	var asked, answered int64
	err := row.Scan(&r.Offer, &r.OfferTitle, &r.ReviewerID, &r.Reviewer, &r.AskedBy, &asked, &r.Request,
		&r.Verdict, &r.Edition, &answered, &r.Answer)
	r.Asked, r.Answered = time.Unix(asked, 0), time.Unix(answered, 0)
	return r, err
}

// Reviews returns an offer's reviews in the order asked.
func (s *Store) Reviews(ctx context.Context, id offer.ID) ([]offer.Review, error) {
	return collect(ctx, s.readers, scanReview, selectReviews+`WHERE offer_id = ? ORDER BY asked, reviewer_id`, id)
}

// WaitingReviews returns the unanswered reviews of drafts, oldest first.
func (s *Store) WaitingReviews(ctx context.Context) ([]offer.Review, error) {
	return collect(ctx, s.readers, scanReview,
		selectReviews+`WHERE verdict = '' AND deleted = 0 AND status = ? ORDER BY asked`, offer.Draft)
}

// SaveReview stores a review in place of any earlier one by the same person, and logs the change.
func (s *Store) SaveReview(ctx context.Context, r offer.Review, change offer.Change) error {
	return s.logged(ctx, r.Offer, change, `REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.Offer, r.ReviewerID, r.Reviewer, r.AskedBy, r.Asked.Unix(), r.Request, r.Verdict, r.Edition,
		r.Answered.Unix(), r.Answer)
}

// WithdrawReview removes a review that has not been answered, and logs the change.
func (s *Store) WithdrawReview(ctx context.Context, r offer.Review, change offer.Change) error {
	return s.logged(ctx, r.Offer, change, `DELETE FROM reviews WHERE offer_id = ? AND reviewer_id = ? AND verdict = ''`,
		r.Offer, r.ReviewerID)
}

// AddComment stores a comment, and logs the change.
func (s *Store) AddComment(ctx context.Context, id offer.ID, c offer.Comment, change offer.Change) error {
	return s.logged(ctx, id, change,
		`INSERT INTO comments (offer_id, job_id, job_title, author, at, text) VALUES (?, ?, ?, ?, ?, ?)`,
		id, c.Job, c.JobTitle, c.Author, c.At.Unix(), c.Text)
}

// Comments returns an offer's comments, oldest first.
func (s *Store) Comments(ctx context.Context, id offer.ID) ([]offer.Comment, error) {
	return collect(ctx, s.readers, func(row scanner) (offer.Comment, error) {
		var c offer.Comment
		var at int64
		err := row.Scan(&c.Job, &c.JobTitle, &c.Author, &at, &c.Text)
		c.At = time.Unix(at, 0)
		return c, err
	}, `SELECT job_id, job_title, author, at, text FROM comments WHERE offer_id = ? ORDER BY id`, id)
}

// logged runs a statement and adds an entry to an offer's log, together.
// The offer itself, and what can be undone, stay as they are.
func (s *Store) logged(ctx context.Context, id offer.ID, change offer.Change, query string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, query, args...); err != nil {
			return err
		}
		return insertChange(ctx, tx, id, change)
	})
}
