package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"precedent/internal/curation"
)

// VersionedRules are the firm's rules for its history at one moment.
type VersionedRules struct {
	Rules   curation.Rules
	Version int64 // as HistoryVersion gives it
	// ProjectsVersion leaves out the changes to the rules: while it stays, so do the projects.
	ProjectsVersion int64
}

// Rules returns the firm's rules for its history.
func (s *Store) Rules(ctx context.Context) (VersionedRules, error) { return readRules(ctx, s.readers) }

// ChangeRules stores what change makes of the rules, unless it fails.
func (s *Store) ChangeRules(ctx context.Context, change func(*curation.Rules) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		stored, err := readRules(ctx, tx)
		if err != nil {
			return err
		}
		if err := change(&stored.Rules); err != nil {
			return err
		}
		text, err := json.Marshal(stored.Rules)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE care SET changes = changes + 1, rules = ?`, string(text)); err != nil {
			return err
		}
		return bumpHistory(ctx, tx)
	})
}

func readRules(ctx context.Context, from querier) (stored VersionedRules, err error) {
	var text []byte
	err = from.QueryRowContext(ctx, `SELECT rules, version, version - changes FROM care, history_version`).
		Scan(&text, &stored.Version, &stored.ProjectsVersion)
	if err == nil {
		err = json.Unmarshal(text, &stored.Rules)
	}
	return stored, err
}
