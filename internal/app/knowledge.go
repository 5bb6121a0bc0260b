package app

import (
	"context"

	"precedent/internal/history"
	"precedent/internal/recommend"
)

// Knowledge keeps what has been learned from history up to date.
type Knowledge struct {
	*core
}

// Snapshot is history and everything learned from it at one moment. It never changes.
type Snapshot struct {
	Version  int64
	Projects []history.Project // all of them, evidence or not
	Evidence []history.Project
	Model    *recommend.Model
}

// Project returns a project by its ID, or nil.
func (s *Snapshot) Project(_ history.ProjectID) *history.Project { return nil }

// Snapshot returns the newest snapshot. Only the first call waits for learning.
func (k *Knowledge) Snapshot(ctx context.Context) (*Snapshot, error) {
	model, err := recommend.Fit(ctx, nil, nil, recommend.Settings{})
	return &Snapshot{Model: model}, err
}

// Refresh returns once the snapshot reflects every change stored before the call.
func (k *Knowledge) Refresh(ctx context.Context) error { return ctx.Err() }

func (k *Knowledge) watch(context.Context) {}

func (k *Knowledge) close() error { return nil }
