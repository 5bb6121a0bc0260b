package reconcile

import (
	"context"

	"precedent/internal/history"
	"precedent/internal/source"
)

// nothingStored is an empty history, against which files show what they hold by themselves.
// A ledger without rows is asked for nothing else but keys.
type nothingStored struct{ source.Reader }

func (nothingStored) Ledger(context.Context) (*source.Ledger, error) {
	return &source.Ledger{Decisions: &source.Decisions{}}, nil
}

func (nothingStored) Keyed(context.Context, []string) (map[string]history.ProjectID, error) {
	return map[string]history.ProjectID{}, nil
}
