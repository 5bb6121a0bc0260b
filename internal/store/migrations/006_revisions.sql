-- +goose Up
-- An offer as it was sent. The files are kept, so that nothing can alter them later.
CREATE TABLE revisions (
    id       INTEGER PRIMARY KEY,
    offer_id INTEGER NOT NULL REFERENCES offers,
    number   INTEGER NOT NULL,
    customer TEXT NOT NULL, -- folded
    document TEXT NOT NULL,
    pdf      BLOB NOT NULL,
    xlsx     BLOB NOT NULL,
    UNIQUE (offer_id, number)
) STRICT;
CREATE INDEX revisions_by_customer ON revisions (customer, id);
