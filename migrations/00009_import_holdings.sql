-- +goose Up

-- fingerprint tells a file from another with the same undated rows, and is empty for an import of release 0.1.0.
-- held has the runs of versions, each as its first and last, of the rows that the file also had and the book already did.
ALTER TABLE imports ADD fingerprint text NOT NULL DEFAULT '', ADD held bigint[] NOT NULL DEFAULT '{}';
