package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"
)

// partSize keeps a transaction to a few milliseconds.
const partSize = 512 << 10

// ErrOvertaken says that another import or undo was stored while this one was prepared. Prepare it again.
var ErrOvertaken = errors.New("the imported history changed meanwhile")

// writeAt runs a transaction if the imported history is still at a revision.
func (s *Store) writeAt(ctx context.Context, revision int64, work func(*sql.Tx) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var current int64
		if err := tx.QueryRowContext(ctx, `SELECT revision FROM imported_history`).Scan(&current); err != nil {
			return err
		}
		if current != revision {
			return ErrOvertaken
		}
		return work(tx)
	})
}

// writeBundle stores a series of values, which nothing refers to yet.
func writeBundle[T any](ctx context.Context, s *Store, revision int64, values iter.Seq[T]) (id int64, err error) {
	err = s.writeAt(ctx, revision, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `INSERT INTO bundles (revision) VALUES (?) RETURNING id`, revision).Scan(&id)
	})
	if err != nil {
		return 0, err
	}
	var pending bytes.Buffer
	flush := func(least int) error {
		for pending.Len() >= least {
			began := time.Now()
			err := s.writeAt(ctx, revision, func(tx *sql.Tx) error {
				_, err := tx.ExecContext(ctx, `INSERT INTO bundle_parts (bundle_id, content) VALUES (?, ?)`, id, pending.Next(partSize))
				return err
			})
			if err != nil {
				return err
			}
			giveWay(began)
		}
		return nil
	}
	encoder := gob.NewEncoder(&pending)
	for value := range values {
		if err := encoder.Encode(value); err != nil {
			return 0, err
		}
		if err := flush(partSize); err != nil {
			return 0, err
		}
	}
	return id, flush(1)
}

// giveWay pauses after a transaction. SQLite has no queue: a writer in another process only polls for a free moment.
func giveWay(began time.Time) { time.Sleep(min(time.Since(began), 10*time.Millisecond)) }

// readBundle decodes the values of the bundle whose ID a query selects. One statement reads it, so it is read whole.
func readBundle[T any](ctx context.Context, from querier, use func(T), selectID string, args ...any) error {
	rows, err := from.QueryContext(ctx, `SELECT content FROM bundle_parts WHERE bundle_id = (`+selectID+`) ORDER BY id`, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	decoder := gob.NewDecoder(&partReader{rows: rows})
	for {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return rows.Err()
		} else if err != nil {
			return fmt.Errorf("read the imported history: %w", errors.Join(err, rows.Err()))
		}
		use(value)
	}
}

type partReader struct {
	rows *sql.Rows
	rest sql.RawBytes
}

func (r *partReader) Read(into []byte) (int, error) {
	for len(r.rest) == 0 {
		if !r.rows.Next() {
			return 0, io.EOF
		}
		if err := r.rows.Scan(&r.rest); err != nil {
			return 0, err
		}
	}
	n := copy(into, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// sweepBundles deletes the bundles that nothing refers to or ever can: replaced ones, and those of imports that broke off.
func (s *Store) sweepBundles(ctx context.Context) error {
	const dead = `SELECT b.id FROM bundles b, imported_history h
		WHERE b.revision < h.revision AND b.id IS NOT h.bundle_id AND b.id NOT IN (SELECT bundle_id FROM imports)`
	for deleted := int64(1); deleted > 0; {
		began := time.Now()
		err := s.write(ctx, func(tx *sql.Tx) error {
			result, err := tx.ExecContext(ctx, `DELETE FROM bundle_parts WHERE id IN (SELECT id FROM bundle_parts WHERE bundle_id IN (`+dead+`) LIMIT 4)`)
			if err != nil {
				return err
			}
			if deleted, err = result.RowsAffected(); err == nil && deleted == 0 {
				_, err = tx.ExecContext(ctx, `DELETE FROM bundles WHERE id IN (`+dead+`)`)
			}
			return err
		})
		if err != nil {
			return err
		}
		giveWay(began)
	}
	return nil
}
