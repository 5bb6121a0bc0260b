// Package app opens a data folder and wires the areas, the packages below it, which hold the use cases that pages
// and commands share.
package app

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"precedent/internal/app/accounts"
	"precedent/internal/app/accuracy"
	"precedent/internal/app/advice"
	"precedent/internal/app/background"
	"precedent/internal/app/backups"
	"precedent/internal/app/business"
	appcatalogue "precedent/internal/app/catalogue"
	"precedent/internal/app/connections"
	apphistory "precedent/internal/app/history"
	"precedent/internal/app/offers"
	"precedent/internal/app/outbox"
	"precedent/internal/app/requests"
	"precedent/internal/app/running"
	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/app/sources"
	"precedent/internal/app/tables"
	"precedent/internal/store"
	"precedent/internal/task"
	"precedent/internal/tracker"
	"precedent/internal/upgrade"
)

// Config says where and how the application runs.
type Config struct {
	Dir  string           // the data folder
	Demo bool             // the invented agency, without sign-in
	Log  *slog.Logger     // nil discards
	Now  func() time.Time // nil is the system's clock
}

// App is the application's areas, for pages and commands. No area is given the App.
type App struct {
	Config    Config
	Tasks     *task.Runner
	Snapshots *snapshot.Snapshots
	Accounts  *accounts.Accounts
	Adviser   *advice.Adviser
	History   *apphistory.History
	Catalogue *appcatalogue.Catalogue
	Sources   *sources.Sources
	Offers    *offers.Offers
	Sales     *sales.Sales
	Outbox    *outbox.Outbox
	Running   *running.Running
	Business  *business.Business
	Accuracy  *accuracy.Accuracy
	Tables    *tables.Tables
	Plans     *tables.Plans
	Backups   *backups.Backups
	Requests  *requests.Requests

	Connections *connections.Connections

	store      *store.Store
	background *background.Group
}

// Open opens the data folder. It learns nothing until something asks for a snapshot.
func Open(ctx context.Context, config Config) (*App, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	db, err := store.Open(ctx, config.Dir)
	if err != nil {
		return nil, err
	}
	if err := upgrade.Format1(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	log, now := config.Log, config.Now
	a := &App{Config: config, Tasks: task.NewRunner(log), store: db, background: background.NewGroup(ctx, log)}
	a.Snapshots = snapshot.New(db, filepath.Join(config.Dir, store.IndexFolder), a.background, log)
	a.Accounts = accounts.New(db, a.Snapshots, log, now, config.Demo)
	a.Adviser = advice.New(a.Snapshots, a.Accounts)
	a.History = apphistory.New(db, a.Snapshots, now)
	a.Catalogue = appcatalogue.New(db, a.Snapshots, now)
	a.Sources = sources.New(db, a.Snapshots, now)
	a.Connections = connections.New(db, a.Snapshots, log, now, tracker.DefaultLimits)
	a.Outbox = outbox.New(db, log, now)
	a.Offers, a.Sales = a.selling(now)
	a.Running = running.New(db, a.Snapshots, a.Offers, a.Sales, now)
	a.Business = business.New(a.Snapshots, a.Offers, a.Sales, a.Running, now)
	a.Accuracy = accuracy.New(db, a.Snapshots, now)
	a.Tables = tables.New(db, a.Snapshots, now)
	a.Plans = tables.NewPlans(db, a.Tables)
	a.Backups = backups.New(db, config.Dir, log, now)
	a.Requests = requests.New(db, now)
	return a, nil
}

// selling returns the areas that write and send offers, on a clock.
func (a *App) selling(now func() time.Time) (*offers.Offers, *sales.Sales) {
	all := offers.New(a.store, a.Snapshots, a.Adviser, a.Accounts, a.Sources, now, a.Config.Demo)
	return all, sales.New(a.store, all, a.Outbox, now, a.Config.Demo)
}

// Start begins what a server does in the background. Close ends it.
func (a *App) Start() {
	a.background.Go(a.Snapshots.Watch)
	a.background.Go(a.Connections.Watch)
	a.background.Go(a.Outbox.Watch)
	a.background.Go(a.Business.Watch)
	a.background.Go(func(ctx context.Context) {
		if err := a.store.TidyHistory(ctx); err != nil && ctx.Err() == nil {
			a.Config.Log.Warn("cannot delete the rows of an import that was cut short", "error", err)
		}
	})
	if !a.Config.Demo {
		a.background.Go(a.Backups.Watch)
	}
}

// Close ends all background work and closes the data folder.
func (a *App) Close() error {
	// A task may be waiting for a snapshot, or start one, so builds end first and are waited for last.
	a.background.Cancel()
	a.Tasks.Close()
	a.background.Close()
	return errors.Join(a.Snapshots.Close(), a.store.Close())
}
