-- +goose Up
CREATE TABLE reviews (
    offer_id    INTEGER NOT NULL REFERENCES offers,
    reviewer_id INTEGER NOT NULL,
    reviewer    TEXT NOT NULL,
    asked_by    TEXT NOT NULL,
    asked       INTEGER NOT NULL,
    request     TEXT NOT NULL,
    verdict     TEXT NOT NULL DEFAULT '',
    edition     INTEGER NOT NULL DEFAULT 0,
    answered    INTEGER NOT NULL DEFAULT 0,
    answer      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (offer_id, reviewer_id)
) STRICT;

CREATE TABLE comments (
    id        INTEGER PRIMARY KEY,
    offer_id  INTEGER NOT NULL REFERENCES offers,
    job_id    INTEGER NOT NULL,
    job_title TEXT NOT NULL,
    author    TEXT NOT NULL,
    at        INTEGER NOT NULL,
    text      TEXT NOT NULL
) STRICT;
CREATE INDEX comments_by_offer ON comments (offer_id);
