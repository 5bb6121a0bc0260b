package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"precedent/internal/history"
	"precedent/internal/importer"
)

// projectsPerValue is how many projects are encoded, and so held twice in memory, at a time.
const projectsPerValue = 1000

// Import is one import, as it is listed.
type Import struct {
	ID     int64
	Name   string
	Person string
	Made   time.Time
	importer.Totals
}

// Ledger is what was read by every import that has not been undone, oldest first.
type Ledger struct {
	Revision int64
	Batches  []importer.Batch
	Imports  []int64 // the ID of each batch's import
}

// Imports lists the imports, newest first.
func (s *Store) Imports(ctx context.Context) ([]Import, error) {
	return collect(ctx, s.readers, func(row scanner) (listed Import, err error) {
		var made int64
		err = row.Scan(&listed.ID, &listed.Name, &listed.Person, &made, &listed.Projects, &listed.Jobs, &listed.Estimated, &listed.Actual)
		listed.Made = time.Unix(made, 0)
		return listed, err
	}, `SELECT id, name, person, made, projects, jobs, estimated, actual FROM imports ORDER BY id DESC`)
}

// Ledger returns the rows of all imports, as of one moment.
func (s *Store) Ledger(ctx context.Context) (*Ledger, error) {
	tx, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it only read
	var ledger Ledger
	if err := tx.QueryRowContext(ctx, `SELECT revision FROM imported_history`).Scan(&ledger.Revision); err != nil {
		return nil, err
	}
	ids, err := collect(ctx, tx, scanID, `SELECT id FROM imports ORDER BY id`)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		err := readBundle(ctx, tx, func(batch importer.Batch) {
			ledger.Batches, ledger.Imports = append(ledger.Batches, batch), append(ledger.Imports, id)
		}, `SELECT bundle_id FROM imports WHERE id = ?`, id)
		if err != nil {
			return nil, err
		}
	}
	return &ledger, nil
}

// ImportedProjects returns the projects that the imports add up to. Equal texts share their memory.
func (s *Store) ImportedProjects(ctx context.Context) ([]history.Project, error) {
	var groups [][]history.Project
	texts := map[string]string{}
	share := func(fields ...*string) {
		for _, text := range fields {
			if known, ok := texts[*text]; ok {
				*text = known
			} else {
				texts[*text] = *text
			}
		}
	}
	err := readBundle(ctx, s.readers, func(projects []history.Project) {
		for i := range projects {
			p := &projects[i]
			share(&p.Title, &p.Customer, &p.Contact, &p.Lead)
			for j := range p.Attributes {
				share(&p.Attributes[j].Name, &p.Attributes[j].Value)
			}
			for j := range p.Jobs {
				share(&p.Jobs[j].Title, &p.Jobs[j].Type)
			}
		}
		groups = append(groups, projects)
	}, `SELECT bundle_id FROM imported_history`)
	return slices.Concat(groups...), err
}

// AddImport stores an import's batches and the projects that the ledger adds up to with them, all or nothing.
// It returns ErrOvertaken if the ledger is no longer at the revision.
func (s *Store) AddImport(ctx context.Context, revision int64, listed Import, batches []importer.Batch, projects []history.Project) (id int64, err error) {
	rows, err := writeBundle(ctx, s, revision, slices.Values(batches))
	if err != nil {
		return 0, err
	}
	err = s.replaceProjects(ctx, revision, projects, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `INSERT INTO imports (bundle_id, name, person, made, projects, jobs, estimated, actual)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			rows, listed.Name, listed.Person, listed.Made.Unix(), listed.Projects, listed.Jobs, listed.Estimated, listed.Actual).Scan(&id)
	})
	return id, err
}

// RemoveImport is the reverse of AddImport. The projects are what the ledger adds up to without the import.
func (s *Store) RemoveImport(ctx context.Context, revision, id int64, projects []history.Project) error {
	return s.replaceProjects(ctx, revision, projects, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM imports WHERE id = ?`, id)
		return err
	})
}

func (s *Store) replaceProjects(ctx context.Context, revision int64, projects []history.Project, alongside func(*sql.Tx) error) error {
	bundle, err := writeBundle(ctx, s, revision, slices.Chunk(projects, projectsPerValue))
	if err != nil {
		return err
	}
	err = s.writeAt(ctx, revision, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE imported_history SET revision = revision + 1, bundle_id = ?`, bundle); err != nil {
			return err
		}
		if err := alongside(tx); err != nil {
			return err
		}
		return bumpHistory(ctx, tx)
	})
	if err == nil {
		_ = s.sweepBundles(ctx) // the change is stored, and the next one sweeps what this leaves
	}
	return err
}

func scanID(row scanner) (id int64, err error) {
	err = row.Scan(&id)
	return id, err
}
