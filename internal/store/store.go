// Package store keeps everything that Precedent knows in one SQLite database.
package store

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // registers the driver
)

// FileName is the database's name within the data folder.
const FileName = "precedent.db"

const (
	maxReaders  = 8
	busyTimeout = "30000" // milliseconds
)

// Store has one connection that writes and a pool that reads.
type Store struct {
	dir     string
	writer  *sql.DB
	readers *sql.DB
	use     *flock.Flock // shared with other processes; keeps out an upgrade or a restore
	damaged atomic.Bool
}

// Open opens the database in a data folder, creating and migrating it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	if err := prepareFolder(dir); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(lockPatience); ; {
		s, err := openCurrent(ctx, dir)
		if s != nil || err != nil {
			return s, Explain(err)
		}
		err = exclusively(dir, func() error { return migrate(ctx, dir, firmMark) })
		if errors.Is(err, errInUse) && time.Now().Before(deadline) {
			// Two processes that start together must not keep each other out for good.
			time.Sleep(rand.N(lockRetry))
		} else if err != nil {
			return nil, Explain(err)
		}
	}
}

// openCurrent returns no store if the database must be created or migrated first.
func openCurrent(ctx context.Context, dir string) (*Store, error) {
	use, err := share(ctx, dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	found, err := inspect(ctx, path)
	if err != nil || !found.current() {
		return nil, errors.Join(err, use.Close())
	}
	s := &Store{dir: dir, use: use}
	if s.writer, err = connect(path, writing); err != nil {
		return nil, errors.Join(err, use.Close())
	}
	if s.readers, err = connect(path, reading); err != nil {
		return nil, errors.Join(err, s.writer.Close(), use.Close())
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)
	return s, nil
}

// The ways to connect. None creates the file, and SQLite ignores a misspelt pragma, so a test reads them back.
const (
	writing = "mode=rw&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=journal_size_limit(33554432)" // gives the disk back after a large import
	reading = "mode=rw&_pragma=query_only(1)"
	copying = "mode=ro" // query_only would forbid VACUUM INTO
)

func connect(path, way string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+"?_pragma=busy_timeout("+busyTimeout+")&"+way)
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// using runs work on a connection of its own.
func using(path, way string, work func(*sql.DB) error) error {
	db, err := connect(path, way)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// Close closes the database.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.Close(), s.use.Close())
}

// write runs one transaction, which is committed only if work returns nil.
func (s *Store) write(ctx context.Context, work func(*sql.Tx) error) error {
	// What is written to a damaged database would be lost when a backup replaces it.
	if s.damaged.Load() {
		return ErrDamaged
	}
	return s.noteDamage(Explain(s.transact(ctx, work)))
}

func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}
	if err := recordRequest(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}
