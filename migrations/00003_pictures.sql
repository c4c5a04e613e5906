-- +goose Up

-- A shop has one picture. Its name is random, so that the public path cannot be guessed.
CREATE TABLE pictures (
    shop_id uuid PRIMARY KEY REFERENCES shops ON DELETE CASCADE,
    name    text NOT NULL,
    jpeg    bytea NOT NULL
);
