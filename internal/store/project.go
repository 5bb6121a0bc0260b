package store

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/history"
	"precedent/internal/source"
)

// History returns all projects, the oldest first, and what merged projects and jobs count as.
func (s *Store) History(ctx context.Context) (projects []history.Project, aliases history.Aliases, _ error) {
	err := s.readHistory(ctx, func(r *historyReader) (err error) {
		if projects, _, err = r.projects(ctx, counts, r.revision); err != nil {
			return err
		}
		aliases, err = r.aliases(ctx)
		return err
	})
	slices.SortFunc(projects, func(a, b history.Project) int {
		if a.Date != b.Date {
			return cmp.Compare(a.Date, b.Date)
		}
		return cmp.Compare(a.Key, b.Key)
	})
	return projects, aliases, err
}

// projects reads the project versions that meet a condition, with their jobs, and each one's place by its version.
func (r *historyReader) projects(
	ctx context.Context, where string, args ...any,
) ([]history.Project, map[int64]int, error) {
	var count, jobCount int
	err := r.tx.QueryRowContext(ctx, `SELECT count(*), coalesce(sum(jobs), 0) FROM project_versions WHERE`+where,
		args...).
		Scan(&count, &jobCount)
	if err != nil {
		return nil, nil, err
	}
	projects, places := make([]history.Project, 0, count), make(map[int64]int, count)
	jobs := make([]history.Job, jobCount)
	var p history.Project
	var version, size int64
	text := r.texts.text
	err = each(ctx, r.tx, []any{
		number(&version), number(&p.ID), &p.Key, text(&p.Title), text(&p.Customer), text(&p.Contact), text(&p.Lead),
		number(&p.Date), hours(&p.Size), &p.Lesson, r.texts.list(&p.Attributes), number(&size),
	}, func() {
		p.Jobs, jobs = jobs[:0:size], jobs[size:]
		places[version], projects = len(projects), append(projects, p)
	}, `SELECT id, project_id, key, title, customer, contact, lead, date, size, lesson, attributes, jobs
		FROM project_versions WHERE`+where+`ORDER BY id`, args...)
	if err != nil {
		return nil, nil, err
	}
	var j history.Job
	err = each(ctx, r.tx, []any{
		number(&version), number(&j.ID), text(&j.Title), text(&j.Type), number(&j.Finished), number(&j.Caveat),
		hours(&j.Estimated), hours(&j.Actual),
	}, func() {
		p := &projects[places[version]]
		p.Jobs = append(p.Jobs, j)
	}, `SELECT version, job_id, title, type, finished, caveat, estimated, actual FROM job_versions`+ofVersions(where),
		args...)
	return projects, places, err
}

// ofVersions selects, in order, the rows that belong to the project versions that meet a condition.
func ofVersions(where string) string {
	return ` WHERE version IN (SELECT id FROM project_versions WHERE` + where + `) ORDER BY version, position`
}

func (r *historyReader) aliases(ctx context.Context) (history.Aliases, error) {
	merges, err := readMerges(ctx, r.tx)
	if err != nil {
		return history.Aliases{}, err
	}
	aliases := history.Aliases{
		Projects: map[history.ProjectID]history.ProjectID{}, Jobs: map[history.JobID]history.JobID{},
	}
	for id := range merges {
		aliases.Projects[id] = merges.Root(id)
	}
	var alias source.Alias
	err = each(ctx, r.tx, []any{number(&alias.Job), number(&alias.Into)},
		func() { aliases.Jobs[alias.Job] = alias.Into },
		`SELECT job_id, into_id FROM job_aliases CROSS JOIN project_versions ON id = version WHERE`+counts, r.revision)
	return aliases, err
}

func (r *historyReader) Counted(ctx context.Context, ids []history.ProjectID) ([]source.Counted, error) {
	where, args := counts+`AND project_id`+among, []any{r.revision, list(ids)}
	projects, places, err := r.projects(ctx, where, args...)
	if err != nil {
		return nil, err
	}
	counted := make([]source.Counted, len(projects))
	for i := range projects {
		counted[i].Project = projects[i]
	}
	var version int64
	var report source.Report
	err = each(ctx, r.tx, []any{
		number(&version), number(&report.Project), number(&report.Source), number(&report.Series), &report.Name,
		&report.Customer, hours(&report.Estimated), hours(&report.Actual), &report.GivesEstimated, &report.GivesActual,
	}, func() {
		c := &counted[places[version]]
		c.Reports = append(c.Reports, report)
	},
		`SELECT version, project_id, source_id, series_id, name, customer, estimated, actual,
			gives_estimated, gives_actual
		FROM project_reports`+ofVersions(where), args...)
	if err != nil {
		return nil, err
	}
	var alias source.Alias
	err = each(ctx, r.tx, []any{number(&version), number(&alias.Job), number(&alias.Into)}, func() {
		c := &counted[places[version]]
		c.Aliases = append(c.Aliases, alias)
	}, `SELECT version, job_id, into_id FROM job_aliases`+ofVersions(where), args...)
	return counted, err
}

// Origin is where one project's hours come from.
type Origin struct {
	Reports []NamedReport
	Pairs   []source.Pair // that were made in this project
	Claims  []source.Claim
	// HoursFrom is the source that the firm chose for its actual hours, if it has chosen.
	HoursFrom *source.ID
}

// NamedReport is a report with its source, and with the merge that made it part of the project, if any.
type NamedReport struct {
	source.Report
	Label string
	Kind  source.Kind
	Cause source.Cause
}

// Origin returns where the hours of a project come from. Members are the projects that count as it, itself among them.
func (s *Store) Origin(ctx context.Context, id history.ProjectID, members []history.ProjectID) (o Origin, _ error) {
	err := s.readHistory(ctx, func(r *historyReader) error {
		var errs [4]error
		o.Reports, errs[0] = collect(ctx, r.tx, func(row scanner) (n NamedReport, err error) {
			err = row.Scan(&n.Project, &n.Source, &n.Name, &n.Customer, hours(&n.Estimated), hours(&n.Actual),
				&n.GivesEstimated, &n.GivesActual, &n.Label, &n.Kind, &n.Cause)
			return n, err
		}, `SELECT r.project_id, r.source_id, r.name, customer, estimated, actual, gives_estimated, gives_actual,
				coalesce(series.name, sources.name), kind, coalesce(cause, '')
			FROM project_reports r JOIN sources ON sources.id = r.source_id
				LEFT JOIN series ON series.id = series_id LEFT JOIN project_merges m ON m.project_id = r.project_id`+
			ofVersions(counts+`AND project_id = ?2`), r.revision, id)
		o.Pairs, errs[1] = readPairs(ctx, r.tx, `WHERE project_id`+among, nil, list(members))
		o.Claims, errs[2] = readClaims(ctx, r.tx, `WHERE project_id`+among+` AND NOT by_id`+among, nil, list(members))
		var chosen source.ID
		errs[3] = each(ctx, r.tx, []any{&chosen}, func() { o.HoursFrom = &chosen },
			`SELECT source_id FROM hours_sources WHERE project_id`+among+`ORDER BY project_id = ?1`, id, list(members))
		return cmp.Or(errs[:]...)
	})
	return o, err
}
