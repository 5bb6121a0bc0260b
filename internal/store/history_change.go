package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/source"
)

// Plan works out a change to the history under the firm's rules. With no change, nothing is stored.
type Plan func(source.Reader, curation.Rules) (*source.Change, error)

// ChangeHistory stores a change whole or not at all. Changes take turns, across processes too,
// so the history stays as plan saw it. Nothing else waits for them.
func (s *Store) ChangeHistory(ctx context.Context, plan Plan) error {
	return s.changeHistory(ctx, plan, func(*sql.Tx) error { return nil })
}

// changeHistory also runs alongside in the change's last transaction.
func (s *Store) changeHistory(ctx context.Context, plan Plan, alongside func(*sql.Tx) error) error {
	return s.inTurn(ctx, historyLock, func() error {
		if err := s.tidy(ctx); err != nil {
			return err
		}
		w := &historyWriter{Store: s, ctx: ctx}
		var change *source.Change
		err := s.readHistory(ctx, func(r *historyReader) error {
			stored, err := readRules(ctx, r.tx)
			if w.revision = r.revision + 1; err == nil {
				change, err = plan(r, stored.Rules)
			}
			return err
		})
		if err != nil || change == nil {
			return err
		}
		w.stage(change)
		w.finish(change, alongside)
		// Whether or not it was stored, the next change tidies what this leaves. So Cancel need not wait for that.
		_ = s.tidy(ctx)
		if w.err == nil {
			return nil
		}
		_ = s.truncateLog(context.WithoutCancel(ctx)) // it may have filled the disk, and w.err says so
		return cmp.Or(ctx.Err(), w.err)
	})
}

// inTurn runs work while it holds a lock, which the system drops if the process dies.
func (s *Store) inTurn(ctx context.Context, name string, work func() error) error {
	if s.damaged.Load() {
		return ErrDamaged
	}
	lock := flock.New(filepath.Join(s.dir, name))
	if _, err := lock.TryLockContext(ctx, turnRetry); err != nil {
		return Explain(err)
	}
	return s.noteDamage(Explain(errors.Join(work(), lock.Close())))
}

// stage writes the change's rows, which do not count until it is finished.
func (w *historyWriter) stage(c *source.Change) {
	insert(w, "INSERT INTO source_projects", "id, since, source_id, whole_id, label", c.Projects,
		func(p *source.Project, row []any) []any {
			return append(row, int64(p.ID), w.revision, int64(p.Source), nullable(p.Whole), p.Label)
		})
	w.stageRows(c.Added)
	insert(w, "REPLACE INTO job_keys", "project_id, name, since, job_id", c.JobKeys,
		func(k *source.JobKey, row []any) []any {
			return append(row, int64(k.Project), k.Name, w.revision, int64(k.Job))
		})
	insert(w, "INSERT OR IGNORE INTO ticket_keys", "tool, ticket, project_id, since", c.Mentions,
		func(m *source.Mention, row []any) []any {
			return append(row, m.Tool, m.Ticket, int64(m.Project), w.revision)
		})
	insert(w, "INSERT OR IGNORE INTO replacements", "row_id, import_id, since, successor", c.Replacements,
		func(r *source.Replacement, row []any) []any {
			return append(row, int64(r.Row), int64(r.Import), w.revision, int64(r.Successor))
		})
	for ended := range slices.Chunk(c.Ended, rowsPerTransaction) {
		for _, table := range rowTables {
			w.exec(`UPDATE `+table+` SET until = ?1 WHERE until IS NULL AND id`+among, w.revision, list(ended))
		}
		w.wrote(len(ended))
	}
	w.stageProjects(c.Counted, c.Removed)
}

var rowTables = []string{"entry_rows", "job_rows", "project_rows"}

func (w *historyWriter) stageRows(rows source.Rows) {
	customerKey := history.Memo(history.CustomerKey)
	insert(w, "INSERT INTO project_rows",
		`id, since, project_id, source_id, begun, project_level, job_level, code, name,
		customer, contact, lead, lesson, size, attributes, folded_code, folded_name, customer_key`, rows.Projects,
		func(p *source.ProjectRow, row []any) []any {
			return append(row, int64(p.ID), w.revision, int64(p.Project), int64(p.Source), int64(p.Begun),
				string(p.Grouping.Projects), string(p.Grouping.Jobs), p.Code, p.Name, p.Customer, p.Contact,
				p.Lead, p.Lesson, hoursValue(p.Size), attributesValue(p.Attributes), history.Fold(p.Code),
				history.Fold(p.Name), customerKey(p.Customer))
		})
	insert(w, "INSERT INTO job_rows", `id, since, project_id, job_id, series_id, file_id, imported, booked, title, type,
		person, date, finished, state, estimated, actual`, rows.Jobs,
		func(j *source.JobRow, row []any) []any {
			return append(row, int64(j.ID), w.revision, int64(j.Project), int64(j.Job), int64(j.Series), int64(j.File),
				int64(j.Imported), j.Booked, j.Title, j.Type, j.Person, int64(j.Date), int64(j.Finished),
				int64(j.State), hoursValue(j.Estimated), hoursValue(j.Actual))
		})
	tickets := newInserter(w, "INSERT INTO ticket_rows",
		"row_id, ticket, number, parent, parent_title, epic, version, component, updated, unnumbered")
	for i := range rows.Jobs {
		if t := rows.Jobs[i].Ticket; t != nil {
			tickets.add(append(tickets.values, int64(rows.Jobs[i].ID), t.ID, t.Number, t.Parent, t.ParentTitle, t.Epic,
				t.Version, t.Component, int64(t.Updated), t.Unnumbered))
		}
	}
	tickets.flush()
	insert(w, "INSERT INTO entry_rows",
		"id, since, project_id, job_id, series_id, day, start, person, activity, tool_id, hours",
		rows.Entries, func(e *source.Entry, row []any) []any {
			return append(row, int64(e.ID), w.revision, int64(e.Project), int64(e.Job), int64(e.Series), int64(e.Day),
				e.Start, e.Person, e.Activity, e.ToolID, hoursValue(e.Hours))
		})
}

// stageProjects ends the present versions of projects, and writes their new ones.
func (w *historyWriter) stageProjects(counted []source.Counted, removed []history.ProjectID) {
	ended, customers := slices.Clone(removed), map[string]history.CustomerID{}
	for i := range counted {
		ended = append(ended, counted[i].ID)
		if name := counted[i].Customer; customers[name] == 0 && name != "" && w.begin() != nil {
			customers[name], w.err = customerID(w.ctx, w.tx, name)
			w.wrote(4)
		}
	}
	for ids := range slices.Chunk(ended, rowsPerTransaction) {
		w.wrote(int(w.exec(`UPDATE project_versions SET until = ?1 WHERE until IS NULL AND project_id`+among,
			w.revision, list(ids))))
	}
	var last int64
	if w.begin() != nil {
		w.err = w.tx.QueryRowContext(w.ctx, `SELECT coalesce(max(id), 0) FROM project_versions`).Scan(&last)
	}
	version := last
	insert(w, "INSERT INTO project_versions",
		`id, since, project_id, key, title, customer, contact, lead, date, size, lesson,
		attributes, jobs, estimated, actual, customer_id`, counted, func(p *source.Counted, row []any) []any {
			estimated, actual := p.Totals()
			version++
			return append(row, version, w.revision, int64(p.ID), p.Key, p.Title, p.Customer, p.Contact, p.Lead,
				int64(p.Date), hoursValue(p.Size), p.Lesson, attributesValue(p.Attributes), int64(len(p.Jobs)),
				hoursValue(estimated), hoursValue(actual), nullable(customers[p.Customer]))
		})
	jobs := newInserter(w, "INSERT INTO job_versions",
		"version, position, job_id, title, type, finished, caveat, estimated, actual")
	reports := newInserter(w, "INSERT INTO project_reports",
		`version, position, project_id, source_id, series_id, name, customer, estimated, actual,
		gives_estimated, gives_actual`)
	aliases := newInserter(w, "INSERT INTO job_aliases", "version, position, job_id, into_id")
	for i := range counted {
		version = last + 1 + int64(i)
		for position, j := range counted[i].Jobs {
			jobs.add(append(jobs.values, version, int64(position), int64(j.ID), j.Title, j.Type, int64(j.Finished),
				int64(j.Caveat), hoursValue(j.Estimated), hoursValue(j.Actual)))
		}
		for position, r := range counted[i].Reports {
			reports.add(append(reports.values, version, int64(position), int64(r.Project), int64(r.Source),
				int64(r.Series), r.Name, r.Customer, hoursValue(r.Estimated), hoursValue(r.Actual), r.GivesEstimated,
				r.GivesActual))
		}
		for position, a := range counted[i].Aliases {
			aliases.add(append(aliases.values, version, int64(position), int64(a.Job), int64(a.Into)))
		}
	}
	jobs.flush()
	reports.flush()
	aliases.flush()
}

// finish is the change's last transaction, from which its staged rows count.
func (w *historyWriter) finish(c *source.Change, alongside func(*sql.Tx) error) {
	w.finishing = true
	for _, s := range c.Sources {
		w.exec(`INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET overlap = excluded.overlap`,
			s.ID, s.Kind, s.Tool, s.Name, s.Keyed, s.Rollup.Estimated, s.Rollup.Actual, s.Rollup.IfEqual, s.Overlap)
	}
	insert(w, "INSERT INTO series", "id, source_id, name", c.Series,
		func(s *source.Series, row []any) []any { return append(row, s.ID, s.Source, s.Name) })
	if i := c.Import; i != nil {
		w.exec(`INSERT INTO imports VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
			SET person = ?3, made = ?4, projects = ?5, jobs = ?6, estimated = ?7, actual = ?8`,
			i.ID, i.Name, i.Person, i.Made.Unix(), i.Projects, i.Jobs, i.Estimated, i.Actual)
		w.exec(`DELETE FROM import_files WHERE import_id = ?`, i.ID)
	}
	insert(w, "INSERT INTO import_files",
		`id, import_id, source_id, digest, reading, series, people, first_day, last_day,
		first_finished, last_finished, newest_entry, row_ids, mappings`, c.Files, func(f *source.File, row []any) []any {
			rowIDs, err := f.Rows.MarshalBinary()
			w.err = cmp.Or(w.err, err)
			return append(row, f.ID, f.Import, f.Source, f.Digest, f.Reading, list(f.Series),
				list(f.People), f.Days.First, f.Days.Last, f.Finished.First, f.Finished.Last, f.NewestEntry, rowIDs,
				cmp.Or(f.Mappings, "null"))
		})
	if c.Undone != 0 {
		w.exec(`DELETE FROM imports WHERE id = ?`, c.Undone)
		w.exec(`DELETE FROM replacements WHERE import_id = ?1 OR row_id`+among, c.Undone, list(c.Dropped))
	}
	for i := 0; i < len(rowTables) && len(c.Revived) > 0; i++ {
		w.exec(`UPDATE `+rowTables[i]+` SET until = NULL WHERE id`+among, nil, list(c.Revived))
	}
	w.saveDecisions(c.Before, c.Decisions)
	if c.Recounted {
		w.exec(`DELETE FROM outdated_projects`)
	}
	last := c.Last
	w.exec(`UPDATE history_state SET revision = ?, untidy = 1, last_source = ?, last_series = ?, last_import = ?,
		last_file = ?, last_row = ?, last_project = ?, last_job = ?`,
		w.revision, last.Source, last.Series, last.Import, last.File, last.Row, last.Project, last.Job)
	if w.begin() != nil {
		w.err = cmp.Or(logEvent(w.ctx, w.tx, c.Event), bumpHistory(w.ctx, w.tx))
	}
	if w.err == nil {
		w.err = alongside(w.tx)
	}
	w.commit()
}
