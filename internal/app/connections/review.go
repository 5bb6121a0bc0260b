package connections

import (
	"context"
	"fmt"

	"precedent/internal/fault"
	"precedent/internal/reconcile"
	"precedent/internal/source"
	"precedent/internal/store"
)

// Review is what a pass that waits for an admin would do, if all that is missing from it stays.
type Review struct {
	*reconcile.Imported
	Came    Came
	Missing Missing
}

// Stamp tells one pass from another, so that a decision is about the one that was shown.
func (c *Connection) Stamp() string {
	if c.Pass == nil {
		return ""
	}
	return fmt.Sprint(c.Version, "-", c.Pass.Begun.UnixNano(), "-", c.Pass.Records)
}

// Review returns what a connection's waiting pass would do, or nil if none waits. It stores nothing.
func (cs *Connections) Review(ctx context.Context, c *Connection) (*Review, error) {
	if c.Waits() == "" {
		return nil, nil
	}
	version, err := cs.store.HistoryVersion(ctx)
	if err != nil {
		return nil, err
	}
	return cs.reviews.Get(ctx, fmt.Sprintf("%d %s %d %q", c.ID, c.Stamp(), version, c.Answers),
		func() (*Review, error) {
			r, err := cs.open(ctx, c)
			if err != nil {
				return nil, err
			}
			review, missing := &Review{}, r.missing()
			if !c.onlyAsks() {
				review.Missing = r.copy.describeMissing(missing)
			}
			r.copy.merge(r.came, missing, c.onlyAsks())
			review.Came = r.copy.describe(r.came, c.Pass.Owner)
			err = cs.ledger.Preview(ctx, func(stored reconcile.History) (err error) {
				review.Imported, err = r.plan(ctx, stored, nil)
				return err
			})
			if err != nil {
				return nil, err
			}
			review.Change, review.Projects = nil, nil // they are large
			return review, nil
		})
}

// Decision is what an admin says to a pass that waits.
type Decision struct {
	Stamp  string   // of the pass that they have seen
	Remove bool     // the missing time entries and tasks were deleted
	Finish []string // the keys of running projects to declare finished
}

// Confirm lets a waiting pass count.
func (cs *Connections) Confirm(ctx context.Context, id source.ConnectionID, decision Decision) (Result, error) {
	return cs.inTurn(ctx, id, func(c *Connection) (*reconcile.Imported, error) {
		if err := c.checkWaiting(decision.Stamp); err != nil {
			return nil, err
		}
		r, err := cs.open(ctx, c)
		if err != nil {
			return nil, err
		}
		r.copy.merge(r.came, r.missing(), decision.Remove || c.onlyAsks())
		return r.count(ctx, decision.Finish)
	})
}

// Answer answers a question of a waiting pass. With no option, it forgets the answers so far.
func (cs *Connections) Answer(ctx context.Context, id source.ConnectionID, stamp string, answer Answer) error {
	_, err := cs.inTurn(ctx, id, func(c *Connection) (*reconcile.Imported, error) {
		if err := c.checkWaiting(stamp); err != nil {
			return nil, err
		}
		if c.Answers = append(c.Answers, answer); answer.Option == "" {
			c.Answers = nil
		}
		if _, err := answersOf(c.Answers); err != nil {
			return nil, err
		}
		return nil, cs.store.SavePass(ctx, c.row(), store.Pass{})
	})
	return err
}

// onlyAsks reports whether the pass waits for answers alone. What is missing from it is then plainly deleted.
func (c *Connection) onlyAsks() bool { return c.Waits() == Questions }

func (c *Connection) checkWaiting(stamp string) error {
	switch {
	case c.Waits() == "":
		return fault.New(fault.Conflict, "Nothing from %s is waiting to be confirmed.", c.Name)
	case c.Stamp() != stamp:
		return fault.New(fault.Conflict, "%s has been read again since you looked. Check what came this time.", c.Name)
	}
	return nil
}
