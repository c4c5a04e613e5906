-- +goose Up

-- A last payment is money received. Discounts, returns and goods from suppliers were counted too.
UPDATE balances b SET last_payment = coalesce((
    SELECT max((to_char(e.date, 'YYYY-MM-DD ') || to_char(e.created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')) COLLATE "C")
    FROM entries e
    WHERE e.shop_id = b.shop_id AND e.customer_id = b.customer_id AND e.type = 'income' AND e.mode <> 'credit' AND NOT e.deleted
), '')
WHERE (b.shop_id, b.customer_id) IN (
    SELECT shop_id, customer_id FROM entries WHERE type = 'income' AND mode = 'credit' AND NOT deleted
);
