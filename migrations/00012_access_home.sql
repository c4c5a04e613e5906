-- +goose Up

-- Where and when a server last ran on this database, so that an older copy which is put in its place gives itself away.
CREATE TABLE access_home (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    -- '' until a server has run, and after bahi restore, which settles access by itself.
    place     text NOT NULL DEFAULT '',
    served_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO access_home DEFAULT VALUES;
