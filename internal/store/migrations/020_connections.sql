-- +goose Up
CREATE TABLE connections (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    version   INTEGER NOT NULL, -- rises with each edit, which ends a pass that is under way
    name      TEXT NOT NULL UNIQUE,
    tool      TEXT NOT NULL,
    address   TEXT NOT NULL,
    email     TEXT NOT NULL,
    account   TEXT NOT NULL,
    token     TEXT NOT NULL,
    grouped   INTEGER NOT NULL, -- the tracker's parent projects or categories are customers
    source_id INTEGER REFERENCES sources,
    import_id INTEGER REFERENCES imports ON DELETE SET NULL, -- NULL while no first load counts
    status    TEXT NOT NULL -- JSON
) STRICT;

-- What the tracker had at the last pass that counted, under its own IDs: a row for each
-- of its projects, and one with an empty name for the rest.
CREATE TABLE connection_copies (
    connection_id INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
    project       TEXT NOT NULL,
    records       TEXT NOT NULL, -- JSON
    UNIQUE (connection_id, project)
) STRICT;

-- The pages of a pass that does not count yet, in the order in which they were read.
CREATE TABLE connection_pages (
    id            INTEGER PRIMARY KEY,
    connection_id INTEGER NOT NULL REFERENCES connections ON DELETE CASCADE,
    records       TEXT NOT NULL -- JSON
) STRICT;
