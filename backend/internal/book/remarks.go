package book

import (
	"context"
	"time"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
)

const newestRemarks = ` ORDER BY t.created_at DESC, t.id DESC LIMIT $3`

// LastAgreement gives a customer's newest agreement, or nil.
func (r *Reader) LastAgreement(ctx context.Context, customerID string) (*ledger.Remark, error) {
	found, err := table.Remarks.List(ctx, r.db, `AND t.customer_id = $2 AND t.purpose = 'agreement'`+newestRemarks, r.shopID, customerID, 1)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// Messages gives a customer's newest remarks in which either side wrote something.
func (r *Reader) Messages(ctx context.Context, customerID string, limit int) ([]ledger.Remark, error) {
	return table.Remarks.List(ctx, r.db, `AND t.customer_id = $2 AND (t.note <> '' OR t.answer <> '')`+newestRemarks, r.shopID, customerID, limit)
}

// LiveRemarks gives a customer's remarks since a time, and the earlier ones whose message the shop has not dealt with.
func (r *Reader) LiveRemarks(ctx context.Context, customerID string, since time.Time) ([]ledger.Remark, error) {
	return table.Remarks.List(ctx, r.db, `AND t.customer_id = $2 AND (t.created_at > $3 OR t.note <> '' AND NOT t.handled)`, r.shopID, customerID, since)
}

var agreedColumns = table.Entries.Only("id", "type", "amountPaise", "date", "deleted", "createdAt", "history")

// EntriesToAgree gives all of an account's entries, deleted ones too, with only the fields that an agreement reads.
func (r *Reader) EntriesToAgree(ctx context.Context, account balances.Account) ([]ledger.Entry, error) {
	return agreedColumns.List(ctx, r.db, `AND t.customer_id = ANY ($2::text[]::uuid[])`, r.shopID, account.IDs())
}
