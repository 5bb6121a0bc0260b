package app

import (
	"context"
	"errors"

	"precedent/internal/app/backups"
	"precedent/internal/app/demo"
	"precedent/internal/store"
)

// Serve opens a data folder as its only server, for the length of work.
func Serve(ctx context.Context, config Config, work func(*App) error) error {
	return backups.WithAdvice(config.Dir, serve(ctx, config, work))
}

func serve(ctx context.Context, config Config, work func(*App) error) error {
	claim, err := store.Claim(ctx, config.Dir, config.Demo)
	if err != nil {
		return err
	}
	defer claim.Close()
	application, err := Open(ctx, config)
	if err != nil {
		return err
	}
	if config.Demo {
		err = application.SeedDemo(ctx)
	}
	if err == nil {
		application.Start()
		err = work(application)
	}
	return errors.Join(Explain(err), application.Close())
}

// SeedDemo invents the agency, unless the demo has had a history before.
func (a *App) SeedDemo(ctx context.Context) error {
	agency := demo.Agency{
		Store: a.store, Snapshots: a.Snapshots, Accounts: a.Accounts, Sources: a.Sources, Selling: a.selling,
	}
	return agency.Seed(ctx, a.Config.Now())
}

// Health reports what keeps the application from working, if anything does.
func (a *App) Health(ctx context.Context) error { return a.store.Health(ctx) }

// CheckExists refuses a data folder without a database, and creates nothing.
func CheckExists(dir string) error { return store.CheckExists(dir) }

// Explain gives trouble with the disk or the database a message that says what to do. Other errors pass unchanged.
func Explain(err error) error { return store.Explain(err) }
