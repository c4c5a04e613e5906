package book

import (
	"context"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
)

// Bill is an invoice or a credit note, with how it stands today.
type Bill struct {
	ledger.Invoice
	// Notes are the credit notes against it, oldest first, cancelled ones too.
	Notes      []ledger.Invoice
	Settlement billing.Settlement
}

// Bill gives one invoice or credit note. Call it within Read, so that its parts agree.
func (r *Reader) Bill(ctx context.Context, id string) (Bill, error) {
	invoice, err := r.invoice(ctx, id)
	if err != nil {
		return Bill{}, err
	}
	found, err := r.bills(ctx, []ledger.Invoice{invoice})
	return only(found, err, nil)
}

// Bills gives up to limit invoices and credit notes, newest first, and the cursor of the next page, if any are left.
// after is "" at the start, and customerID is "" for everyone's.
func (r *Reader) Bills(ctx context.Context, customerID, after string, limit int) (bills []Bill, next string, err error) {
	cursor, err := readCursor(after)
	if err != nil {
		return nil, "", err
	}
	customerIDs := []string{}
	if customerID != "" {
		account, err := r.Account(ctx, customerID)
		if err == nil {
			customerIDs = account.IDs()
		} else if ledger.CodeOf(err) != ledger.CustomerNotFound {
			return nil, "", err
		}
	}
	const wanted = "AND ($6 OR t.customer_id = ANY ($7::text[]::uuid[])) " + olderEntries
	limit, err = invoices.RowsInPage(ctx, r.db, invoices.Size, limit, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit, customerID == "", customerIDs)
	if err != nil {
		return nil, "", err
	}
	page, err := invoices.List(ctx, r.db, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit+1, customerID == "", customerIDs)
	if err != nil {
		return nil, "", err
	}
	if len(page) > limit {
		last := page[limit-1]
		page, next = page[:limit], cursorOf(ledger.Entry{ID: last.ID, Date: last.Date, Trail: last.Trail})
	}
	bills, err = r.bills(ctx, page)
	return bills, next, err
}

func (r *Reader) invoice(ctx context.Context, id string) (ledger.Invoice, error) {
	found, err := invoices.List(ctx, r.db, "AND t.id = $2", r.shopID, idOrNil(id))
	return only(found, err, ledger.Refuse(ledger.InvoiceNotFound))
}

func (r *Reader) creditNotes(ctx context.Context, invoiceIDs ...string) ([]ledger.Invoice, error) {
	return invoices.List(ctx, r.db, "AND t.against_id = ANY ($2::text[]::uuid[]) ORDER BY t.created_at, t.id", r.shopID, invoiceIDs)
}

func (r *Reader) bills(ctx context.Context, page []ledger.Invoice) ([]Bill, error) {
	var ids []string
	for _, invoice := range page {
		ids = append(ids, invoice.ID)
	}
	notes, err := r.creditNotes(ctx, ids...)
	if err != nil {
		return nil, err
	}
	against := map[string][]ledger.Invoice{}
	for _, note := range notes {
		against[note.AgainstID] = append(against[note.AgainstID], note)
	}
	bills := make([]Bill, len(page))
	for i, invoice := range page {
		bills[i] = Bill{Invoice: invoice, Notes: against[invoice.ID]}
	}
	return bills, r.settle(ctx, bills)
}
