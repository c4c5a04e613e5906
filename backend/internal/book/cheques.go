package book

import (
	"context"
	"slices"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
)

// Cheque gives one cheque.
func (r *Reader) Cheque(ctx context.Context, id string) (ledger.Cheque, error) {
	found, err := table.Cheques.List(ctx, r.db, "AND t.id = $2", r.shopID, table.IDOrNil(id))
	return only(found, err, refusal.New(refusal.ChequeNotFound))
}

// Cheques gives up to limit cheques, the latest date first, and the cursor of the next page, if any are left. An empty
// customerID or status lets all through.
func (r *Reader) Cheques(ctx context.Context, customerID, status, after string, limit int) (page []ledger.Cheque, next string, err error) {
	if status != "" && !slices.Contains(ledger.ChequeStatuses, status) {
		return nil, "", refusal.OfField(refusal.BadValue, "status")
	}
	return pageByDate(ctx, r, table.Cheques, customerID, after, limit, "AND $7 IN ('', t.status)", status)
}
