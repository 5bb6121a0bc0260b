package store

import (
	"context"
	"database/sql"
	"time"

	"precedent/internal/history"
)

func logEvent(ctx context.Context, tx *sql.Tx, e history.Event) error {
	if e.Action == "" {
		return nil
	}
	if e.Action == history.Synced {
		if added, err := addToDaysSync(ctx, tx, e); added || err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO history_events (at, person, action, import_id, project_id, subject, object, estimated, actual)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		e.At.Unix(), e.Person, e.Action, nullable(e.Import), nullable(e.Project), e.Subject, e.Object,
		e.Estimated, e.Actual)
	return err
}

// addToDaysSync adds a pass's hours to the event of the same connection, person and day, if there is one.
func addToDaysSync(ctx context.Context, tx *sql.Tx, e history.Event) (bool, error) {
	result, err := tx.ExecContext(ctx, `
		UPDATE history_events SET estimated = estimated + ?, actual = actual + ?
		WHERE action = ? AND import_id = ? AND person = ? AND at / 86400 = ? / 86400`,
		e.Estimated, e.Actual, e.Action, e.Import, e.Person, e.At.Unix())
	if err != nil {
		return false, err
	}
	changed, err := result.RowsAffected()
	return changed > 0, err
}

// HistoryEvents returns up to limit changes to the history after skipping some, newest first, and how many there are.
func (s *Store) HistoryEvents(ctx context.Context, skip, limit int) (events []history.Event, total int, _ error) {
	events, err := collect(ctx, s.readers, func(row scanner) (e history.Event, err error) {
		var at int64
		err = row.Scan(&at, &e.Person, &e.Action, number(&e.Import), number(&e.Project), &e.Subject, &e.Object,
			&e.Estimated, &e.Actual, &total)
		e.At = time.Unix(at, 0)
		return e, err
	}, `SELECT at, person, action, import_id, project_id, subject, object, estimated, actual,
			(SELECT count(*) FROM history_events)
		FROM history_events ORDER BY id DESC LIMIT ? OFFSET ?`, limit, skip)
	return events, total, err
}
