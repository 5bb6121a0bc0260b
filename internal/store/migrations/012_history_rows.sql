-- +goose Up
-- Package upgrade turns format 1's blobs into these rows, and then drops them.
ALTER TABLE imports RENAME TO format1_imports;
ALTER TABLE imported_history ADD COLUMN version INTEGER;
UPDATE imported_history SET version = (SELECT version FROM history_version);

-- One row. A change to the history takes the next revision, stages its rows under it in short
-- transactions, and counts from the last one, which raises the revision here. So a row counts if
-- since <= revision AND (until IS NULL OR until > revision). The other columns hold the last IDs given.
CREATE TABLE history_state (
    revision     INTEGER NOT NULL,
    untidy       INTEGER NOT NULL, -- 2 while a change has staged rows; 1 until the rows that it ended are deleted
    last_source  INTEGER NOT NULL,
    last_series  INTEGER NOT NULL,
    last_import  INTEGER NOT NULL,
    last_file    INTEGER NOT NULL,
    last_row     INTEGER NOT NULL,
    last_project INTEGER NOT NULL,
    last_job     INTEGER NOT NULL
) STRICT;
INSERT INTO history_state VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0);

CREATE TABLE customers (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    merged_into INTEGER REFERENCES customers,
    address     TEXT NOT NULL DEFAULT '',
    language    TEXT NOT NULL DEFAULT '',
    addressed   INTEGER NOT NULL DEFAULT 0 -- rises with each change of an address; merged customers use the newest
) STRICT;
CREATE INDEX customers_merged ON customers (merged_into) WHERE merged_into IS NOT NULL;

CREATE TABLE customer_rates (
    position    INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers,
    job_type    TEXT NOT NULL,
    price       TEXT NOT NULL -- an exact decimal
) STRICT;

ALTER TABLE offers ADD COLUMN customer_id INTEGER REFERENCES customers;
CREATE INDEX offers_by_customer ON offers (customer_id);
DROP INDEX revisions_by_customer;
ALTER TABLE revisions DROP COLUMN customer;

-- What was read. Days count from 1 January of year 1, and 0 is unknown. Unknown hours are NULL.

CREATE TABLE sources (
    id               INTEGER PRIMARY KEY,
    kind             TEXT NOT NULL,
    tool             TEXT NOT NULL,
    name             TEXT NOT NULL,
    keyed            INTEGER NOT NULL,
    rollup_estimated INTEGER NOT NULL,
    rollup_actual    INTEGER NOT NULL,
    rollup_if_equal  INTEGER NOT NULL,
    overlap          TEXT NOT NULL
) STRICT;

CREATE TABLE series (
    id        INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources,
    name      TEXT NOT NULL
) STRICT;

CREATE TABLE imports (
    id        INTEGER PRIMARY KEY,
    name      TEXT NOT NULL,
    person    TEXT NOT NULL,
    made      INTEGER NOT NULL,
    projects  INTEGER NOT NULL,
    jobs      INTEGER NOT NULL,
    estimated REAL NOT NULL,
    actual    REAL NOT NULL
) STRICT;

CREATE TABLE import_files (
    id             INTEGER PRIMARY KEY,
    import_id      INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    source_id      INTEGER NOT NULL REFERENCES sources,
    digest         TEXT NOT NULL,
    reading        TEXT NOT NULL,
    series         TEXT NOT NULL, -- a JSON array of IDs
    people         TEXT NOT NULL, -- a JSON array of folded names
    first_day      INTEGER NOT NULL,
    last_day       INTEGER NOT NULL,
    first_finished INTEGER NOT NULL,
    last_finished  INTEGER NOT NULL,
    newest_entry   INTEGER NOT NULL,
    row_ids        BLOB NOT NULL -- the rows that it holds, as a portable 64-bit Roaring bitmap
) STRICT;

-- Each source's project has an ID of its own, as has each share of one, such as an epic.
CREATE TABLE source_projects (
    id        INTEGER PRIMARY KEY,
    since     INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    whole_id  INTEGER,
    label     TEXT NOT NULL
) STRICT;
CREATE INDEX source_projects_by_whole ON source_projects (whole_id) WHERE whole_id IS NOT NULL;

-- What a source calls a project, and says of it. The three kinds of row share one sequence of IDs.
CREATE TABLE project_rows (
    id            INTEGER PRIMARY KEY,
    since         INTEGER NOT NULL,
    until         INTEGER,
    project_id    INTEGER NOT NULL REFERENCES source_projects,
    source_id     INTEGER NOT NULL,
    begun         INTEGER NOT NULL,
    project_level TEXT NOT NULL,
    job_level     TEXT NOT NULL,
    code          TEXT NOT NULL,
    name          TEXT NOT NULL,
    customer      TEXT NOT NULL,
    contact       TEXT NOT NULL,
    lead          TEXT NOT NULL,
    lesson        TEXT NOT NULL,
    size          REAL,
    attributes    TEXT, -- a JSON array of names and values
    folded_code   TEXT NOT NULL,
    folded_name   TEXT NOT NULL,
    customer_key  TEXT NOT NULL
) STRICT;
CREATE INDEX project_rows_by_project ON project_rows (project_id);
CREATE INDEX project_rows_ended ON project_rows (until) WHERE until IS NOT NULL;

CREATE TABLE job_rows (
    id         INTEGER PRIMARY KEY,
    since      INTEGER NOT NULL,
    until      INTEGER,
    project_id INTEGER NOT NULL REFERENCES source_projects,
    job_id     INTEGER NOT NULL,
    series_id  INTEGER NOT NULL,
    file_id    INTEGER NOT NULL,
    imported   INTEGER NOT NULL,
    booked     INTEGER NOT NULL,
    title      TEXT NOT NULL,
    type       TEXT NOT NULL,
    person     TEXT NOT NULL,
    date       INTEGER NOT NULL,
    finished   INTEGER NOT NULL,
    state      INTEGER NOT NULL, -- 0 unstated, 1 open, 2 done
    estimated  REAL,
    actual     REAL
) STRICT;
CREATE INDEX job_rows_by_project ON job_rows (project_id);
CREATE INDEX job_rows_ended ON job_rows (until) WHERE until IS NOT NULL;

CREATE TABLE ticket_rows (
    row_id       INTEGER PRIMARY KEY REFERENCES job_rows ON DELETE CASCADE,
    ticket       TEXT NOT NULL,
    number       TEXT NOT NULL,
    parent       TEXT NOT NULL,
    parent_title TEXT NOT NULL,
    epic         TEXT NOT NULL,
    version      TEXT NOT NULL,
    component    TEXT NOT NULL,
    updated      INTEGER NOT NULL,
    unnumbered   INTEGER NOT NULL
) STRICT;

CREATE TABLE entry_rows (
    id         INTEGER PRIMARY KEY,
    since      INTEGER NOT NULL,
    until      INTEGER,
    project_id INTEGER NOT NULL REFERENCES source_projects,
    job_id     INTEGER NOT NULL,
    series_id  INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    start      TEXT NOT NULL,
    person     TEXT NOT NULL,
    activity   TEXT NOT NULL,
    tool_id    TEXT NOT NULL,
    hours      REAL
) STRICT;
CREATE INDEX entry_rows_by_project ON entry_rows (project_id, day);
CREATE INDEX entry_rows_by_tool_id ON entry_rows (tool_id) WHERE tool_id != '';
CREATE INDEX entry_rows_ended ON entry_rows (until) WHERE until IS NOT NULL;

-- A row that an import has replaced is kept for as long as that import can be undone.
CREATE TABLE replacements (
    row_id    INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    since     INTEGER NOT NULL,
    successor INTEGER NOT NULL,
    UNIQUE (row_id, import_id)
) STRICT;

CREATE TABLE job_keys (
    project_id INTEGER NOT NULL,
    name       TEXT NOT NULL,
    since      INTEGER NOT NULL,
    job_id     INTEGER NOT NULL,
    UNIQUE (project_id, name)
) STRICT;

CREATE TABLE ticket_keys (
    tool       TEXT NOT NULL,
    ticket     TEXT NOT NULL,
    project_id INTEGER NOT NULL, -- has the ticket, one of its sub-tasks, or hours on it
    since      INTEGER NOT NULL,
    UNIQUE (tool, ticket, project_id)
) STRICT;

-- What was decided.

CREATE TABLE project_merges (
    project_id INTEGER PRIMARY KEY,
    into_id    INTEGER NOT NULL,
    cause      TEXT NOT NULL
) STRICT;

CREATE TABLE job_pairs (
    position   INTEGER PRIMARY KEY,
    project_id INTEGER NOT NULL,
    job_id     INTEGER NOT NULL,
    into_id    INTEGER NOT NULL, -- 0 for work that was not offered
    title      TEXT NOT NULL,
    into_title TEXT NOT NULL
) STRICT;

CREATE TABLE hours_sources (
    project_id INTEGER PRIMARY KEY,
    source_id  INTEGER NOT NULL -- 0 if the project's sources add up
) STRICT;

CREATE TABLE finishes (
    position   INTEGER PRIMARY KEY,
    import_id  INTEGER NOT NULL,
    project_id INTEGER NOT NULL,
    day        INTEGER NOT NULL
) STRICT;

CREATE TABLE claims (
    position   INTEGER PRIMARY KEY,
    by_id      INTEGER NOT NULL, -- the project that an offer was closed as
    into_id    INTEGER NOT NULL, -- and its job
    project_id INTEGER NOT NULL,
    job_id     INTEGER NOT NULL,
    hours      REAL NOT NULL
) STRICT;

-- Their figures are as format 1 counted them, which differs from what their rows add up to.
CREATE TABLE outdated_projects (project_id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE history_events (
    id         INTEGER PRIMARY KEY,
    at         INTEGER NOT NULL,
    person     TEXT NOT NULL,
    action     TEXT NOT NULL,
    import_id  INTEGER,
    project_id INTEGER,
    subject    TEXT NOT NULL,
    object     TEXT NOT NULL,
    estimated  REAL NOT NULL, -- by how much the history's hours changed
    actual     REAL NOT NULL
) STRICT;

-- What it adds up to. A project that changes is written anew with its jobs.

CREATE TABLE project_versions (
    id          INTEGER PRIMARY KEY,
    since       INTEGER NOT NULL,
    until       INTEGER,
    project_id  INTEGER NOT NULL,
    key         TEXT NOT NULL,
    title       TEXT NOT NULL,
    customer    TEXT NOT NULL, -- as its source spells them
    contact     TEXT NOT NULL,
    lead        TEXT NOT NULL,
    date        INTEGER NOT NULL,
    size        REAL,
    lesson      TEXT NOT NULL,
    attributes  TEXT,
    jobs        INTEGER NOT NULL,
    estimated   REAL,
    actual      REAL,
    customer_id INTEGER REFERENCES customers
) STRICT;
CREATE INDEX project_versions_by_project ON project_versions (project_id);
CREATE INDEX project_versions_by_key ON project_versions (key);
CREATE INDEX project_versions_ended ON project_versions (until) WHERE until IS NOT NULL;

CREATE TABLE job_versions (
    version   INTEGER NOT NULL REFERENCES project_versions ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    job_id    INTEGER NOT NULL,
    title     TEXT NOT NULL,
    type      TEXT NOT NULL,
    finished  INTEGER NOT NULL,
    caveat    INTEGER NOT NULL, -- 1 unpaired, 2 what a closed offer left
    estimated REAL,
    actual    REAL,
    PRIMARY KEY (version, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE project_reports (
    version         INTEGER NOT NULL REFERENCES project_versions ON DELETE CASCADE,
    position        INTEGER NOT NULL,
    project_id      INTEGER NOT NULL,
    source_id       INTEGER NOT NULL,
    series_id       INTEGER NOT NULL,
    name            TEXT NOT NULL,
    customer        TEXT NOT NULL,
    estimated       REAL,
    actual          REAL,
    gives_estimated INTEGER NOT NULL,
    gives_actual    INTEGER NOT NULL,
    PRIMARY KEY (version, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE job_aliases (
    version  INTEGER NOT NULL REFERENCES project_versions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    job_id   INTEGER NOT NULL,
    into_id  INTEGER NOT NULL,
    PRIMARY KEY (version, position)
) STRICT, WITHOUT ROWID;

-- The history as it stands, for anyone who queries the database. Day 0 is Julian day 1721425.5.

CREATE VIEW projects AS
SELECT project_id AS id, key, title, customer_id, customer, contact, lead,
    date(nullif(date, 0) + 1721425.5) AS date, size, lesson, attributes, estimated, actual, v.id AS version
FROM project_versions v, history_state
WHERE since <= revision AND (until IS NULL OR until > revision);

CREATE VIEW jobs AS
SELECT job_id AS id, projects.id AS project_id, j.title, type, date(nullif(finished, 0) + 1721425.5) AS finished,
    j.estimated, j.actual, caveat = 1 AS unpaired
FROM job_versions j JOIN projects USING (version);

CREATE VIEW time_entries AS
SELECT e.id, series.source_id, project_id, job_id, date(nullif(day, 0) + 1721425.5) AS day, start, person, activity, hours
FROM entry_rows e JOIN series ON series.id = series_id, history_state
WHERE since <= revision AND (until IS NULL OR until > revision);
