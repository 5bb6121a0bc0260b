-- +goose Up
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Rises with every change to what is learned from, so that any process can tell when to learn again.
CREATE TABLE history_version (version INTEGER NOT NULL) STRICT;
INSERT INTO history_version VALUES (0);
