package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"precedent/internal/offer"
)

// Undoable returns what an author can undo and redo next in an offer.
func (s *Store) Undoable(ctx context.Context, id offer.ID, author string) (next offer.Undoable, err error) {
	rows, err := s.readers.QueryContext(ctx, `
		SELECT `+changeColumns+` FROM offer_changes
		WHERE offer_id = ? AND previous IS NOT NULL AND author = ? ORDER BY id DESC`, id, author)
	if err != nil {
		return next, err
	}
	defer rows.Close()
	edited := false // a new edit ends the redoing of what was undone before it
	for (next.Undo.ID == 0 || !edited && next.Redo.ID == 0) && rows.Next() {
		change, err := scanChange(rows)
		if err != nil {
			return next, err
		}
		switch undo := change.Action == offer.ActionUndo; {
		case change.Reverted:
		case undo && !edited && next.Redo.ID == 0:
			next.Redo = change
		case !undo && next.Undo.ID == 0:
			next.Undo = change
		}
		edited = edited || change.Action != offer.ActionUndo && change.Action != offer.ActionRedo
	}
	return next, rows.Err()
}

// Steps returns a change, and those of its batch, with the offer before and after each. The newest comes first.
func (s *Store) Steps(ctx context.Context, id offer.ID, change offer.Change) ([]offer.Step, error) {
	return collect(ctx, s.readers, func(row scanner) (step offer.Step, _ error) {
		var before, after []byte
		if err := row.Scan(&step.Change.ID, &step.Change.Job, &step.Change.Field, &before, &after); err != nil {
			return step, err
		}
		err := errors.Join(json.Unmarshal(before, &step.Before), json.Unmarshal(after, &step.After))
		return step, err
	}, `
		SELECT id, coalesce(job_id, 0), coalesce(field, ''), previous, coalesce(
			(SELECT previous FROM offer_changes AS later
				WHERE offer_id = ?1 AND id > this.id AND previous IS NOT NULL ORDER BY id LIMIT 1),
			(SELECT document FROM offers WHERE id = ?1))
		FROM offer_changes AS this
		WHERE offer_id = ?1 AND previous IS NOT NULL AND author = ?2 AND (id = ?3 OR ?4 != '' AND batch = ?4)
		ORDER BY id DESC`, id, change.Author, change.ID, change.Batch)
}

// SaveRevertedOffer is SaveOffer for a change that takes some steps back.
func (s *Store) SaveRevertedOffer(ctx context.Context, o *offer.Offer, change offer.Change, steps []offer.Step) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := markReverted(ctx, tx, steps); err != nil {
			return err
		}
		return saveOffer(ctx, tx, o, change)
	})
}

// PassOver lets undo and redo go on past steps that cannot be taken back.
func (s *Store) PassOver(ctx context.Context, steps []offer.Step) error {
	return s.write(ctx, func(tx *sql.Tx) error { return markReverted(ctx, tx, steps) })
}

func markReverted(ctx context.Context, tx *sql.Tx, steps []offer.Step) error {
	for _, step := range steps {
		if _, err := tx.ExecContext(ctx, `UPDATE offer_changes SET reverted = 1 WHERE id = ?`, step.Change.ID); err != nil {
			return err
		}
	}
	return nil
}
