package app

import (
	"context"

	"precedent/internal/auth"
)

// Colleagues returns the active people who can be asked for a review.
func (a *Accounts) Colleagues(ctx context.Context) ([]auth.Actor, error) { return nil, ctx.Err() }

// Deactivated returns the names of people who have left. It is called for every recommendation.
func (a *Accounts) Deactivated(ctx context.Context) ([]string, error) { return nil, ctx.Err() }
