-- +goose Up
-- Every mail, from when it is asked for. A link's secret is made when the mail leaves, so no body holds one.
CREATE TABLE mails (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    offer_id   INTEGER REFERENCES offers,
    revision   INTEGER NOT NULL,
    person_id  INTEGER NOT NULL, -- who is invited, or 0
    recipients TEXT NOT NULL,
    reply_to   TEXT NOT NULL,
    subject    TEXT NOT NULL,
    body       TEXT NOT NULL,
    origin     TEXT NOT NULL,
    author     TEXT NOT NULL,
    created    INTEGER NOT NULL,
    state      TEXT NOT NULL DEFAULT 'waiting',
    attempts   INTEGER NOT NULL DEFAULT 0,
    problem    TEXT NOT NULL DEFAULT '',
    changed    INTEGER NOT NULL
) STRICT;
CREATE INDEX mails_by_offer ON mails (offer_id);
CREATE INDEX mails_by_state ON mails (state);
