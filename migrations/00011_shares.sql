-- +goose Up

-- An estimate of what the shop takes on disk, which its quota is held to. A change so far counts as a usual entry.
ALTER TABLE shops ADD COLUMN stored_bytes bigint NOT NULL DEFAULT 0;
UPDATE shops SET stored_bytes = version * 900;

-- In the account's order, so that a page of a customer's link reads only that page.
DROP INDEX entries_of_customer;
CREATE INDEX entries_of_customer ON entries (shop_id, customer_id, date, created_at, id) WHERE customer_id IS NOT NULL;
