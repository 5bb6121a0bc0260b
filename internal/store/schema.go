package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"github.com/pressly/goose/v3"

	"precedent/internal/fault"
)

//go:embed migrations/*.sql
var migrations embed.FS

// goMigrations are those that SQL cannot do. They are numbered along with the files.
func goMigrations() []*goose.Migration {
	return []*goose.Migration{
		goose.NewGoMigration(11, &goose.GoFunc{RunTx: migrateOfferEvents}, nil),
		goose.NewGoMigration(14, &goose.GoFunc{RunTx: migrateRevisionContents}, nil),
		goose.NewGoMigration(18, &goose.GoFunc{RunTx: migrateCatalogue}, nil),
	}
}

// mark is SQLite's application_id. It says whose data a file holds, and travels with every backup.
type mark int32

const (
	unmarked mark = 0
	firmMark mark = 0x50524346 // "PRCF"
	demoMark mark = 0x50524344 // "PRCD"
)

// contents is what a database file says of itself. The zero value is a file that is missing or empty.
type contents struct {
	mark    mark
	version int64 // of the newest migration applied
	applied int
}

// known describes a database that has had all of this program's migrations.
var known = sync.OnceValue(func() contents {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // fails only on a malformed pattern
	// goose refuses a name without a number when it migrates.
	version, _ := goose.NumericComponent(path.Base(names[len(names)-1]))
	for _, migration := range goMigrations() {
		version = max(version, migration.Version)
	}
	return contents{version: version, applied: len(names) + len(goMigrations())}
})

func (c contents) current() bool { return c.applied == known().applied }

// inspect looks into a file without changing it, and refuses what this program must not write to.
func inspect(ctx context.Context, file string) (contents, error) {
	var found contents
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	err := using(file, reading, func(db *sql.DB) error {
		var tables, logs int
		err := db.QueryRowContext(ctx, `
			SELECT (SELECT application_id FROM pragma_application_id), count(*), count(*) FILTER (WHERE name = ?)
			FROM sqlite_schema`, goose.DefaultTablename).Scan(&found.mark, &tables, &logs)
		switch {
		case err != nil:
			return err
		case found.mark != firmMark && found.mark != demoMark && (found.mark != unmarked || tables > 0):
			return fault.New(fault.Invalid, "%s is not a database of Precedent's.", file)
		case logs == 0:
			return nil
		}
		return db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0), count(*) FROM `+goose.DefaultTablename+
			` WHERE version_id > 0`).Scan(&found.version, &found.applied)
	})
	if err == nil && found.version > known().version {
		err = fault.New(fault.Conflict,
			"%s was written by a newer Precedent (format %d; this one knows %d). Use that version.",
			file, found.version, known().version)
	}
	return found, err
}

// migrate creates the database with a mark, or backs it up and brings it up to date. The caller holds the folder alone.
func migrate(ctx context.Context, dir string, owner mark) error {
	file := filepath.Join(dir, FileName)
	found, err := inspect(ctx, file)
	switch {
	case err != nil || found.current():
		return err
	case found.mark == unmarked:
		err = create(ctx, dir, owner)
	case found.applied > 0:
		_, err = Keep(ctx, dir, BeforeUpgrade, time.Now())
	}
	if err != nil {
		return err
	}
	return using(file, writing, func(db *sql.DB) error {
		provider, err := newProvider(db)
		if err == nil {
			_, err = provider.Up(ctx)
		}
		return err
	})
}

func newProvider(db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithGoMigrations(goMigrations()...))
}

// shrinkable lets a database give free pages back to the disk. It takes a VACUUM to switch that on.
const shrinkable = `PRAGMA auto_vacuum = INCREMENTAL; VACUUM`

func create(ctx context.Context, dir string, owner mark) error {
	// Starting afresh would hide the loss, and in time prune the backups that can mend it.
	if err := checkNothingLost(dir); err != nil {
		return err
	}
	// SQLite would let everyone read a file that it creates. Its log files take this one's permissions.
	file := filepath.Join(dir, FileName)
	empty, err := os.OpenFile(file, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := empty.Close(); err != nil {
		return err
	}
	return using(file, writing, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; `+shrinkable, owner))
		return err
	})
}
