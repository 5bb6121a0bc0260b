-- +goose Up
-- Each save gives an offer the next serial, so that a server reads only what has changed since it last looked.
ALTER TABLE offers ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
CREATE INDEX offers_by_serial ON offers (serial);

-- Of the standing revision, like the amount.
ALTER TABLE offers ADD COLUMN reference TEXT;
ALTER TABLE offers ADD COLUMN valid_until TEXT; -- 2006-01-02
UPDATE offers SET (reference, valid_until) = (
    SELECT r.document ->> 'reference', r.document ->> 'valid_until' FROM revisions r
    WHERE r.offer_id = offers.id AND coalesce(offers.document ->> '$.answer.revision', 0) IN (0, r.number)
    ORDER BY r.number DESC LIMIT 1
) WHERE sent IS NOT NULL;

CREATE INDEX customer_replies_by_time ON customer_replies (at);
