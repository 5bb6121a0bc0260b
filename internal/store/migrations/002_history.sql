-- +goose Up
-- A bundle is a large encoded value. It is written part by part, in short transactions, and
-- counts only once a row below refers to it. So an import is whole or absent, and blocks nobody.
CREATE TABLE bundles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL -- of imported_history, when the bundle was begun
) STRICT;

CREATE TABLE bundle_parts (
    id        INTEGER PRIMARY KEY,
    bundle_id INTEGER NOT NULL REFERENCES bundles,
    content   BLOB NOT NULL
) STRICT;
CREATE INDEX bundle_parts_by_bundle ON bundle_parts (bundle_id);

-- The bundle holds the rows that were read from the import's files.
CREATE TABLE imports (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    bundle_id INTEGER NOT NULL REFERENCES bundles,
    name      TEXT NOT NULL,
    person    TEXT NOT NULL,
    made      INTEGER NOT NULL,
    projects  INTEGER NOT NULL,
    jobs      INTEGER NOT NULL,
    estimated REAL NOT NULL,
    actual    REAL NOT NULL
) STRICT;

-- One row. The bundle holds the projects that all imports add up to.
CREATE TABLE imported_history (
    revision  INTEGER NOT NULL,
    bundle_id INTEGER REFERENCES bundles
) STRICT;
INSERT INTO imported_history VALUES (0, NULL);

-- A user's decisions about files with a certain header, as JSON.
CREATE TABLE import_mappings (
    signature TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    options   TEXT NOT NULL
) STRICT;
