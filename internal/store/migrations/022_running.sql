-- +goose Up
-- A tracker's project that is all one offer's work stays one project, however many tickets it has.
CREATE TABLE whole_projects (
    position   INTEGER PRIMARY KEY,
    project_id INTEGER NOT NULL,
    offer_id   INTEGER NOT NULL
) STRICT;
