package book

import (
	"context"
	"slices"

	"bahi/backend/internal/book/activity"
	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/logs"
)

// Activity gives the shop's journal, to be read as events.
func (r *Reader) Activity() activity.Log {
	return activity.Log{DB: r.db, ShopID: r.shopID, Entries: r.Entries, AccountsOf: r.accountsOf, MembersOf: r.membersOf}
}

// EntryLogs gives the events of an entry and its attachments, newest first.
func (r *Reader) EntryLogs(ctx context.Context, id string) ([]logs.Log, error) {
	line, err := r.Line(ctx, id)
	if err != nil {
		return nil, err
	}
	// A history is undone from the customer that the entry names, and not from their survivor.
	stored, err := r.Entries(ctx, []string{line.ID})
	if err != nil {
		return nil, err
	}
	own, err := logs.OfEntry(stored[0], line.Party)
	if err != nil {
		return nil, err
	}
	rows := [][]logs.Log{own}
	attached, err := r.Attachments(ctx, line.ID, line.InvoiceID)
	for i := 0; i < len(attached) && err == nil; i++ {
		own, err = logs.OfAttachment(attached[i], "")
		rows = append(rows, own)
	}
	return logs.Merged(rows...), err
}

// EachCustomerLog gives the events of a customer and of the entries that are or were theirs, and of the attachments of
// those, a row at a time. They come numbered, for logs.Compare to order.
func (r *Reader) EachCustomerLog(ctx context.Context, id string, take func(logs.Log) error) error {
	account, err := r.Account(ctx, id)
	if err != nil {
		return err
	}
	separated, err := table.Customers.List(ctx, r.db, "AND t.id <> ALL ($2::text[]::uuid[]) AND t.history @> ANY ($3::text[]::jsonb[]) ORDER BY t.id",
		r.shopID, account.IDs(), table.OnceHeld("mergedInto", account.IDs()))
	if err != nil {
		return err
	}
	number := 0
	takeAll := func(newestFirst []logs.Log, err error) error {
		for i := len(newestFirst) - 1; i >= 0 && err == nil; i-- {
			number++
			newestFirst[i].Number = number
			err = take(newestFirst[i])
		}
		return err
	}
	if err := takeAll(logs.OfAccount(account, separated)); err != nil {
		return err
	}
	const everTheirs = `AND (t.customer_id = ANY ($2::text[]::uuid[]) OR t.history IS NOT NULL AND t.history @> ANY ($3::text[]::jsonb[]))`
	args := []any{r.shopID, account.IDs(), table.OnceHeld("customerId", account.IDs())}
	attached, err := r.attachmentsByParent(ctx, `SELECT unnest(ARRAY[id, invoice_id]) FROM entries t WHERE t.shop_id = $1 `+everTheirs, args...)
	if err != nil {
		return err
	}
	return table.Entries.Each(ctx, r.db, func(row ledger.Row) error {
		entry := *row.(*ledger.Entry)
		err := takeAll(logs.OfEntry(entry, account.Kind))
		for _, attachment := range slices.Concat(attached[entry.ID], attached[entry.InvoiceID]) {
			if err == nil {
				err = takeAll(logs.OfAttachment(attachment, logs.NameOf(entry, account.Kind)))
			}
		}
		delete(attached, entry.InvoiceID) // which may have a second entry
		return err
	}, everTheirs+" ORDER BY t.created_at, t.id", args...)
}
