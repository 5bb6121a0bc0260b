package store

import (
	"context"
	"database/sql"
	"time"

	"precedent/internal/offer"
)

const (
	undoDepth = 200 // of everyone's changes, with their undos
	// A pause longer than this ends a run of changes.
	runPause = 10 * time.Second
)

func logChange(ctx context.Context, tx *sql.Tx, id offer.ID, change offer.Change) error {
	if change.Run != "" {
		result, err := tx.ExecContext(ctx, `
			UPDATE offer_changes SET summary = ?, at = ?, value_after = CASE WHEN field IS NOT NULL THEN ? END
			WHERE id = (SELECT max(id) FROM offer_changes WHERE offer_id = ?) AND run = ? AND author = ? AND at >= ?`,
			change.Summary, change.At.Unix(), change.After,
			id, change.Run, change.Author, change.At.Add(-runPause).Unix())
		if err != nil {
			return err
		}
		if joined, err := result.RowsAffected(); err != nil || joined > 0 {
			return err
		}
	}
	// Undo never reaches back past a step such as sending, which cannot be taken back.
	keep := 0
	if change.Undoable {
		keep = undoDepth - 1
	}
	if _, err := tx.ExecContext(ctx, `
		UPDATE offer_changes SET previous = NULL WHERE id IN (
			SELECT id FROM offer_changes WHERE offer_id = ? AND previous IS NOT NULL
			ORDER BY id DESC LIMIT -1 OFFSET ?)`,
		id, keep); err != nil {
		return err
	}
	return insertChange(ctx, tx, id, change)
}

func insertChange(ctx context.Context, tx *sql.Tx, id offer.ID, change offer.Change) error {
	before := sql.NullString{String: change.Before, Valid: change.Field != ""}
	after := sql.NullString{String: change.After, Valid: change.Field != ""}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO offer_changes
			(offer_id, author, at, summary, action, job_id, field, value_before, value_after, run, previous)
		SELECT id, ?, ?, ?, ?, nullif(?, 0), nullif(?, ''), ?, ?, ?, CASE WHEN ? THEN document END
		FROM offers WHERE id = ?`,
		change.Author, change.At.Unix(), change.Summary, change.Action, change.Job, change.Field, before, after,
		change.Run, change.Undoable, id)
	return err
}

const changeColumns = `id, author, at, summary,
	action, coalesce(job_id, 0), coalesce(field, ''), coalesce(value_before, ''), coalesce(value_after, ''), reverted`

func scanChange(row scanner) (offer.Change, error) {
	var change offer.Change
	var at int64
	err := row.Scan(&change.ID, &change.Author, &at, &change.Summary,
		&change.Action, &change.Job, &change.Field, &change.Before, &change.After, &change.Reverted)
	change.At = time.Unix(at, 0)
	return change, err
}

// OfferChanges returns up to limit entries of an offer's log that come before the entry with that ID, newest first.
func (s *Store) OfferChanges(ctx context.Context, id offer.ID, before int64, limit int) ([]offer.Change, error) {
	return collect(ctx, s.readers, scanChange,
		`SELECT `+changeColumns+` FROM offer_changes WHERE offer_id = ? AND id < ? ORDER BY id DESC LIMIT ?`,
		id, before, limit)
}
