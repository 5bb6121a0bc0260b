-- +goose Up
-- A subject is what is being planned: 'table/ID' or 'offer/ID'.
CREATE TABLE plan_queries (
    subject TEXT PRIMARY KEY,
    query   TEXT NOT NULL
) STRICT;

-- What the lead has said can change in an offer, where that is not the default.
CREATE TABLE plan_levers (
    subject    TEXT NOT NULL,
    name       TEXT NOT NULL,
    can_change INTEGER NOT NULL,
    PRIMARY KEY (subject, name)
) STRICT;

CREATE TABLE plan_decisions (
    subject   TEXT NOT NULL,
    attribute TEXT NOT NULL,
    value     TEXT NOT NULL,
    verdict   TEXT NOT NULL CHECK (verdict IN ('accepted', 'modified', 'ignored')),
    instead   TEXT NOT NULL,
    PRIMARY KEY (subject, attribute, value)
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER plans_go_with_their_table AFTER DELETE ON project_tables BEGIN
    DELETE FROM plan_queries WHERE subject = 'table/' || old.id;
    DELETE FROM plan_decisions WHERE subject = 'table/' || old.id;
END;
-- +goose StatementEnd
