-- +goose Up
-- What is written with a request or an answer is a comment within that review, so that a later one replaces nothing.
ALTER TABLE comments ADD COLUMN reviewer_id INTEGER NOT NULL DEFAULT 0;
INSERT INTO comments (offer_id, job_id, job_title, author, at, text, reviewer_id)
SELECT offer_id, 0, '', asked_by, asked, request, reviewer_id FROM reviews WHERE request != '';
INSERT INTO comments (offer_id, job_id, job_title, author, at, text, reviewer_id)
SELECT offer_id, 0, '', reviewer, answered, answer, reviewer_id FROM reviews WHERE answer != '';
ALTER TABLE reviews DROP COLUMN request;
ALTER TABLE reviews DROP COLUMN answer;

-- The amount and the text that the verdict was given on, as JSON.
ALTER TABLE reviews ADD COLUMN digest TEXT NOT NULL DEFAULT 'null';
