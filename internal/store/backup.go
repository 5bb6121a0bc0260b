package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"precedent/internal/fault"
)

// partial ends the name of a copy that is still being written or checked.
const partial = ".partial"

// BackUp writes a checked copy of a folder's database, even while a server is using it.
// The file appears whole or not at all, and only its owner can read it.
func BackUp(ctx context.Context, dir, file string) error {
	if err := CheckExists(dir); err != nil {
		return err
	}
	source := filepath.Join(dir, FileName)
	live, err := os.Stat(source)
	if err != nil {
		return Explain(err)
	}
	if existing, err := os.Stat(file); err == nil && os.SameFile(live, existing) {
		return fault.New(fault.Invalid, "%s is the database itself. Name another file.", file)
	}
	draft, err := checkedCopy(ctx, source, file)
	if err != nil {
		return Explain(err)
	}
	defer os.Remove(draft)
	return Explain(moveIntoPlace(draft, file))
}

// checkedCopy copies a database to a new file beside target, and returns that file's path.
func checkedCopy(ctx context.Context, source, target string) (string, error) {
	draft, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".*"+partial)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fault.New(fault.Invalid, "There is no folder %s.", filepath.Dir(target))
	}
	if err != nil {
		return "", err
	}
	err = using(source, copying, func(db *sql.DB) error {
		// Copying alone can miss damage, or report it as a full disk.
		if err := verify(ctx, db); err != nil {
			return err
		}
		_, err := db.ExecContext(ctx, `VACUUM INTO 'file:' || ?`, url.PathEscape(draft.Name()))
		return err
	})
	if err == nil {
		err = using(draft.Name(), reading, func(db *sql.DB) error { return verify(ctx, db) })
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", errors.Join(err, os.Remove(draft.Name()))
	}
	return draft.Name(), nil
}

func moveIntoPlace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	_ = folder.Sync() // makes the new name outlast a power cut; Windows cannot sync a folder
	return folder.Close()
}

// Restore replaces a folder's database with a backup, once that has passed its check.
// It returns where it has put the database that was there, or "" if there was none.
func Restore(ctx context.Context, dir, file string, now time.Time) (setAside string, err error) {
	if err := prepareFolder(dir); err != nil {
		return "", err
	}
	target := filepath.Join(dir, FileName)
	err = exclusively(dir, func() error {
		draft, err := copyOfBackup(ctx, file, target)
		if err != nil {
			return err
		}
		defer os.Remove(draft)
		// The index may hold another history under the backup's version number.
		if err := os.RemoveAll(filepath.Join(dir, IndexFolder)); err != nil {
			return err
		}
		if setAside, err = putAside(ctx, dir, now); err != nil {
			return err
		}
		return moveIntoPlace(draft, target)
	})
	return setAside, Explain(err)
}

func copyOfBackup(ctx context.Context, file, target string) (string, error) {
	if info, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return "", fault.New(fault.NotFound, "There is no file %s.", file)
	}
	var draft string
	found, err := inspect(ctx, file)
	if err == nil && found.applied > 0 {
		draft, err = checkedCopy(ctx, file, target)
	}
	if errors.Is(Explain(err), ErrDamaged) || err == nil && draft == "" {
		return "", fault.New(fault.Invalid, "%s is damaged or is no backup of Precedent's, so nothing was changed.",
			file)
	}
	return draft, err
}

// putAside moves the database among the backups. A damaged one keeps its log, for whoever tries to mend it.
func putAside(ctx context.Context, dir string, now time.Time) (string, error) {
	file, occasion := filepath.Join(dir, FileName), BeforeRestore
	_, err := os.Stat(file)
	missing := errors.Is(err, fs.ErrNotExist)
	// Closing the last connection folds the log into the database.
	if using(file, reading, func(db *sql.DB) error { return verify(ctx, db) }) != nil {
		occasion = damaged
	}
	aside, err := backupPath(dir, occasion, now)
	if err != nil {
		return "", err
	}
	// A log left beside the restored database would be replayed into it.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(file+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if missing {
		return "", nil
	}
	return aside, nil
}
