package book

import (
	"context"

	"bahi/backend/internal/ledger"
)

// StatementLine is an entry with what its customer owed after it.
type StatementLine struct {
	ledger.Entry
	DueAfter ledger.Paise
}

// Statement gives up to limit of an account's entries that are not deleted, newest first, leaving out the first skip.
func (r *Reader) Statement(ctx context.Context, khata ledger.Khata, skip, limit int) (lines []StatementLine, err error) {
	rows, err := r.db.Query(ctx, `SELECT `+entries.selection+`,
			(sum(CASE t.type WHEN 'expense' THEN t.amount_paise ELSE -t.amount_paise END)
				OVER (ORDER BY t.date, t.created_at, t.id))::bigint
		FROM entries t WHERE t.shop_id = $1 AND t.customer_id = ANY ($2::text[]::uuid[]) AND NOT t.deleted
		ORDER BY t.date DESC, t.created_at DESC, t.id DESC OFFSET $3 LIMIT $4`, r.shopID, khata.IDs(), skip, limit)
	if err != nil {
		return nil, err
	}
	var due ledger.Paise
	err = entries.scan(rows, func(entry ledger.Entry) error {
		lines = append(lines, StatementLine{entry, due})
		return nil
	}, &due)
	return lines, err
}
