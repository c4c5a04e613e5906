-- +goose Up

-- A customer has at most one link. The secret is kept as it is, so that the owner can share the link again.
CREATE TABLE customer_links (
    shop_id uuid NOT NULL REFERENCES shops ON DELETE CASCADE,
    customer_id uuid NOT NULL,
    secret bytea NOT NULL,
    PRIMARY KEY (shop_id, customer_id),
    UNIQUE (shop_id, secret)
);

-- One row for each attempt at an alert. The id derives from what the alert is about, so none is planned twice.
CREATE TABLE alerts (
    shop_id uuid NOT NULL REFERENCES shops ON DELETE CASCADE,
    id uuid NOT NULL,
    attempt integer NOT NULL,
    customer_id uuid NOT NULL,
    channel text NOT NULL,
    -- An alert is about new entries, or about a reminder date.
    entry_ids uuid[] NOT NULL,
    reminder_date date,
    due_at timestamptz NOT NULL,
    -- When the outcome last changed.
    at timestamptz NOT NULL,
    outcome text NOT NULL DEFAULT 'waiting',
    reason text NOT NULL DEFAULT '',
    recipient text NOT NULL DEFAULT '',
    message text NOT NULL DEFAULT '',
    sms_parts integer NOT NULL DEFAULT 0,
    PRIMARY KEY (shop_id, id, attempt)
);
CREATE INDEX alerts_of_customer ON alerts (shop_id, customer_id, at);
CREATE INDEX alerts_by_time ON alerts (shop_id, at);

-- Which database these tables were last seen in. Another one means that they were restored from a dump.
CREATE TABLE alerts_home (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    identity text NOT NULL,
    restored_at timestamptz
);

CREATE TABLE password_resets (
    token_hash bytea PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    created_at timestamptz NOT NULL
);
CREATE INDEX password_resets_of_user ON password_resets (user_id);
