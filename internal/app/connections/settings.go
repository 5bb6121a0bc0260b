package connections

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"precedent/internal/fault"
	"precedent/internal/source"
	"precedent/internal/tracker"
)

// Connect stores a connection once the tracker has accepted its token. It reads nothing yet.
func (cs *Connections) Connect(ctx context.Context, tool *tracker.Tool, typed Settings) (source.ConnectionID, error) {
	c := &Connection{Name: tool.Title, Tool: tool}
	if err := cs.try(ctx, c, typed); err != nil {
		return 0, err
	}
	others, err := cs.List(ctx)
	if err != nil {
		return 0, err
	}
	for n := 2; slices.ContainsFunc(others, func(other *Connection) bool { return other.Name == c.Name }); n++ {
		c.Name = fmt.Sprint(tool.Title, " ", n)
	}
	return cs.store.AddConnection(ctx, c.row())
}

// Edit changes a connection, once the tracker has accepted that. Without a token the stored one stays,
// but only for the address that it was given for. The version is the one that the admin has seen.
func (cs *Connections) Edit(ctx context.Context, id source.ConnectionID, version int64, typed Settings) error {
	c, err := cs.withToken(ctx, id)
	if err != nil {
		return err
	}
	if c.Version != version {
		return fault.ErrStale
	}
	was := c.Settings
	if strings.TrimSpace(string(typed.Token)) == "" {
		address, err := c.Tool.TidyAddress(typed.Address)
		if err != nil {
			return err
		}
		if address != was.Address {
			return fault.New(fault.Invalid, "Give the token again. The stored one is never sent to another address.")
		}
		typed.Token = was.Token
	}
	typed.Grouped = typed.Grouped || was.Grouped && c.Counts() // the history has those customers now
	if err := cs.try(ctx, c, typed); err != nil {
		return err
	}
	c.NewAddress = c.NewAddress || c.Address != was.Address || c.Account != was.Account
	c.NewRights = c.NewRights || c.Access != was.Access
	c.Pass, c.Failure, c.ReadAll, c.Due = nil, "", time.Time{}, time.Time{}
	return cs.store.EditConnection(ctx, c.row())
}

// try gives a connection settings, and makes sure that they work and are no other connection's.
func (cs *Connections) try(ctx context.Context, c *Connection, typed Settings) (err error) {
	if c.Access, err = c.Tool.Tidy(typed.Access); err != nil {
		return err
	}
	c.Grouped = typed.Grouped && c.Tool.Groups != ""
	others, err := cs.List(ctx)
	if err != nil {
		return err
	}
	for _, other := range others {
		if other.ID != c.ID && other.Address == c.Address && other.Account == c.Account {
			return fault.New(fault.Conflict, "This tracker is connected already, as %s.", other.Name)
		}
	}
	const patience = 20 * time.Second // someone is waiting at a form
	limits := cs.limits
	limits.Retries, limits.Reply = 0, min(limits.Reply, patience)
	client := tracker.NewClient(c.Tool, c.Access, limits)
	defer client.Close()
	if _, err = client.Identify(ctx); fault.KindOf(err) != fault.Unexpected {
		return fault.New(fault.Invalid, "%s", fault.Message(err))
	}
	return err
}
