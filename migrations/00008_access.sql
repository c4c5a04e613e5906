-- +goose Up

-- Nobody has shown yet that the address typed at registration is theirs.
ALTER TABLE users ADD COLUMN email_confirmed boolean NOT NULL DEFAULT false;

CREATE TABLE email_codes (
    user_id    uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    code_hash  bytea NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, code_hash)
);

-- What happened to a login. It is apart from the shop's journal, which a restore takes back in time.
CREATE TABLE account_events (
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    at      timestamptz NOT NULL,
    action  text NOT NULL,
    device  text NOT NULL,
    -- The device that was signed out from another.
    target  text NOT NULL,
    PRIMARY KEY (user_id, at)
);
INSERT INTO account_events SELECT user_id, created_at, 'signIn', label, '' FROM sign_ins ON CONFLICT DO NOTHING;

-- A hash of each deleted login's id, so that a restore can tell it from one that this database never had.
CREATE TABLE deleted_accounts (
    id_hash bytea PRIMARY KEY
);

CREATE INDEX failed_attempts_by_subject ON failed_attempts (subject, at);

ALTER TABLE customer_links ADD COLUMN shows_notes boolean NOT NULL DEFAULT false;

-- Servers that share the database learn here whether one of them has made the night's dump.
CREATE TABLE nightly_dumps (
    at   timestamptz PRIMARY KEY,
    -- False for the first row, which only says when the nights began to count.
    made boolean NOT NULL
);
INSERT INTO nightly_dumps (at, made) VALUES (now(), false);
