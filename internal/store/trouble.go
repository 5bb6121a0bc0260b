package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"precedent/internal/fault"
)

// ErrDamaged says that a database file is corrupt.
var ErrDamaged = fault.New(fault.Unavailable,
	"The database is damaged, so nothing more is saved to it. Whoever runs the server must restore a backup.")

var (
	errDiskFull = fault.New(fault.Unavailable,
		"The disk is full, so nothing was changed. Make room on it and try again.")
	errDisk = fault.New(fault.Unavailable,
		"The disk is full or failing, so nothing was changed. Check it and try again.")
	errReadOnly = fault.New(fault.Unavailable,
		"A file or folder is read-only or belongs to another user, so nothing was changed.")
	errBusy = fault.New(fault.Unavailable,
		"Another program is keeping the database busy, so nothing was changed. Try again.")
)

// Explain gives trouble with the disk or the database a message that says what to do. Other errors pass unchanged.
func Explain(err error) error {
	if fault.KindOf(err) != fault.Unexpected {
		return err
	}
	code := sqlite3.SQLITE_OK
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code = cause.Code() & 0xff // the upper bits only add detail
	}
	var known error
	switch {
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		known = ErrDamaged
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		known = errDiskFull
	case code == sqlite3.SQLITE_IOERR, errors.Is(err, syscall.EFBIG):
		known = errDisk
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN, errors.Is(err,
		fs.ErrPermission), errors.Is(err, syscall.EROFS):
		known = errReadOnly
	case code == sqlite3.SQLITE_BUSY:
		known = errBusy
	default:
		return err
	}
	return fmt.Errorf("%w Cause: %w", known, err)
}

// Verify reads the whole database to find damage. Once it has found some, every write is refused.
func (s *Store) Verify(ctx context.Context) error {
	return s.noteDamage(verify(ctx, s.readers))
}

// Health reports whether the database can be read, and no damage has come to light.
func (s *Store) Health(ctx context.Context) error {
	if s.damaged.Load() {
		return ErrDamaged
	}
	_, err := s.HistoryVersion(ctx)
	return Explain(err)
}

func (s *Store) noteDamage(err error) error {
	if errors.Is(err, ErrDamaged) {
		s.damaged.Store(true)
	}
	return err
}

func verify(ctx context.Context, db *sql.DB) error {
	var finding string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&finding); err != nil {
		return Explain(err)
	}
	if finding != "ok" {
		return fmt.Errorf("%w Cause: %s", ErrDamaged, finding)
	}
	return nil
}
