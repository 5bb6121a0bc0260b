-- +goose Up
-- The document is the offer. The other columns repeat what lists show of it.
CREATE TABLE offers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    version  INTEGER NOT NULL,
    status   TEXT NOT NULL,
    deleted  INTEGER NOT NULL DEFAULT 0,
    title    TEXT NOT NULL,
    customer TEXT NOT NULL,
    lead     TEXT NOT NULL,
    jobs     INTEGER NOT NULL,
    hours    REAL NOT NULL,
    changed  INTEGER NOT NULL,
    document TEXT NOT NULL
) STRICT;
CREATE INDEX offers_by_status ON offers (deleted, status, changed);

CREATE TABLE offer_changes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    offer_id INTEGER NOT NULL REFERENCES offers,
    author   TEXT NOT NULL,
    at       INTEGER NOT NULL,
    summary  TEXT NOT NULL,
    run      TEXT NOT NULL,
    previous TEXT -- the document before the change, while it can be undone
) STRICT;
CREATE INDEX offer_changes_by_offer ON offer_changes (offer_id, id);
CREATE INDEX offer_changes_undoable ON offer_changes (offer_id, id) WHERE previous IS NOT NULL;
