package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"precedent/internal/fault"
)

// The system drops these locks when their process dies, so none is ever left behind.
const (
	useLock     = "precedent.lock"
	serverLock  = "precedent.server.lock"
	historyLock = FileName + "-history.lock"
	upgradeLock = FileName + "-upgrade.lock"
)

const (
	lockRetry    = 40 * time.Millisecond
	turnRetry    = 5 * time.Millisecond
	lockPatience = 3 * time.Second
)

// IndexFolder holds the search index, which is derived from the database.
const IndexFolder = "index"

var errInUse = fault.New(fault.Conflict, "Another Precedent has this data folder open. Stop it and try again.")

// CheckExists refuses a data folder without a database, and creates nothing.
func CheckExists(dir string) error {
	info, err := os.Stat(filepath.Join(dir, FileName))
	switch {
	case err == nil && info.Size() > 0:
		return nil
	case errors.Is(err, fs.ErrPermission):
		return Explain(err)
	}
	if err := checkNothingLost(dir); err != nil {
		return err
	}
	return fault.New(fault.NotFound, "There is no database in %s. Name the data folder with --data, "+
		"or begin one with `precedent serve` or `precedent import`.", dir)
}

// checkNothingLost refuses a folder without a database if it has backups.
func checkNothingLost(dir string) error {
	backups, err := Backups(dir)
	if err != nil || len(backups) == 0 {
		return Explain(err)
	}
	return fault.New(fault.Unavailable,
		"The database in %s is missing or empty. %s To start afresh instead, move the backups away.",
		dir, RestoreAdvice(dir))
}

// prepareFolder creates the data folder and keeps other users out of it.
func prepareFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Explain(fmt.Errorf("create the data folder: %w", err))
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return Explain(err)
	}
	own := slices.DeleteFunc(slices.Clone(entries), func(entry fs.DirEntry) bool {
		return !slices.Contains([]string{IndexFolder, backupFolder, useLock, serverLock}, entry.Name()) &&
			!strings.HasPrefix(entry.Name(), FileName)
	})
	for _, entry := range own {
		makePrivate(filepath.Join(dir, entry.Name()))
	}
	// A folder that holds other things too, such as a home folder, is not ours to close.
	if len(own) == len(entries) {
		makePrivate(dir)
	}
	return nil
}

// makePrivate does what it can: a mounted volume may belong to someone else, or know no permissions.
func makePrivate(path string) {
	const others = 0o077
	if info, err := os.Stat(path); err == nil && info.Mode()&others != 0 {
		_ = os.Chmod(path, info.Mode()&^others)
	}
}

// share waits for any upgrade or restore to end, and keeps new ones out until the lock is closed.
func share(ctx context.Context, dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, useLock))
	_, err := lock.TryRLockContext(ctx, lockRetry)
	return lock, err
}

// exclusively runs work while no one else has the folder open, or returns errInUse.
func exclusively(dir string, work func() error) error {
	lock := flock.New(filepath.Join(dir, useLock))
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return errInUse
	}
	return errors.Join(work(), lock.Close())
}

// Claim reserves a data folder for one server until the result is closed. The demo has no
// sign-in, so it is refused a firm's folder, and a firm's server is refused the demo's.
func Claim(ctx context.Context, dir string, demo bool) (io.Closer, error) {
	if err := prepareFolder(dir); err != nil {
		return nil, err
	}
	// Asking to write finds a read-only disk now. SQLite would open it, and fail at the first change.
	lock := flock.New(filepath.Join(dir, serverLock), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, Explain(err)
	}
	if !locked {
		return nil, fault.New(fault.Conflict,
			"Another server is running on %s. Stop it, or name another folder with --data.", dir)
	}
	if err := checkOwner(ctx, dir, demo); err != nil {
		return nil, errors.Join(Explain(err), lock.Close())
	}
	return lock, nil
}

func checkOwner(ctx context.Context, dir string, demo bool) error {
	found, err := inspect(ctx, filepath.Join(dir, FileName))
	switch {
	case err != nil:
		return err
	case demo && found.mark == unmarked:
		return exclusively(dir, func() error { return migrate(ctx, dir, demoMark) })
	case demo && found.mark == firmMark:
		return fault.New(fault.Conflict,
			"%s holds a firm's data, and the demo has no sign-in. Use `precedent serve` for it.", dir)
	case !demo && found.mark == demoMark:
		return fault.New(fault.Conflict, "%s holds the demo's invented data. Name another folder with --data.", dir)
	}
	return nil
}
