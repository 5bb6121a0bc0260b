// Package app holds the use cases that pages and commands share.
package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"precedent/internal/store"
	"precedent/internal/task"
)

// Config says where and how the application runs.
type Config struct {
	Dir  string           // the data folder
	Demo bool             // the invented agency, without sign-in
	Log  *slog.Logger     // nil discards
	Now  func() time.Time // nil is the system's clock
}

// App is the application: one service for each area.
type App struct {
	Config    Config
	Tasks     *task.Runner
	Knowledge *Knowledge
	History   *History
	Imports   *Imports
	Offers    *Offers
	Sales     *Sales
	Accuracy  *Accuracy
	Tables    *Tables
	Plans     *Plans
	Accounts  *Accounts
	Backups   *Backups

	core *core
}

// core is what every service works with.
type core struct {
	dir   string
	demo  bool
	log   *slog.Logger
	now   func() time.Time
	store *store.Store
	app   *App // the other services

	lifetime   context.Context
	stop       context.CancelFunc
	goroutines sync.WaitGroup
}

// Open opens the data folder. It learns nothing until something asks for a snapshot.
func Open(ctx context.Context, config Config) (*App, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	database, err := store.Open(ctx, config.Dir)
	if err != nil {
		return nil, err
	}
	c := &core{dir: config.Dir, demo: config.Demo, log: config.Log, now: config.Now, store: database}
	c.lifetime, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.app = &App{
		Config: config, Tasks: task.NewRunner(config.Log), core: c,
		Knowledge: &Knowledge{core: c}, History: &History{core: c}, Imports: &Imports{core: c},
		Offers: &Offers{core: c}, Sales: &Sales{core: c}, Accuracy: &Accuracy{core: c},
		Tables: &Tables{core: c}, Plans: &Plans{core: c}, Accounts: &Accounts{core: c}, Backups: &Backups{core: c},
	}
	return c.app, nil
}

// Start begins what a server does in the background. Close ends it.
func (a *App) Start() {
	a.core.background(a.Knowledge.watch)
	a.core.background(a.Backups.watch)
}

// Close ends all background work and closes the data folder.
func (a *App) Close() error {
	a.core.stop()
	a.Tasks.Close()
	a.core.goroutines.Wait()
	return errors.Join(a.Knowledge.close(), a.core.store.Close())
}

// background runs work in a goroutine whose context ends, and which is waited for, at Close.
func (c *core) background(work func(context.Context)) {
	c.goroutines.Go(func() { work(c.lifetime) })
}
