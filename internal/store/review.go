package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"precedent/internal/offer"
)

const selectReviews = `
	SELECT offer_id, title, reviewer_id, reviewer, asked_by, asked, verdict, answered, digest, edition, coalesce((
		SELECT text FROM comments c
		WHERE c.offer_id = reviews.offer_id AND c.reviewer_id = reviews.reviewer_id
			AND author = iif(verdict = '', asked_by, reviewer) AND at >= iif(verdict = '', asked, answered)
		ORDER BY c.id DESC LIMIT 1), '')
	FROM reviews JOIN offers ON offers.id = offer_id `

func scanReview(row scanner) (offer.Review, error) {
	var r offer.Review
	var asked, answered int64
	var digest []byte
	err := row.Scan(&r.Offer, &r.OfferTitle, &r.ReviewerID, &r.Reviewer, &r.AskedBy, &asked,
		&r.Verdict, &answered, &digest, &r.Edition, &r.Remark)
	if err == nil {
		err = json.Unmarshal(digest, &r.Digest)
	}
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

// ReviewsFor returns the reviews of drafts that someone leads or has asked for, the latest request or answer first.
func (s *Store) ReviewsFor(ctx context.Context, name string) ([]offer.Review, error) {
	return collect(ctx, s.readers, scanReview, selectReviews+`
		WHERE deleted = 0 AND status = ?1 AND (asked_by = ?2 OR lead = ?2 COLLATE NOCASE)
		ORDER BY max(asked, answered) DESC, offer_id DESC`, offer.Draft, name)
}

// SaveReview stores a review in place of any earlier one by the same person, adds the remark that came with it
// unless that is empty, and logs the change.
func (s *Store) SaveReview(ctx context.Context, r offer.Review, remark offer.Comment, change offer.Change) error {
	digest, err := json.Marshal(r.Digest)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			REPLACE INTO reviews (offer_id, reviewer_id, reviewer, asked_by, asked, verdict, answered, digest, edition)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			r.Offer, r.ReviewerID, r.Reviewer, r.AskedBy, r.Asked.Unix(),
			r.Verdict, r.Answered.Unix(), string(digest), r.Edition)
		if err == nil && remark.Text != "" {
			err = insertComment(ctx, tx, r.Offer, remark)
		}
		if err != nil {
			return err
		}
		return insertChange(ctx, tx, r.Offer, change)
	})
}

// WithdrawReview removes a review that has not been answered, and logs the change.
func (s *Store) WithdrawReview(ctx context.Context, r offer.Review, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx,
			`DELETE FROM reviews WHERE offer_id = ? AND reviewer_id = ? AND verdict = ''`, r.Offer, r.ReviewerID)
		if err != nil {
			return err
		}
		return insertChange(ctx, tx, r.Offer, change)
	})
}

// AddComment stores a comment, and logs the change.
func (s *Store) AddComment(ctx context.Context, id offer.ID, c offer.Comment, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := insertComment(ctx, tx, id, c); err != nil {
			return err
		}
		return insertChange(ctx, tx, id, change)
	})
}

func insertComment(ctx context.Context, tx *sql.Tx, id offer.ID, c offer.Comment) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO comments (offer_id, job_id, job_title, reviewer_id, author, at, text) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		id, c.Job, c.JobTitle, c.Reviewer, c.Author, c.At.Unix(), c.Text)
	return err
}

// Comments returns an offer's comments, oldest first.
func (s *Store) Comments(ctx context.Context, id offer.ID) ([]offer.Comment, error) {
	return collect(ctx, s.readers, func(row scanner) (offer.Comment, error) {
		var c offer.Comment
		var at int64
		err := row.Scan(&c.Job, &c.JobTitle, &c.Reviewer, &c.Author, &at, &c.Text)
		c.At = time.Unix(at, 0)
		return c, err
	}, `SELECT job_id, job_title, reviewer_id, author, at, text FROM comments WHERE offer_id = ? ORDER BY id`, id)
}
