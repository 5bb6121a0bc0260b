-- +goose Up
-- Uploaded tables of whole projects. The file is kept as it came, beside what users corrected
-- in the guess at its columns. AUTOINCREMENT keeps a deleted table's address from being reused.
CREATE TABLE project_tables (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    row_count   INTEGER NOT NULL,
    uploader    TEXT NOT NULL,
    uploaded    INTEGER NOT NULL,
    corrections TEXT NOT NULL,
    file        BLOB NOT NULL
) STRICT;
