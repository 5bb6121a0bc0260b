package store

import (
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var plainPath = regexp.MustCompile(`^[\w./:-]+$`)

// RestoreCommand returns the command that restores a file to a data folder, from any working directory.
func RestoreCommand(dir, file string) string {
	return "precedent restore --data " + shellPath(dir) + " " + file
}

func shellPath(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	switch {
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	case plainPath.MatchString(path):
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// RestoreAdvice says in a sentence how to bring back a data folder's newest backup.
// What a restore has set aside is passed over: somebody chose to be rid of it.
func RestoreAdvice(dir string) string {
	backups, _ := Backups(dir) // if they cannot be listed, none is named
	newest := slices.IndexFunc(backups, func(backup Backup) bool { return backup.Occasion != BeforeRestore })
	if newest < 0 {
		return "Bring back a backup with `" + RestoreCommand(dir, "FILE") + "`."
	}
	return "Bring back the newest backup with `" + RestoreCommand(dir, shellPath(backups[newest].Path)) + "`."
}
