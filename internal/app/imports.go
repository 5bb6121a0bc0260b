package app

import (
	"context"

	"precedent/internal/history"
)

// Imports brings history in from files, and writes it out.
type Imports struct {
	*core
}

func (c *core) importedHistory(ctx context.Context) ([]history.Project, error) { return nil, ctx.Err() }
