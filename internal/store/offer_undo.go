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

// Step returns a change with the offer before and after it.
func (s *Store) Step(ctx context.Context, id offer.ID, change offer.Change) (offer.Step, error) {
	step := offer.Step{Change: change}
	var before, after []byte
	err := s.readers.QueryRowContext(ctx, `
		SELECT previous, coalesce(
			(SELECT previous FROM offer_changes AS later
				WHERE offer_id = ?1 AND id > this.id AND previous IS NOT NULL ORDER BY id LIMIT 1),
			(SELECT document FROM offers WHERE id = ?1))
		FROM offer_changes AS this
		WHERE offer_id = ?1 AND id = ?2 AND previous IS NOT NULL`, id, change.ID).Scan(&before, &after)
	if errors.Is(err, sql.ErrNoRows) {
		return step, ErrStale // a save in between has dropped it
	} else if err != nil {
		return step, err
	}
	err = errors.Join(json.Unmarshal(before, &step.Before), json.Unmarshal(after, &step.After))
	return step, err
}

// SaveRevertedOffer is SaveOffer for a change that takes another back.
func (s *Store) SaveRevertedOffer(ctx context.Context, o *offer.Offer, change, reverted offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := markReverted(ctx, tx, reverted); err != nil {
			return err
		}
		return saveOffer(ctx, tx, o, change)
	})
}

// PassOver lets undo and redo go on past a change that cannot be taken back.
func (s *Store) PassOver(ctx context.Context, change offer.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error { return markReverted(ctx, tx, change) })
}

func markReverted(ctx context.Context, tx *sql.Tx, change offer.Change) error {
	_, err := tx.ExecContext(ctx, `UPDATE offer_changes SET reverted = 1 WHERE id = ?`, change.ID)
	return err
}
