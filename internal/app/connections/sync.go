package connections

import (
	"context"
	"errors"
	"time"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/parallel"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
	"precedent/internal/tracker"
)

// A server reads the last RecentDays of a tracker every hour, and all of it once a day.
const (
	RecentDays = 60
	readEvery  = time.Hour
	readAll    = 24 * time.Hour
)

// Result is how a pass has ended.
type Result struct {
	*Connection
	// Imported is what it did to the history. It is nil if that was nothing, or if the pass waits.
	Imported *reconcile.Imported
}

// Sync reads all of a tracker, or takes up a pass that was cut short. Progress may be nil.
func (cs *Connections) Sync(
	ctx context.Context, id source.ConnectionID, progress func(done, total int),
) (Result, error) {
	return cs.inTurn(ctx, id, func(c *Connection) (*reconcile.Imported, error) { return cs.sync(ctx, c, 0, progress) })
}

// Watch reads each connection whenever it is due, until the context ends.
func (cs *Connections) Watch(ctx context.Context) {
	for checks := time.Tick(time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-checks:
			cs.SyncDue(ctx)
		}
	}
}

// SyncDue reads the connections whose time has come, and logs what goes wrong.
func (cs *Connections) SyncDue(ctx context.Context) {
	all, err := cs.List(ctx)
	if err != nil && ctx.Err() == nil {
		cs.log.Error("cannot list the connections", "error", err)
	}
	for _, c := range all {
		if !c.isDue(cs.now()) {
			continue
		}
		var result Result
		err := parallel.Catch(func() (err error) {
			result, err = cs.inTurn(ctx, c.ID, func(c *Connection) (*reconcile.Imported, error) {
				return cs.syncIfDue(ctx, c)
			})
			return err
		})
		if err != nil && ctx.Err() == nil {
			cs.log.Warn("cannot read a tracker", "connection", c.Name, "error", err)
		} else if err == nil && result.Waits() != "" {
			cs.log.Warn("a pass waits for an admin", "connection", c.Name, "reason", result.Waits())
		}
	}
}

// isDue is false for a connection that counts nothing, unless its first load was cut short.
func (c *Connection) isDue(now time.Time) bool {
	return !now.Before(c.Due) && (c.Counts() || c.Pass != nil && c.Waits() == "")
}

func (cs *Connections) syncIfDue(ctx context.Context, c *Connection) (*reconcile.Imported, error) {
	now := cs.now()
	switch {
	case !c.isDue(now): // someone else has read it meanwhile
		return nil, nil
	case now.Sub(c.ReadAll) >= readAll || c.Waits() != "":
		return cs.sync(ctx, c, 0, nil)
	}
	return cs.sync(ctx, c, history.DateOf(now)-RecentDays, nil)
}

// inTurn gives work a connection that nobody else is reading.
func (cs *Connections) inTurn(
	ctx context.Context, id source.ConnectionID, work func(*Connection) (*reconcile.Imported, error),
) (result Result, err error) {
	err = cs.store.InConnectionTurn(ctx, id, func() error {
		c, err := cs.withToken(ctx, id)
		if err == nil {
			result.Imported, err = work(c)
			result.Connection, c.Token = c, ""
		}
		return err
	})
	if err == nil && result.Imported != nil {
		err = cs.snapshots.Refresh(context.WithoutCancel(ctx)) // what is stored can no longer be cancelled
	}
	return result, err
}

func (cs *Connections) sync(
	ctx context.Context, c *Connection, since history.Date, progress func(done, total int),
) (*reconcile.Imported, error) {
	c.Tried, c.Failure = cs.now(), ""
	resumes := c.Pass != nil && c.Waits() == "" && (c.Pass.Since.IsZero() || !since.IsZero())
	if !resumes {
		c.Pass = &Pass{Begun: c.Tried, Since: since, Cursor: tracker.Cursor{Since: since}}
	}
	if err := cs.store.SavePass(ctx, c.row(), store.Pass{Ends: !resumes}); err != nil {
		return nil, err
	}
	r, err := cs.open(ctx, c)
	if err == nil {
		err = r.read(ctx, progress)
	}
	var imported *reconcile.Imported
	if err == nil {
		err = parallel.Catch(func() (err error) { // a panic too must show on the page, and wait for the next hour
			imported, err = r.conclude(ctx)
			return err
		})
	}
	if err != nil && !errors.Is(err, store.ErrConnectionEdited) {
		return nil, cs.fail(ctx, c, err)
	}
	return imported, err
}

// fail notes why a pass has failed. It can be taken up again, unless the tracker has refused a request for good.
func (cs *Connections) fail(ctx context.Context, tried *Connection, cause error) error {
	cancelled := ctx.Err() != nil
	ctx = context.WithoutCancel(ctx)
	c, err := cs.withToken(ctx, tried.ID) // as it was stored with its last page
	if err != nil || c.Version != tried.Version {
		return cause
	}
	pause, refused := readEvery, fault.KindOf(cause) == fault.Invalid
	if failure, ok := errors.AsType[*tracker.Failure](cause); ok {
		pause = min(max(pause, failure.Pause), readAll)
	}
	if c.Due = cs.now().Add(pause); !cancelled {
		c.Failure = fault.Message(store.Explain(cause))
	}
	if refused {
		c.Pass = nil
	}
	return errors.Join(cause, cs.store.SavePass(ctx, c.row(), store.Pass{Ends: refused}))
}
