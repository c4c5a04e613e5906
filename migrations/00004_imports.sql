-- +goose Up

-- An import holds the shop's lock, so it is one unbroken run of versions. A row whose version still lies in that run
-- has not been changed since, and is what an undo takes out.
CREATE TABLE imports (
    shop_id uuid NOT NULL REFERENCES shops ON DELETE CASCADE,
    id uuid NOT NULL,
    after_version bigint NOT NULL,
    last_version bigint NOT NULL,
    file_name text NOT NULL,
    entries bigint NOT NULL,
    customers bigint NOT NULL,
    created_at timestamptz NOT NULL,
    undone boolean NOT NULL DEFAULT false,
    PRIMARY KEY (shop_id, id)
);
