package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/stock"
)

const everyBill = `(
	SELECT id, date, created_at, false AS is_purchase, against_id, cancelled, lines FROM invoices WHERE shop_id = $1
	UNION ALL
	SELECT id, date, created_at, true, against_id, cancelled, lines FROM purchases WHERE shop_id = $1
) t`

// Stock adds up what is left of one item, or with "" of them all. It reads every bill's lines, and keeps none.
func (r *Reader) Stock(ctx context.Context, itemID string) (*stock.Sum, error) {
	sum := stock.NewSum()
	err := table.For(ledger.KindStockCount).Each(ctx, r.db, func(row ledger.Row) error {
		sum.AddCount(*row.(*ledger.StockCount))
		return nil
	}, "AND $2 IN ('', t.item_id::text)", r.shopID, itemID)
	if err != nil {
		return nil, err
	}

	var b stock.Bill
	columns := `SELECT t.id::text, to_char(t.date, 'YYYY-MM-DD'), ` + table.InstantText("t.created_at") + `, t.is_purchase, t.against_id IS NOT NULL`
	targets := []any{&b.ID, &b.Date, &b.CreatedAt, &b.IsPurchase, &b.IsReturn}
	rows, _ := r.db.Query(ctx, columns+` FROM `+everyBill+` WHERE t.cancelled`, r.shopID)
	if _, err := pgx.ForEachRow(rows, targets, func() error { sum.AddCancelled(b); return nil }); err != nil {
		return nil, err
	}

	var lineItemID string
	var quantityMilli int64
	rows, _ = r.db.Query(ctx, columns+`, line->>'itemId', (line->>'quantityMilli')::bigint
		FROM `+everyBill+`, jsonb_array_elements(t.lines) line
		WHERE NOT t.cancelled AND ($2 = '' OR t.lines @> jsonb_build_array(jsonb_build_object('itemId', $2::text)))
			AND line->>'itemId' IS NOT NULL`, r.shopID, itemID)
	_, err = pgx.ForEachRow(rows, append(targets, &lineItemID, &quantityMilli), func() error {
		sum.AddLine(b, lineItemID, quantityMilli)
		return nil
	})
	return sum, err
}

// MovedItems gives the ids of the items that a standing bill or return has taken in or out.
func (r *Reader) MovedItems(ctx context.Context) ([]string, error) {
	rows, _ := r.db.Query(ctx, `SELECT DISTINCT line->>'itemId' FROM `+everyBill+`, jsonb_array_elements(t.lines) line
		WHERE NOT t.cancelled AND line->>'itemId' <> ''`, r.shopID)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Item gives one of the shop's goods.
func (r *Reader) Item(ctx context.Context, id string) (ledger.Item, error) {
	found, err := table.Items.List(ctx, r.db, "AND t.id = $2", r.shopID, table.IDOrNil(id))
	return only(found, err, refusal.New(refusal.ItemNotFound))
}

// ItemsWithBarcodeLike gives the items in use that have a barcode, whatever its case and its leading zeros.
func (r *Reader) ItemsWithBarcodeLike(ctx context.Context, barcode string) ([]ledger.Item, error) {
	return table.Items.List(ctx, r.db, "AND NOT t.archived AND upper(ltrim(t.barcode, '0')) = upper(ltrim($2, '0'))", r.shopID, barcode)
}
