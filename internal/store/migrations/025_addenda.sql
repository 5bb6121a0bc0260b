-- +goose Up
-- An addendum is an offer that amends another.
ALTER TABLE offers ADD COLUMN amends INTEGER REFERENCES offers (id);
CREATE INDEX offers_by_amends ON offers (amends) WHERE amends IS NOT NULL;
