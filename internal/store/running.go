package store

import (
	"context"
	"database/sql"
	"strconv"
	"time"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/source"
)

// WonOffer names an offer that is won, and neither closed, deleted nor an addendum.
type WonOffer struct {
	ID offer.ID
	// Edits is the sum of its version and those of its addenda, and so rises with every change to any of them.
	Edits int
}

// WonOffers lists them, oldest first.
func (s *Store) WonOffers(ctx context.Context) ([]WonOffer, error) {
	return collect(ctx, s.readers, func(row scanner) (won WonOffer, _ error) {
		err := row.Scan(&won.ID, &won.Edits)
		return won, err
	}, `SELECT id, version + (SELECT coalesce(sum(version), 0) FROM offers addenda WHERE addenda.amends = o.id)
		FROM offers o WHERE deleted = 0 AND status = ? AND amends IS NULL ORDER BY id`, offer.Won)
}

// Wholes returns, for those of some projects that are a share of a tracker's project, that project with its name.
func (s *Store) Wholes(ctx context.Context, ids []history.ProjectID) (map[history.ProjectID]source.Whole, error) {
	wholes := map[history.ProjectID]source.Whole{}
	var share history.ProjectID
	var whole source.Whole
	err := s.readHistory(ctx, func(r *historyReader) error {
		return each(ctx, r.tx, []any{&share, &whole.ID, &whole.Name}, func() { wholes[share] = whole }, `
			SELECT p.id, whole_id, coalesce(nullif(name, ''), code)
			FROM source_projects p JOIN (SELECT * FROM project_rows WHERE`+counts+`) r ON r.project_id = whole_id
			WHERE p.id`+among+`ORDER BY name != '', r.id`, r.revision, list(ids))
	})
	return wholes, err
}

// LastEntry is the day of the newest time entry on a job of a source's project.
type LastEntry struct {
	history.PastJob
	Day history.Date
}

// LastEntries returns one for each job with time entries in some source's projects.
func (s *Store) LastEntries(ctx context.Context, ids []history.ProjectID) (entries []LastEntry, _ error) {
	var e LastEntry
	err := s.readHistory(ctx, func(r *historyReader) error {
		return each(ctx, r.tx, []any{number(&e.Project), number(&e.Job), number(&e.Day)},
			func() { entries = append(entries, e) },
			`SELECT project_id, job_id, max(day) FROM entry_rows WHERE`+counts+`AND project_id`+among+`GROUP BY 1, 2`,
			r.revision, list(ids))
	})
	return entries, err
}

// StatedHours returns what each import said that the jobs of some source's projects had taken so far, oldest first.
// Replaced rows count too, so a ticket's total can be followed from one export to the next.
func (s *Store) StatedHours(ctx context.Context, ids []history.ProjectID) (map[history.JobID][]history.DayHours, error) {
	stated := map[history.JobID][]history.DayHours{}
	var job history.JobID
	var total history.DayHours
	err := s.readHistory(ctx, func(r *historyReader) error {
		return each(ctx, r.tx, []any{&job, number(&total.Day), &total.Hours}, func() {
			stated[job] = append(stated[job], total)
		}, `SELECT job_id, imported, actual FROM job_rows
			WHERE since <= ?1 AND actual IS NOT NULL AND imported > 0
				AND project_id IN (SELECT coalesce(whole_id, id) FROM source_projects WHERE id`+among+`)
			ORDER BY id`, r.revision, list(ids))
	})
	return stated, err
}

// TypedHours returns the actual hours that were typed for an offer's jobs from day to day, oldest first.
func (s *Store) TypedHours(ctx context.Context, id offer.ID) (map[offer.JobID][]history.DayHours, error) {
	typed := map[offer.JobID][]history.DayHours{}
	var job offer.JobID
	var at int64
	var value sql.NullString
	err := each(ctx, s.readers, []any{&job, &at, &value}, func() {
		hours, _ := strconv.ParseFloat(value.String, 64) // a cleared field has none
		typed[job] = append(typed[job], history.DayHours{Day: history.DateOf(time.Unix(at, 0)), Hours: hours})
	}, `SELECT job_id, at, value_after FROM offer_changes
		WHERE offer_id = ? AND field = ? AND job_id IS NOT NULL ORDER BY id`, id, offer.FieldActual)
	return typed, err
}
