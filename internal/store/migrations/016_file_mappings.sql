-- +goose Up
-- The user's decisions about the whole file, as JSON by the position of each sheet. Older imports have null.
ALTER TABLE import_files ADD COLUMN mappings TEXT NOT NULL DEFAULT 'null';
