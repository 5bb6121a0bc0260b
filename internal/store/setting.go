package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

// Setting is a firm-wide value, stored as JSON under its name.
type Setting[T any] struct {
	Name    string
	Default T    // must hold no slice or map, since the stored value is read over it
	Learned bool // saving it makes servers learn from history again
}

// Load returns the stored value, or the default if none was saved.
func (setting Setting[T]) Load(ctx context.Context, s *Store) (T, error) {
	value := setting.Default
	var text []byte
	err := s.readers.QueryRowContext(ctx, `SELECT value FROM settings WHERE name = ?`, setting.Name).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return value, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

// Save stores a value.
func (setting Setting[T]) Save(ctx context.Context, s *Store, value T) error {
	return s.write(ctx, func(tx *sql.Tx) error { return setting.save(ctx, tx, value) })
}

func (setting Setting[T]) save(ctx context.Context, tx *sql.Tx, value T) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = tx.ExecContext(ctx, `REPLACE INTO settings VALUES (?, ?)`, setting.Name, string(text))
	}
	if err == nil && setting.Learned {
		return bumpHistory(ctx, tx)
	}
	return err
}

// HistoryVersion returns a number that rises whenever history, or how it is learned from, changes.
func (s *Store) HistoryVersion(ctx context.Context) (version int64, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT version FROM history_version`).Scan(&version)
	return version, err
}

func bumpHistory(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, `UPDATE history_version SET version = version + 1`)
	return err
}
