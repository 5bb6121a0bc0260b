package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/source"
)

// historyReader reads the history as of one moment. It implements source.Reader.
type historyReader struct {
	tx       *sql.Tx
	revision int64
	last     source.Sequences
	texts    *texts
}

// ReadHistory gives work the stored history and the firm's rules, which stay as they are for as long as it runs.
func (s *Store) ReadHistory(ctx context.Context, work func(source.Reader, curation.Rules) error) error {
	return s.readHistory(ctx, func(r *historyReader) error {
		stored, err := readRules(ctx, r.tx)
		if err != nil {
			return err
		}
		return work(r, stored.Rules)
	})
}

func (s *Store) readHistory(ctx context.Context, work func(*historyReader) error) error {
	tx, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it only read
	r := &historyReader{tx: tx, texts: newTexts()}
	last := &r.last
	err = tx.QueryRowContext(ctx, `
		SELECT revision, last_source, last_series, last_import, last_file, last_row, last_project, last_job
		FROM history_state`).
		Scan(&r.revision, &last.Source, &last.Series, &last.Import, &last.File, &last.Row, &last.Project, &last.Job)
	if err != nil {
		return err
	}
	return work(r)
}

// each runs a query, scans every row into the same columns, and calls use after each.
func each(ctx context.Context, from querier, columns []any, use func(), query string, args ...any) error {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		use()
	}
	return rows.Err()
}

// Imports lists the imports, newest first.
func (s *Store) Imports(ctx context.Context) ([]source.Import, error) {
	return collect(ctx, s.readers, scanImport,
		`SELECT id, name, person, made, projects, jobs, estimated, actual FROM imports ORDER BY id DESC`)
}

func scanImport(row scanner) (i source.Import, err error) {
	var made int64
	err = row.Scan(&i.ID, &i.Name, &i.Person, &made, &i.Projects, &i.Jobs, &i.Estimated, &i.Actual)
	i.Made = time.Unix(made, 0)
	return i, err
}

// Sources lists the sources that an import or a closed offer has rows in, oldest first.
func (s *Store) Sources(ctx context.Context) ([]source.Source, error) {
	return readSources(ctx, s.readers, `WHERE kind = 'offers' OR id IN (SELECT source_id FROM import_files)`)
}

func readSources(ctx context.Context, from querier, where string) ([]source.Source, error) {
	return collect(ctx, from, func(row scanner) (s source.Source, err error) {
		rollup := &s.Rollup
		err = row.Scan(&s.ID, &s.Kind, &s.Tool, &s.Name, &s.Keyed, &rollup.Estimated, &rollup.Actual,
			&rollup.IfEqual, &s.Overlap)
		return s, err
	}, `SELECT id, kind, tool, name, keyed, rollup_estimated, rollup_actual, rollup_if_equal, overlap
		FROM sources `+where+` ORDER BY id`)
}

// ForgetOverlap lets a source ask again what its files do to the rows that they overlap.
func (s *Store) ForgetOverlap(ctx context.Context, id source.ID) error {
	return s.exec(ctx, `UPDATE sources SET overlap = '' WHERE id = ?`, id)
}

func (r *historyReader) Ledger(ctx context.Context) (*source.Ledger, error) {
	l := &source.Ledger{Last: r.last}
	var errs [6]error
	l.Sources, errs[0] = readSources(ctx, r.tx, "")
	l.Series, errs[1] = collect(ctx, r.tx, func(row scanner) (s source.Series, err error) {
		err = row.Scan(&s.ID, &s.Source, &s.Name)
		return s, err
	}, `SELECT id, source_id, name FROM series ORDER BY id`)
	l.Files, errs[2] = collect(ctx, r.tx, scanFile, `
		SELECT id, import_id, source_id, digest, reading, series, people, first_day, last_day, first_finished,
			last_finished, newest_entry, row_ids, mappings
		FROM import_files ORDER BY id`)
	l.Decisions, errs[3] = readDecisions(ctx, r.tx)
	l.Outdated, errs[4] = r.projectIDs(ctx, `SELECT project_id FROM outdated_projects`)
	errs[5] = r.tx.QueryRowContext(ctx, `
		SELECT count(*), coalesce(sum(jobs), 0), total(estimated), total(actual) FROM project_versions WHERE`+counts,
		r.revision).Scan(&l.Totals.Projects, &l.Totals.Jobs, &l.Totals.Estimated, &l.Totals.Actual)
	return l, cmp.Or(errs[:]...)
}

func scanFile(row scanner) (f source.File, err error) {
	var series, people, rowIDs []byte
	err = row.Scan(&f.ID, &f.Import, &f.Source, &f.Digest, &f.Reading, &series, &people, &f.Days.First, &f.Days.Last,
		&f.Finished.First, &f.Finished.Last, &f.NewestEntry, &rowIDs, &f.Mappings)
	if err == nil {
		err = cmp.Or(json.Unmarshal(series, &f.Series), json.Unmarshal(people, &f.People),
			f.Rows.UnmarshalBinary(rowIDs))
	}
	return f, err
}

func (r *historyReader) projectIDs(ctx context.Context, query string, args ...any) ([]history.ProjectID, error) {
	var ids []history.ProjectID
	var id history.ProjectID
	err := each(ctx, r.tx, []any{number(&id)}, func() { ids = append(ids, id) }, query, args...)
	return ids, err
}

func (r *historyReader) Projects(ctx context.Context, ids []history.ProjectID) ([]source.Project, error) {
	var all []source.Project
	var p source.Project
	const columns = `SELECT id, source_id, whole_id, label FROM source_projects WHERE since <= ?1 AND`
	err := each(ctx, r.tx, []any{number(&p.ID), number(&p.Source), number(&p.Whole), &p.Label},
		func() { all = append(all, p) },
		columns+` id`+among+`UNION `+columns+` whole_id`+among, r.revision, list(ids))
	return all, err
}

func (r *historyReader) Rows(ctx context.Context, ids []history.ProjectID) (source.Rows, []source.JobKey, error) {
	rows, err := r.rows(ctx, counts+`AND project_id`+among, list(ids))
	if err != nil {
		return rows, nil, err
	}
	var keys []source.JobKey
	var key source.JobKey
	err = each(ctx, r.tx, []any{number(&key.Project), &key.Name, number(&key.Job)}, func() { keys = append(keys, key) },
		`SELECT project_id, name, job_id FROM job_keys WHERE since <= ?1 AND project_id`+among, r.revision, list(ids))
	return rows, keys, err
}

func (r *historyReader) Replaced(ctx context.Context, ids []source.RowID) (source.Rows, error) {
	return r.rows(ctx, ` until <= ?1 AND id`+among, list(ids))
}

// rows reads the rows of each kind that meet a condition. Within a project they are in the order of their IDs.
func (r *historyReader) rows(ctx context.Context, where, values string) (rows source.Rows, _ error) {
	headings, err := r.headings(ctx, where, values)
	if err != nil {
		return rows, err
	}
	for i := range headings {
		rows.Projects = append(rows.Projects, headings[i].ProjectRow)
	}
	if rows.Jobs, err = r.jobRows(ctx, where, values); err != nil {
		return rows, err
	}
	var e source.Entry
	text := r.texts.text
	err = each(ctx, r.tx, []any{
		number(&e.ID), number(&e.Project), number(&e.Job), number(&e.Series), number(&e.Day),
		text(&e.Start), text(&e.Person), text(&e.Activity), &e.ToolID, hours(&e.Hours),
	}, func() { rows.Entries = append(rows.Entries, e) },
		`SELECT id, project_id, job_id, series_id, day, start, person, activity, tool_id, hours FROM entry_rows
		WHERE`+where+`ORDER BY id`, r.revision, values)
	return rows, err
}

func (r *historyReader) headings(ctx context.Context, where string, args ...any) ([]source.Heard, error) {
	var all []source.Heard
	var h source.Heard
	text := r.texts.text
	err := each(ctx, r.tx, []any{
		number(&h.ID), number(&h.Project), number(&h.Source), number(&h.Begun), &h.Grouping.Projects, &h.Grouping.Jobs,
		&h.Code, text(&h.Name), text(&h.Customer), text(&h.Contact), text(&h.Lead), &h.Lesson, hours(&h.Size),
		r.texts.list(&h.Attributes), &h.Undone,
	}, func() { all = append(all, h) }, `
		SELECT id, project_id, source_id, begun, project_level, job_level, code, name, customer, contact, lead, lesson,
			size, attributes, NOT (`+counts+`)
		FROM project_rows WHERE`+where+`ORDER BY id`, append([]any{r.revision}, args...)...)
	return all, err
}

func (r *historyReader) jobRows(ctx context.Context, where, values string) (all []source.JobRow, _ error) {
	var j source.JobRow
	text := r.texts.text
	err := each(ctx, r.tx, []any{
		number(&j.ID), number(&j.Project), number(&j.Job), number(&j.Series), number(&j.File),
		number(&j.Imported), &j.Booked, text(&j.Title), text(&j.Type), text(&j.Person), number(&j.Date),
		number(&j.Finished), number(&j.State), hours(&j.Estimated), hours(&j.Actual),
	}, func() { all = append(all, j) }, `
		SELECT id, project_id, job_id, series_id, file_id, imported, booked, title, type, person, date, finished, state,
			estimated, actual
		FROM job_rows WHERE`+where+`ORDER BY id`, r.revision, values)
	if err != nil {
		return nil, err
	}
	var id source.RowID
	var t source.Ticket
	err = each(ctx, r.tx, []any{
		number(&id), &t.ID, &t.Number, text(&t.Parent), text(&t.ParentTitle), text(&t.Epic), text(&t.Version),
		text(&t.Component), number(&t.Updated), &t.Unnumbered,
	}, func() {
		i, _ := slices.BinarySearchFunc(all, id, func(row source.JobRow, id source.RowID) int {
			return cmp.Compare(row.ID, id)
		})
		all[i].Ticket = new(t)
	}, `SELECT id, ticket, number, parent, parent_title, epic, version, component, updated, unnumbered
		FROM job_rows CROSS JOIN ticket_rows ON row_id = id WHERE`+where, r.revision, values)
	return all, err
}

func (r *historyReader) Search(ctx context.Context, search source.Search) ([]source.Heard, error) {
	return r.headings(ctx, ` since <= ?1 AND (folded_code`+among+`OR folded_name`+among+`
		OR customer_key IN (SELECT value FROM json_each(?3))
		OR source_id = ?4 AND begun IN (SELECT value FROM json_each(?5))) `,
		list(search.Names), list(search.Customers), search.Source, list(days(search.Begun)))
}

func (r *historyReader) Keyed(ctx context.Context, keys []string) (map[string]history.ProjectID, error) {
	holders := map[string]history.ProjectID{}
	var key string
	var id history.ProjectID
	err := each(ctx, r.tx, []any{&key, &id}, func() { holders[key] = id },
		`SELECT key, project_id FROM project_versions WHERE`+counts+`AND key`+among, r.revision, list(keys))
	return holders, err
}

func (r *historyReader) Booked(ctx context.Context, of source.ID, period source.Period) ([]history.ProjectID, error) {
	if period.IsZero() {
		period.Last = history.NewDate(9999, 12, 31)
	}
	return r.projectIDs(ctx, `
		SELECT id FROM source_projects p WHERE ?2 IN (0, source_id) AND EXISTS (
			SELECT 1 FROM entry_rows WHERE project_id = p.id AND day BETWEEN ?3 AND ?4 AND`+counts+`)`,
		r.revision, of, period.First, period.Last)
}

func (r *historyReader) WithToolIDs(ctx context.Context, ids []string) ([]history.ProjectID, error) {
	return r.projectIDs(ctx, `SELECT DISTINCT project_id FROM entry_rows INDEXED BY entry_rows_by_tool_id
		WHERE tool_id != '' AND tool_id`+among+`AND`+counts, r.revision, list(ids))
}

func (r *historyReader) Mentioning(ctx context.Context, tool string, tickets []string) ([]history.ProjectID, error) {
	return r.projectIDs(ctx,
		`SELECT DISTINCT project_id FROM ticket_keys WHERE since <= ?1 AND tool = ?3 AND ticket`+among,
		r.revision, list(tickets), tool)
}

func (r *historyReader) WithTitle(ctx context.Context, wanted func(string) bool) ([]history.ProjectID, error) {
	var titles []string
	var title string
	err := each(ctx, r.tx, []any{&title}, func() {
		if wanted(title) {
			titles = append(titles, title)
		}
	}, `SELECT DISTINCT title FROM job_rows`)
	if err != nil || len(titles) == 0 {
		return nil, err
	}
	return r.projectIDs(ctx, `SELECT DISTINCT project_id FROM job_rows NOT INDEXED WHERE`+counts+`AND title`+among,
		r.revision, list(titles))
}

func (r *historyReader) Holding(ctx context.Context, rows []source.RowID) ([]history.ProjectID, error) {
	const holding = ` WHERE since <= ?1 AND id` + among
	return r.projectIDs(ctx, `SELECT project_id FROM project_rows`+holding+
		`UNION SELECT project_id FROM job_rows`+holding+`UNION SELECT project_id FROM entry_rows`+holding,
		r.revision, list(rows))
}

func (r *historyReader) Replacements(ctx context.Context) ([]source.Replacement, error) {
	var all []source.Replacement
	var one source.Replacement
	err := each(ctx, r.tx, []any{number(&one.Import), number(&one.Row), number(&one.Successor)},
		func() { all = append(all, one) },
		`SELECT import_id, row_id, successor FROM replacements WHERE since <= ?1 ORDER BY import_id`, r.revision)
	return all, err
}
