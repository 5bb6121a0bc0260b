package tables

import (
	"context"
	"encoding/json"

	"precedent/internal/fault"
	"precedent/internal/table"
)

// Correct saves what a user chose on seeing a version of the table, and returns the table as it is then.
// A choice that the cells contradict is saved too: the table's Problem names the line.
func (s *Tables) Correct(ctx context.Context, id, version string, chosen table.Corrections) (*OpenTable, error) {
	s.correcting.Lock()
	defer s.correcting.Unlock()
	open, err := s.Inspect(ctx, id)
	if err != nil {
		return nil, err
	}
	if open.Version != version {
		return nil, fault.ErrStale
	}
	corrections, err := open.corrections.With(chosen.Fields, open.Layout)
	if err != nil {
		return nil, err
	}
	corrections.Effort, corrections.Size = chosen.Effort, chosen.Size
	if _, err = open.corrected(corrections); err != nil {
		return nil, err
	}
	if err = s.saveCorrections(ctx, id, corrections); err != nil {
		return nil, err
	}
	return s.Inspect(ctx, id)
}

func (s *Tables) saveCorrections(ctx context.Context, id string, corrections table.Corrections) error {
	if id == HistoryTable {
		return historyCorrections.Save(ctx, s.store, corrections)
	}
	stored, err := s.stored(ctx, id)
	if err != nil {
		return err
	}
	text, err := json.Marshal(corrections)
	if err != nil {
		return err
	}
	return s.store.CorrectTable(ctx, stored.ID, text)
}
