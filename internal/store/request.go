package store

import (
	"context"
	"database/sql"
)

// RequestKey identifies a change that a page may send more than once.
type RequestKey [32]byte

// keptRequests is how many keys are remembered: days of a large team's edits.
const keptRequests = 50_000

type requestContext struct{}

// WithRequest returns a context whose writes record a key, each in its own transaction.
func WithRequest(ctx context.Context, key RequestKey) context.Context {
	return context.WithValue(ctx, requestContext{}, key)
}

func recordRequest(ctx context.Context, tx *sql.Tx) error {
	key, keyed := ctx.Value(requestContext{}).(RequestKey)
	if !keyed {
		return nil
	}
	if _, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO requests (key) VALUES (?)`, key[:]); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM requests WHERE id <= (SELECT max(id) FROM requests) - ?`, keptRequests)
	return err
}

// HasRequest reports whether anything has been written under a key.
func (s *Store) HasRequest(ctx context.Context, key RequestKey) (has bool, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM requests WHERE key = ?)`, key[:]).Scan(&has)
	return has, err
}

// ForgetRequest lets a key be used again.
func (s *Store) ForgetRequest(ctx context.Context, key RequestKey) error {
	if has, err := s.HasRequest(ctx, key); !has {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM requests WHERE key = ?`, key[:])
		return err
	})
}
