-- +goose Up
-- The last replay of history.
CREATE TABLE replay (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    ran     INTEGER NOT NULL,
    version INTEGER NOT NULL, -- of the history that was replayed
    report  TEXT NOT NULL
) STRICT;

-- Project IDs outlive an undone import, so ratings do too and have no foreign key.
CREATE TABLE ratings (
    project INTEGER NOT NULL,
    other   INTEGER NOT NULL,
    similar INTEGER NOT NULL CHECK (similar IN (0, 1)),
    rated   INTEGER NOT NULL,
    PRIMARY KEY (project, other)
) STRICT, WITHOUT ROWID;

-- Each attempt to learn the similarity weights. Those in use are among the settings.
CREATE TABLE tunings (
    id     INTEGER PRIMARY KEY,
    ran    INTEGER NOT NULL,
    result TEXT NOT NULL
) STRICT;
