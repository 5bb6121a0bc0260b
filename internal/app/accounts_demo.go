package app

import "context"

func (a *Accounts) seedDemo(ctx context.Context) error { return ctx.Err() }
