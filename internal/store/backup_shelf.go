package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// backupFolder lies within the data folder.
const backupFolder = "backups"

// Occasion is why a backup was made. It ends the file's name.
type Occasion string

// The occasions.
const (
	Daily         Occasion = "daily"
	Manual        Occasion = "manual"
	BeforeUpgrade Occasion = "before-upgrade"
	BeforeRestore Occasion = "before-restore"
	damaged       Occasion = "damaged" // no backup, so it is neither listed nor pruned
)

// Of each occasion the newest few backups are kept, and the last daily one of some months besides.
const (
	KeptBackups = 7
	KeptMonths  = 6
)

const backupStamp = "2006-01-02T150405.000Z"

// Backup is one of the backups in the data folder.
type Backup struct {
	Path     string
	Occasion Occasion
	Made     time.Time
	Bytes    int64
}

// Name returns the name of the backup's file.
func (b Backup) Name() string { return filepath.Base(b.Path) }

func backupPath(dir string, occasion Occasion, now time.Time) (string, error) {
	folder := filepath.Join(dir, backupFolder)
	return filepath.Join(folder, now.UTC().Format(backupStamp)+"_"+string(occasion)+".db"), os.MkdirAll(folder, 0o700)
}

// Keep makes a backup in the data folder and returns its path. Only then does it prune older ones.
func Keep(ctx context.Context, dir string, occasion Occasion, now time.Time) (string, error) {
	path, err := backupPath(dir, occasion, now)
	if err != nil {
		return "", Explain(err)
	}
	if err := BackUp(ctx, dir, path); err != nil {
		return "", err
	}
	return path, prune(dir, now)
}

// Backups lists the backups in the data folder, newest first. Files under other names are left out.
func Backups(dir string) ([]Backup, error) {
	folder := filepath.Join(dir, backupFolder)
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var backups []Backup
	for _, entry := range slices.Backward(entries) {
		name, isDatabase := strings.CutSuffix(entry.Name(), ".db")
		stamp, occasion, _ := strings.Cut(name, "_")
		made, badStamp := time.Parse(backupStamp, stamp)
		info, gone := entry.Info()
		if isDatabase && badStamp == nil && gone == nil &&
			slices.Contains([]Occasion{Daily, Manual, BeforeUpgrade, BeforeRestore}, Occasion(occasion)) {
			backups = append(backups, Backup{
				filepath.Join(folder, entry.Name()), Occasion(occasion), made, info.Size(),
			})
		}
	}
	return backups, err
}

func prune(dir string, now time.Time) error {
	backups, err := Backups(dir)
	if err != nil {
		return err
	}
	newer, months := map[Occasion]int{}, map[string]bool{}
	for _, backup := range backups {
		if backup.Made.After(now) {
			continue // made under a wrong clock, it would crowd out the truly newest until its day comes
		}
		keep := newer[backup.Occasion] < KeptBackups
		newer[backup.Occasion]++
		month := backup.Made.Format("2006-01")
		if backup.Occasion == Daily && !months[month] && len(months) < KeptMonths {
			months[month], keep = true, true
		}
		if !keep {
			err = errors.Join(err, os.Remove(backup.Path))
		}
	}
	return errors.Join(err, sweepPartials(filepath.Join(dir, backupFolder)))
}

// sweepPartials removes what a process that was killed during a backup has left behind.
func sweepPartials(folder string) error {
	const abandoned = time.Hour
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		info, gone := entry.Info()
		if gone == nil && strings.Contains(entry.Name(), partial) && time.Since(info.ModTime()) > abandoned {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}
