-- +goose Up
-- Offers no longer have a Savings tab. What was decided there never edited an offer, so it becomes part of the log.
-- Neither its author nor its time was kept. It takes the time of the offer's last change, and so stays in order.
INSERT INTO offer_changes (offer_id, author, at, summary, run, action)
SELECT o.id, '', o.changed,
    'On the former Savings tab, marked “' || l.name || '” as something that '
        || CASE WHEN l.can_change THEN 'can' ELSE 'cannot' END || ' change',
    '', 'savings'
FROM plan_levers l JOIN offers o ON l.subject = 'offer/' || o.id
ORDER BY l.rowid;

INSERT INTO offer_changes (offer_id, author, at, summary, run, action)
SELECT o.id, '', o.changed,
    'On the former Savings tab, ' || d.verdict || ' the proposal to '
        || CASE d.value
            WHEN 'without' THEN 'leave out “' || d.attribute || '”'
            WHEN 'with' THEN 'include “' || d.attribute || '”'
            ELSE 'set “' || d.attribute || '” to “' || d.value || '”'
        END
        || CASE
            WHEN d.verdict != 'modified' THEN ''
            WHEN d.instead = 'without' THEN ', and chose to leave it out'
            WHEN d.instead = 'with' THEN ', and chose to include it'
            ELSE ', and chose “' || d.instead || '”'
        END,
    '', 'savings'
FROM plan_decisions d JOIN offers o ON d.subject = 'offer/' || o.id
ORDER BY d.rowid;

DELETE FROM plan_decisions WHERE subject LIKE 'offer/%';
DROP TABLE plan_levers;
