package store

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// Pairs returns the pairs of jobs that the firm has made, oldest first.
func (s *Store) Pairs(ctx context.Context) ([]source.Pair, error) {
	return readPairs(ctx, s.readers, "")
}

func readPairs(ctx context.Context, from querier, where string, args ...any) ([]source.Pair, error) {
	return collect(ctx, from, func(row scanner) (p source.Pair, err error) {
		err = row.Scan(&p.Project, &p.Job, &p.Into, &p.Title, &p.IntoTitle)
		return p, err
	}, `SELECT project_id, job_id, into_id, title, into_title FROM job_pairs `+where+` ORDER BY position`, args...)
}

// ClaimsOn returns the hours that closed offers have taken from a project.
func (s *Store) ClaimsOn(ctx context.Context, id history.ProjectID) ([]source.Claim, error) {
	return readClaims(ctx, s.readers, `WHERE project_id = ?`, id)
}

func readClaims(ctx context.Context, from querier, where string, args ...any) ([]source.Claim, error) {
	return collect(ctx, from, func(row scanner) (c source.Claim, err error) {
		err = row.Scan(&c.By, &c.Into, &c.Project, &c.Job, &c.Hours)
		return c, err
	}, `SELECT by_id, into_id, project_id, job_id, hours FROM claims `+where+` ORDER BY position`, args...)
}

func readMerges(ctx context.Context, from querier) (source.Merges, error) {
	merges := source.Merges{}
	var id history.ProjectID
	var merge source.Merge
	err := each(ctx, from, []any{number(&id), number(&merge.Into), &merge.Cause}, func() { merges[id] = merge },
		`SELECT project_id, into_id, cause FROM project_merges`)
	return merges, err
}

func readDecisions(ctx context.Context, from querier) (*source.Decisions, error) {
	d := &source.Decisions{HoursFrom: map[history.ProjectID]source.ID{}}
	var errs [6]error
	d.Merges, errs[0] = readMerges(ctx, from)
	d.Pairs, errs[1] = readPairs(ctx, from, "")
	d.Finishes, errs[2] = collect(ctx, from, func(row scanner) (f source.Finish, err error) {
		err = row.Scan(&f.Import, &f.Project, &f.Day)
		return f, err
	}, `SELECT import_id, project_id, day FROM finishes ORDER BY position`)
	d.Claims, errs[3] = readClaims(ctx, from, "")
	var project history.ProjectID
	var chosen source.ID
	errs[4] = each(ctx, from, []any{&project, &chosen}, func() { d.HoursFrom[project] = chosen },
		`SELECT project_id, source_id FROM hours_sources`)
	d.Whole, errs[5] = collect(ctx, from, func(row scanner) (kept source.KeptWhole, err error) {
		err = row.Scan(&kept.Project, &kept.Offer)
		return kept, err
	}, `SELECT project_id, offer_id FROM whole_projects ORDER BY position`)
	return d, cmp.Or(errs[:]...)
}

// saveDecisions writes how the decisions differ from those that a change began with.
func (w *historyWriter) saveDecisions(before, after *source.Decisions) {
	if before == nil {
		return
	}
	saveMap(w, "project_merges", "into_id, cause", before.Merges, after.Merges,
		func(m source.Merge) []any { return []any{m.Into, m.Cause} })
	saveMap(w, "hours_sources", "source_id", before.HoursFrom, after.HoursFrom,
		func(id source.ID) []any { return []any{id} })
	saveList(w, "job_pairs", "project_id, job_id, into_id, title, into_title", before.Pairs, after.Pairs,
		func(p *source.Pair, row []any) []any {
			return append(row, p.Project, p.Job, p.Into, p.Title, p.IntoTitle)
		})
	saveList(w, "finishes", "import_id, project_id, day", before.Finishes, after.Finishes,
		func(f *source.Finish, row []any) []any { return append(row, f.Import, f.Project, f.Day) })
	saveList(w, "claims", "by_id, into_id, project_id, job_id, hours", before.Claims, after.Claims,
		func(c *source.Claim, row []any) []any { return append(row, c.By, c.Into, c.Project, c.Job, c.Hours) })
	saveList(w, "whole_projects", "project_id, offer_id", before.Whole, after.Whole,
		func(kept *source.KeptWhole, row []any) []any { return append(row, kept.Project, kept.Offer) })
}

func saveMap[V comparable](
	w *historyWriter, table, columns string, before, after map[history.ProjectID]V, values func(V) []any,
) {
	var gone, changed []history.ProjectID
	for id := range before {
		if _, kept := after[id]; !kept {
			gone = append(gone, id)
		}
	}
	for id, value := range after {
		if old, known := before[id]; !known || old != value {
			changed = append(changed, id)
		}
	}
	if len(gone) > 0 {
		w.exec(`DELETE FROM `+table+` WHERE project_id`+among, nil, list(gone))
	}
	insert(w, "REPLACE INTO "+table, "project_id, "+columns, changed,
		func(id *history.ProjectID, row []any) []any { return append(append(row, *id), values(after[*id])...) })
}

// saveList rewrites a list from the first item that differs.
func saveList[T comparable](w *historyWriter, table, columns string, before, after []T, values func(*T, []any) []any) {
	if slices.Equal(before, after) {
		return
	}
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	w.exec(`DELETE FROM `+table+` WHERE position IN
		(SELECT position FROM `+table+` ORDER BY position LIMIT -1 OFFSET ?)`, same)
	insert(w, "INSERT INTO "+table, columns, after[same:], values)
}

// HasOutdated reports whether any project's figures are still those that an earlier release counted.
func (s *Store) HasOutdated(ctx context.Context) (outdated bool, _ error) {
	err := s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM outdated_projects)`).Scan(&outdated)
	return outdated, err
}
