package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"maps"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/source"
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

// ChangeRules stores what edit makes of the rules and logs that, unless it fails.
func (s *Store) ChangeRules(ctx context.Context, event history.Event, edit func(*curation.Rules) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := editRules(ctx, tx, edit); err != nil {
			return err
		}
		return logEvent(ctx, tx, event)
	})
}

// ChangeNames is ChangeRules for a merge of names, which may join or part projects and jobs.
// Plan works that out under the edited rules. Edit runs twice.
func (s *Store) ChangeNames(ctx context.Context, edit func(*curation.Rules) error, plan Plan) error {
	return s.changeHistory(ctx, func(r source.Reader, rules curation.Rules) (*source.Change, error) {
		if err := edit(&rules); err != nil {
			return nil, err
		}
		return plan(r, rules)
	}, func(tx *sql.Tx) error { return editRules(ctx, tx, edit) })
}

func editRules(ctx context.Context, tx *sql.Tx, edit func(*curation.Rules) error) error {
	stored, err := readRules(ctx, tx)
	if err != nil {
		return err
	}
	before := maps.Clone(stored.Rules.Customers)
	if err := edit(&stored.Rules); err != nil {
		return err
	}
	text, err := json.Marshal(stored.Rules)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE care SET changes = changes + 1, rules = ?`, string(text))
	return cmp.Or(err, saveCustomerMerges(ctx, tx, before, stored.Rules.Customers), bumpHistory(ctx, tx))
}

func readRules(ctx context.Context, from querier) (stored VersionedRules, err error) {
	var text []byte
	err = from.QueryRowContext(ctx, `SELECT rules, version, version - changes FROM care, history_version`).
		Scan(&text, &stored.Version, &stored.ProjectsVersion)
	if err == nil {
		err = json.Unmarshal(text, &stored.Rules)
	}
	if err == nil {
		stored.Rules.Customers, err = readCustomerMerges(ctx, from)
	}
	return stored, err
}
