-- +goose Up
-- The firm's rules for its history, as one document. They name projects and jobs by IDs that
-- outlast an import, so they refer to no other table.
CREATE TABLE care (
    changes INTEGER NOT NULL,
    rules   TEXT NOT NULL
) STRICT;
INSERT INTO care VALUES (0, '{}');
