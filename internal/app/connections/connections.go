// Package connections keeps the history up to date from a firm's trackers. A pass reads a tracker, and is set
// against a copy of what that had before. Unless an admin must decide, the new copy then goes through an import.
package connections

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"time"

	"precedent/internal/app/ledger"
	"precedent/internal/app/snapshot"
	"precedent/internal/cache"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/tracker"
)

// Connections are a firm's connected trackers.
type Connections struct {
	store     *store.Store
	ledger    *ledger.Ledger
	snapshots *snapshot.Snapshots
	log       *slog.Logger
	now       func() time.Time
	limits    tracker.Limits
	reviews   *cache.Cache[*Review]
}

// New returns the connections of a database. It refreshes the snapshots after each change to the history.
func New(
	db *store.Store, snapshots *snapshot.Snapshots, log *slog.Logger, now func() time.Time, limits tracker.Limits,
) *Connections {
	const keptReviews = 8
	return &Connections{
		store: db, ledger: ledger.New(db, now), snapshots: snapshots, log: log, now: now, limits: limits,
		reviews: cache.New[*Review](keptReviews),
	}
}

// Connection is one tracker, and how reading it goes.
type Connection struct {
	ID      source.ConnectionID
	Version int64 // rises with each edit
	Name    string
	Tool    *tracker.Tool
	Settings
	Status

	source   source.ID
	imported source.ImportID // of all its passes
}

// Settings are what an admin gives.
type Settings struct {
	tracker.Access
	// Grouped says that the tool's groups of projects are the firm's customers.
	Grouped bool
}

// Counts reports whether a first load has been confirmed, and not undone.
func (c *Connection) Counts() bool { return c.imported != 0 }

// List returns the connections without their tokens, oldest first.
func (cs *Connections) List(ctx context.Context) ([]*Connection, error) {
	all, err := cs.withTokens(ctx)
	for _, c := range all {
		c.Token = ""
	}
	return all, err
}

// Stalled returns the connections that bring a project's hours, but have failed or wait for an admin.
func (cs *Connections) Stalled(ctx context.Context, project history.ProjectID) ([]*Connection, error) {
	all, err := cs.List(ctx)
	all = slices.DeleteFunc(all, func(c *Connection) bool { return !c.Counts() || c.Failure == "" && c.Waits() == "" })
	if err != nil || len(all) == 0 {
		return nil, err
	}
	origin, err := cs.store.Origin(ctx, project, nil)
	return slices.DeleteFunc(all, func(c *Connection) bool {
		return !slices.ContainsFunc(origin.Reports, func(r store.NamedReport) bool { return r.Source == c.source })
	}), err
}

// Get returns a connection without its token.
func (cs *Connections) Get(ctx context.Context, id source.ConnectionID) (*Connection, error) {
	c, err := cs.withToken(ctx, id)
	if err == nil {
		c.Token = ""
	}
	return c, err
}

// Disconnect forgets a connection and its token. What it has brought stays in the history, as an import.
func (cs *Connections) Disconnect(ctx context.Context, id source.ConnectionID) error {
	return cs.store.DeleteConnection(ctx, id)
}

func (cs *Connections) withTokens(ctx context.Context) ([]*Connection, error) {
	rows, err := cs.store.Connections(ctx)
	if err != nil {
		return nil, err
	}
	all := make([]*Connection, len(rows))
	for i, row := range rows {
		access := tracker.Access{
			Address: row.Address, Email: row.Email, Account: row.Account, Token: tracker.Token(row.Token),
		}
		all[i] = &Connection{
			ID: row.ID, Version: row.Version, Name: row.Name, Tool: tracker.Named(row.Tool),
			Settings: Settings{access, row.Grouped}, source: row.Source, imported: row.Import,
		}
		if err := json.Unmarshal(row.Status, &all[i].Status); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (cs *Connections) withToken(ctx context.Context, id source.ConnectionID) (*Connection, error) {
	all, err := cs.withTokens(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(all, func(c *Connection) bool { return c.ID == id }); i >= 0 {
		return all[i], nil
	}
	return nil, fault.New(fault.NotFound, "There is no such connection. It may have been removed.")
}

// row returns the connection as it is stored.
func (c *Connection) row() *store.Connection {
	return &store.Connection{
		ID: c.ID, Version: c.Version, Name: c.Name, Tool: c.Tool.Name, Address: c.Address, Email: c.Email,
		Account: c.Account, Token: string(c.Token), Grouped: c.Grouped, Source: c.source, Import: c.imported,
		Status: encode(c.Status),
	}
}

// encode returns the JSON of a value whose numbers are finite, which cannot fail.
func encode[T Status | tracker.Records | CopyPart](value T) []byte {
	text, _ := json.Marshal(value)
	return text
}
