-- +goose Up

-- Where and when a server last ran on this database, so that an older copy which is put in its place gives itself away.
CREATE TABLE access_home (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    -- '' until a server has run, and after bahi restore, which settles access by itself.
    place     text NOT NULL DEFAULT '',
    served_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO access_home DEFAULT VALUES;

-- The key seals the account's notes of what was revoked. The stamp changes with each note, which tells its devices.
ALTER TABLE users
    ADD COLUMN revocation_key uuid NOT NULL DEFAULT gen_random_uuid(),
    ADD COLUMN revocation_stamp text NOT NULL DEFAULT '';

CREATE TABLE revocations (
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    at      timestamptz NOT NULL,
    note    text NOT NULL,
    -- True once a server has copied it to the file beside its dumps.
    filed   boolean NOT NULL DEFAULT false,
    PRIMARY KEY (user_id, at)
);
CREATE INDEX revocations_to_file ON revocations (at) WHERE NOT filed;
