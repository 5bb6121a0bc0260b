-- +goose Up
-- The project on the page "Plan without history". Its decisions are in plan_decisions, under the subject 'cocomo'.
CREATE TABLE cocomo_plan (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    query    TEXT NOT NULL,
    table_id TEXT NOT NULL, -- the table that it is calibrated to, or ''. It outlasts that table, so the page can say so.
    engine   TEXT NOT NULL
) STRICT;
