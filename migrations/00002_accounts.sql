-- +goose Up

-- A user is only a login; the owner's name and profile are rows of the shop's book.
-- shop_id has no foreign key, so that the shop tables can be distributed while this one is not.
CREATE TABLE users (
    id            uuid PRIMARY KEY,
    email         text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    recovery_hash bytea,
    shop_id       uuid NOT NULL,
    created_at    timestamptz NOT NULL
);

-- A token names one of these rows, and stops working when the row goes.
CREATE TABLE sign_ins (
    user_id      uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    id           uuid NOT NULL,
    label        text NOT NULL,
    created_at   timestamptz NOT NULL,
    last_seen_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, id)
);

CREATE TABLE signing_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    secret   bytea NOT NULL
);

-- subject is a hash, because people type their password into the email field.
CREATE TABLE failed_attempts (
    address text NOT NULL,
    subject bytea NOT NULL,
    at      timestamptz NOT NULL
);
CREATE INDEX failed_attempts_by_address ON failed_attempts (address, at);
