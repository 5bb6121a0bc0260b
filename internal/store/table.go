package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"precedent/internal/fault"
)

// ErrNoTable says that a table was never uploaded, or has been deleted.
var ErrNoTable = fault.New(fault.NotFound, "There is no such table.")

// Table is an uploaded table of whole projects, without its file.
type Table struct {
	ID          int64
	Name        string
	Rows        int
	Uploader    string
	Uploaded    time.Time
	Corrections json.RawMessage
}

const tableColumns = `id, name, row_count, uploader, uploaded, corrections`

func scanTable(row scanner) (Table, error) {
	var t Table
	var uploaded int64
	if err := row.Scan(&t.ID, &t.Name, &t.Rows, &t.Uploader, &uploaded, (*[]byte)(&t.Corrections)); err != nil {
		return t, orNoTable(err)
	}
	t.Uploaded = time.Unix(uploaded, 0)
	return t, nil
}

func orNoTable(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoTable
	}
	return err
}

// Tables lists the uploaded tables, the newest first.
func (s *Store) Tables(ctx context.Context) ([]Table, error) {
	return collect(ctx, s.readers, scanTable, `SELECT `+tableColumns+` FROM project_tables ORDER BY id DESC`)
}

// Table returns one uploaded table.
func (s *Store) Table(ctx context.Context, id int64) (Table, error) {
	return scanTable(s.readers.QueryRowContext(ctx, `SELECT `+tableColumns+` FROM project_tables WHERE id = ?`, id))
}

// TableFile returns the file that a table was uploaded as.
func (s *Store) TableFile(ctx context.Context, id int64) (file []byte, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT file FROM project_tables WHERE id = ?`, id).Scan(&file)
	return file, orNoTable(err)
}

// AddTable stores a table with its file, and returns its ID.
func (s *Store) AddTable(ctx context.Context, t Table, file []byte) (id int64, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `
			INSERT INTO project_tables (name, row_count, uploader, uploaded, corrections, file)
			VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
			t.Name, t.Rows, t.Uploader, t.Uploaded.Unix(), string(t.Corrections), file).Scan(&id)
	})
	return id, err
}

// CorrectTable replaces a table's corrections.
func (s *Store) CorrectTable(ctx context.Context, id int64, corrections json.RawMessage) error {
	return s.exec(ctx, `UPDATE project_tables SET corrections = ? WHERE id = ?`, string(corrections), id)
}

// DeleteTable removes a table and its file.
func (s *Store) DeleteTable(ctx context.Context, id int64) error {
	return s.exec(ctx, `DELETE FROM project_tables WHERE id = ?`, id)
}
