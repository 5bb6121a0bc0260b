-- +goose Up
-- The digests of the keys under which pages have made changes, so that none is made twice.
CREATE TABLE requests (
    id  INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE
) STRICT;

-- A change that has been undone, or an undo that has been redone. It keeps its previous document, which is also
-- the result of the change before it.
ALTER TABLE offer_changes ADD COLUMN reverted INTEGER NOT NULL DEFAULT 0;
