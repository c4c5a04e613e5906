-- +goose Up

-- The customer whose page shows this one's entries. It has no foreign key, since a restore brings customers in any order.
ALTER TABLE customers ADD COLUMN merged_into uuid;
CREATE INDEX customers_merged ON customers (shop_id, merged_into) WHERE merged_into IS NOT NULL;
