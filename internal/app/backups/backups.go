// Package backups copies the database and brings copies back.
package backups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"precedent/internal/fault"
	"precedent/internal/mail"
	"precedent/internal/store"
)

const (
	// After a start, learning from the history gets the processor first.
	firstBackupCheck = 10 * time.Second
	backupCheckEvery = 15 * time.Minute
)

// Backup is one of the backups in the data folder.
type Backup = store.Backup

// Occasion is why a backup was made.
type Occasion = store.Occasion

// How many backups of each occasion are kept, and for how many months one more.
const (
	KeptBackups = store.KeptBackups
	KeptMonths  = store.KeptMonths
)

// Backups copies the database and brings copies back.
type Backups struct {
	store *store.Store
	dir   string
	log   *slog.Logger
	now   func() time.Time

	trouble atomic.Pointer[error]
}

// New returns the backups of the database in a data folder.
func New(db *store.Store, dir string, log *slog.Logger, now func() time.Time) *Backups {
	return &Backups{store: db, dir: dir, log: log, now: now}
}

// BackUp writes a checked copy of a data folder's database to a file. It neither creates nor migrates anything.
func BackUp(ctx context.Context, dir, file string) error {
	return WithAdvice(dir, store.BackUp(ctx, dir, file))
}

// Restore replaces a data folder's database with a backup, and returns where the old one is now, if there was one.
// Sign-ins, tokens and links end, since the backup may hold some that have been revoked since.
func Restore(ctx context.Context, dir, file string) (setAside string, err error) {
	if setAside, err = store.Restore(ctx, dir, file, time.Now()); err != nil {
		return setAside, err
	}
	restored, err := store.Open(ctx, dir)
	if err != nil {
		return setAside, err
	}
	unsure := restored.DoubtMails(ctx, mail.Waiting, "It comes from a backup, and may have been sent after that was made.")
	return setAside, errors.Join(unsure, restored.RevokeAll(ctx), restored.Close())
}

// WithAdvice adds to an error about a damaged database the command that restores its folder.
// It names paths, so it is for whoever runs the program. Other errors pass unchanged.
func WithAdvice(dir string, err error) error {
	if !errors.Is(err, store.ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w\n%s", err, store.RestoreAdvice(dir))
}

// RestoreCommand returns the command that restores a FILE to this data folder.
func (b *Backups) RestoreCommand() string { return store.RestoreCommand(b.dir, "FILE") }

// List returns the backups in the data folder, newest first.
func (b *Backups) List() ([]Backup, error) { return store.Backups(b.dir) }

// Open opens one of the listed backups for reading.
func (b *Backups) Open(name string) (*os.File, error) {
	backups, err := b.List()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(backups, func(backup Backup) bool { return backup.Name() == name })
	if i < 0 {
		return nil, fault.New(fault.NotFound, "There is no such backup. It may have been pruned.")
	}
	return os.Open(backups[i].Path)
}

// Now makes a backup in the data folder.
func (b *Backups) Now(ctx context.Context) error { return b.keep(ctx, store.Manual) }

// Trouble returns why the last check or daily backup failed, or nil.
func (b *Backups) Trouble() error {
	if err := b.trouble.Load(); err != nil {
		return *err
	}
	return nil
}

func (b *Backups) keep(ctx context.Context, occasion store.Occasion) error {
	path, err := store.Keep(ctx, b.dir, occasion, b.now())
	if errors.Is(err, store.ErrDamaged) {
		return cmp.Or(b.store.Verify(ctx), err) // stops writes, if the damage is the database's and not the copy's
	}
	if err == nil {
		b.log.Info("backed up", "file", path)
	}
	return err
}

// daily makes today's backup, unless there is one. After a start it looks for damage either way.
func (b *Backups) daily(ctx context.Context, justStarted bool) error {
	backups, err := b.List()
	if err != nil {
		return err
	}
	today := b.now().UTC().Format(time.DateOnly)
	done := slices.ContainsFunc(backups, func(backup Backup) bool {
		return backup.Occasion == store.Daily && backup.Made.Format(time.DateOnly) == today
	})
	switch {
	case !done:
		return b.keep(ctx, store.Daily)
	case justStarted:
		if err = b.store.Verify(ctx); err == nil {
			b.log.Info("database checked")
		}
		return err
	default:
		return b.store.Health(ctx)
	}
}

// Watch makes the daily backup until the context ends.
func (b *Backups) Watch(ctx context.Context) {
	for pause := firstBackupCheck; ; pause = backupCheckEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		err := b.daily(ctx, pause == firstBackupCheck)
		if err != nil && ctx.Err() == nil {
			b.log.Error("the daily backup failed", "error", WithAdvice(b.dir, err))
		}
		b.trouble.Store(&err)
	}
}
