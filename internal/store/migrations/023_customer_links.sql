-- +goose Up
-- A link on which a customer reads and answers one revision. Its secret is stored nowhere.
CREATE TABLE customer_links (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    offer_id  INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    digest    BLOB NOT NULL UNIQUE,
    recipient TEXT NOT NULL, -- empty unless it was mailed
    origin    TEXT NOT NULL, -- where it leads, such as https://offers.example.com
    author    TEXT NOT NULL,
    created   INTEGER NOT NULL,
    revoked   INTEGER NOT NULL DEFAULT 0,
    FOREIGN KEY (offer_id, revision) REFERENCES revisions (offer_id, number)
) STRICT;
CREATE INDEX customer_links_by_offer ON customer_links (offer_id, revision);

-- What a customer answered on a link. A row is never changed, even if the lead takes the answer back.
CREATE TABLE customer_replies (
    id        INTEGER PRIMARY KEY,
    offer_id  INTEGER NOT NULL REFERENCES offers,
    revision  INTEGER NOT NULL,
    link_id   INTEGER NOT NULL REFERENCES customer_links,
    accepted  INTEGER NOT NULL,
    name      TEXT NOT NULL,
    remark    TEXT NOT NULL,
    variant   TEXT NOT NULL,
    options   TEXT NOT NULL, -- their titles, one a line
    currency  TEXT NOT NULL,
    net       TEXT NOT NULL,
    total     TEXT NOT NULL,
    at        INTEGER NOT NULL
) STRICT;
CREATE INDEX customer_replies_by_offer ON customer_replies (offer_id);

-- Who has taken note of a reply.
CREATE TABLE seen_replies (
    reply_id  INTEGER NOT NULL REFERENCES customer_replies,
    person_id INTEGER NOT NULL, -- the demo's guest is not among the people
    PRIMARY KEY (reply_id, person_id)
) STRICT, WITHOUT ROWID;
