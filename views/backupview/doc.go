// Package backupview draws the list of backups.
package backupview
