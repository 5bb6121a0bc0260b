package store

import (
	"context"
	"database/sql"
	"errors"
)

// CocomoSubject is the subject of the decisions on the COCOMO plan.
const CocomoSubject PlanSubject = "cocomo"

// CocomoPlan is the project that is planned without history.
type CocomoPlan struct{ Query, Table, Engine string }

// CocomoPlan returns that project. Its Query is "" if none was ever saved.
func (s *Store) CocomoPlan(ctx context.Context) (p CocomoPlan, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT query, table_id, engine FROM cocomo_plan`).
		Scan(&p.Query, &p.Table, &p.Engine)
	if errors.Is(err, sql.ErrNoRows) {
		return p, nil
	}
	return p, err
}

// SaveCocomoPlan replaces it.
func (s *Store) SaveCocomoPlan(ctx context.Context, p CocomoPlan) error {
	return s.exec(ctx, `INSERT OR REPLACE INTO cocomo_plan (id, query, table_id, engine) VALUES (1, ?, ?, ?)`,
		p.Query, p.Table, p.Engine)
}

// SaveCocomoDecision replaces whatever was decided on an attribute, so that it never has two values. An undecided
// one only removes.
func (s *Store) SaveCocomoDecision(ctx context.Context, d PlanDecision) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM plan_decisions WHERE subject = ? AND attribute = ?`,
			CocomoSubject, d.Attribute)
		if err != nil || d.Verdict == "" {
			return err
		}
		_, err = tx.ExecContext(ctx,
			`INSERT INTO plan_decisions (subject, attribute, value, verdict, instead) VALUES (?, ?, ?, ?, ?)`,
			CocomoSubject, d.Attribute, d.Value, d.Verdict, d.Instead)
		return err
	})
}
