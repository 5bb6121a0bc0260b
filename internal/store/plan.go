package store

import (
	"context"
	"database/sql"
	"errors"
)

// PlanSubject names what is being planned: "table/ID".
type PlanSubject string

// PlanDecision is a lead's verdict on setting an attribute to a value.
type PlanDecision struct {
	Attribute, Value string
	Verdict          string // "" while it is undecided
	Instead          string // the value that a modified step takes
}

// PlanQuery returns the text that describes the subject's project, or "" if there is none.
func (s *Store) PlanQuery(ctx context.Context, subject PlanSubject) (text string, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT query FROM plan_queries WHERE subject = ?`, subject).Scan(&text)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return text, err
}

// SavePlanQuery replaces that text.
func (s *Store) SavePlanQuery(ctx context.Context, subject PlanSubject, text string) error {
	return s.exec(ctx, `INSERT OR REPLACE INTO plan_queries (subject, query) VALUES (?, ?)`, subject, text)
}

// PlanDecisions returns the decisions on the subject's steps, oldest first.
func (s *Store) PlanDecisions(ctx context.Context, subject PlanSubject) ([]PlanDecision, error) {
	return collect(ctx, s.readers, func(row scanner) (d PlanDecision, err error) {
		err = row.Scan(&d.Attribute, &d.Value, &d.Verdict, &d.Instead)
		return d, err
	}, `SELECT attribute, value, verdict, instead FROM plan_decisions WHERE subject = ? ORDER BY rowid`, subject)
}

// SavePlanDecision replaces the decision on one step. An undecided one removes it.
func (s *Store) SavePlanDecision(ctx context.Context, subject PlanSubject, d PlanDecision) error {
	if d.Verdict == "" {
		return s.exec(ctx, `DELETE FROM plan_decisions WHERE subject = ? AND attribute = ? AND value = ?`, subject,
			d.Attribute, d.Value)
	}
	return s.exec(ctx,
		`INSERT OR REPLACE INTO plan_decisions (subject, attribute, value, verdict, instead) VALUES (?, ?, ?, ?, ?)`,
		subject, d.Attribute, d.Value, d.Verdict, d.Instead)
}
