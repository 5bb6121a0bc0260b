package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"precedent/internal/fault"
	"precedent/internal/source"
)

// Connection is a tracker that is read through its API.
type Connection struct {
	ID                             source.ConnectionID
	Version                        int64
	Name, Tool                     string
	Address, Email, Account, Token string
	Grouped                        bool
	Source                         source.ID
	Import                         source.ImportID
	Status                         []byte // JSON
}

// ErrConnectionEdited ends a pass whose connection is no longer the one that it began with.
var ErrConnectionEdited = fault.New(fault.Conflict, "The connection was changed or removed while it was being read.")

// Connections lists the connections, oldest first.
func (s *Store) Connections(ctx context.Context) ([]Connection, error) {
	return collect(ctx, s.readers, func(row scanner) (c Connection, err error) {
		err = row.Scan(&c.ID, &c.Version, &c.Name, &c.Tool, &c.Address, &c.Email, &c.Account, &c.Token, &c.Grouped,
			number(&c.Source), number(&c.Import), &c.Status)
		return c, err
	}, `SELECT id, version, name, tool, address, email, account, token, grouped, source_id, import_id, status
		FROM connections ORDER BY id`)
}

// AddConnection stores a new connection.
func (s *Store) AddConnection(ctx context.Context, c *Connection) (id source.ConnectionID, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `
			INSERT INTO connections (version, name, tool, address, email, account, token, grouped, status)
			VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			c.Name, c.Tool, c.Address, c.Email, c.Account, c.Token, c.Grouped, string(c.Status)).Scan(&id)
	})
	return id, err
}

// EditConnection saves a connection's access, and drops the pass that was read with the old one.
func (s *Store) EditConnection(ctx context.Context, c *Connection) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := savePass(ctx, tx, c, Pass{Ends: true}); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			UPDATE connections SET version = version + 1, address = ?, email = ?, account = ?, token = ?, grouped = ?
			WHERE id = ?`, c.Address, c.Email, c.Account, c.Token, c.Grouped, c.ID)
		return err
	})
}

// DeleteConnection forgets a connection and its token. What it has brought into the history stays.
func (s *Store) DeleteConnection(ctx context.Context, id source.ConnectionID) error {
	return s.exec(ctx, `DELETE FROM connections WHERE id = ?`, id)
}

// InConnectionTurn runs work once no other process or request is reading that connection.
func (s *Store) InConnectionTurn(ctx context.Context, id source.ConnectionID, work func() error) error {
	return s.inTurn(ctx, fmt.Sprintf("%s-connection-%d.lock", FileName, id), work)
}

// ConnectionCopy returns what a tracker had at the last pass that counted, as JSON by project.
func (s *Store) ConnectionCopy(ctx context.Context, id source.ConnectionID) (map[string][]byte, error) {
	parts := map[string][]byte{}
	var project string
	var records []byte
	return parts, each(ctx, s.readers, []any{&project, &records}, func() { parts[project] = records },
		`SELECT project, records FROM connection_copies WHERE connection_id = ?`, id)
}

// ConnectionPages returns the JSON of the pages that a pass has read so far.
func (s *Store) ConnectionPages(ctx context.Context, id source.ConnectionID) ([][]byte, error) {
	return collect(ctx, s.readers, func(row scanner) (page []byte, err error) {
		err = row.Scan(&page)
		return page, err
	}, `SELECT records FROM connection_pages WHERE connection_id = ? ORDER BY id`, id)
}

// Pass is what a step in reading a tracker stores beside the connection's status.
type Pass struct {
	Page []byte
	Ends bool              // the pages so far are dropped
	Copy map[string][]byte // the parts that change; a nil one goes
}

// SavePass stores a connection's status with a step of its pass.
func (s *Store) SavePass(ctx context.Context, c *Connection, pass Pass) error {
	return s.write(ctx, func(tx *sql.Tx) error { return savePass(ctx, tx, c, pass) })
}

// CountPass stores a change to the history together with the end of the pass that has brought it.
// It calls ended once the plan is made.
func (s *Store) CountPass(ctx context.Context, plan Plan, ended func() (*Connection, Pass)) error {
	saved := false
	err := s.changeHistory(ctx, plan, func(tx *sql.Tx) error {
		c, pass := ended()
		saved = true
		_, err := tx.ExecContext(ctx, `UPDATE connections SET source_id = ?, import_id = ? WHERE id = ?`,
			nullable(c.Source), nullable(c.Import), c.ID)
		return cmp.Or(err, savePass(ctx, tx, c, pass))
	})
	if err != nil || saved {
		return err
	}
	c, pass := ended()
	return s.SavePass(ctx, c, pass)
}

func savePass(ctx context.Context, tx *sql.Tx, c *Connection, pass Pass) (err error) {
	exec := func(query string, args ...any) (changed int64) {
		var result sql.Result
		if err == nil {
			result, err = tx.ExecContext(ctx, query, args...)
		}
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return changed
	}
	if exec(`UPDATE connections SET status = ? WHERE id = ? AND version = ?`, string(c.Status), c.ID, c.Version) == 0 {
		return cmp.Or(err, ErrConnectionEdited)
	}
	if pass.Ends {
		exec(`DELETE FROM connection_pages WHERE connection_id = ?`, c.ID)
	}
	if pass.Page != nil {
		exec(`INSERT INTO connection_pages (connection_id, records) VALUES (?, ?)`, c.ID, string(pass.Page))
	}
	for project, records := range pass.Copy {
		if records == nil {
			exec(`DELETE FROM connection_copies WHERE connection_id = ? AND project = ?`, c.ID, project)
		} else {
			exec(`REPLACE INTO connection_copies VALUES (?, ?, ?)`, c.ID, project, string(records))
		}
	}
	return err
}
