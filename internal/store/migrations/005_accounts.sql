-- +goose Up
CREATE TABLE people (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    email       TEXT NOT NULL, -- empty for a lead who has left and never had an account
    role        INTEGER NOT NULL,
    active      INTEGER NOT NULL,
    password    TEXT NOT NULL DEFAULT '' -- an Argon2id hash; empty until a link has been followed
) STRICT;
CREATE UNIQUE INDEX people_by_email ON people (email) WHERE email != '';

-- Sign-ins, API tokens and links. Only a digest of each secret is kept.
CREATE TABLE credentials (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    kind      TEXT NOT NULL,
    digest    BLOB NOT NULL UNIQUE,
    label     TEXT NOT NULL,
    role      INTEGER NOT NULL,
    created   INTEGER NOT NULL,
    expires   INTEGER NOT NULL
) STRICT;
CREATE INDEX credentials_by_person ON credentials (person_id);
