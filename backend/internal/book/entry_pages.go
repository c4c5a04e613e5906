package book

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// sentEntries sends the one kind that a book has by the hundred thousand.
type sentEntries struct{}

func (sentEntries) queueChanges(batch *pgx.Batch, shopID uuid.UUID, after int64, keep func(any)) {
	batch.Queue(storedEntries+inWindow, shopID, after).Query(func(rows pgx.Rows) error {
		return scanEntries(rows, func(entry ledger.Entry) bool { keep(&entry); return true })
	})
}

// count leaves out deleted entries. It is only for a progress bar, which must not wait for a read of the whole book.
func (sentEntries) count(ctx context.Context, r *Reader) (rows int, err error) {
	err = r.db.QueryRow(ctx, "SELECT coalesce(sum(entries), 0)::bigint FROM balances WHERE shop_id = $1", r.shopID).Scan(&rows)
	return rows, err
}

func (sentEntries) checksum(ctx context.Context, r *Reader, version int) (string, error) {
	rows, err := r.db.Query(ctx, storedEntries, r.shopID)
	if err != nil {
		return "", err
	}
	sum := ledger.Checksum{Version: version}
	err = scanEntries(rows, func(entry ledger.Entry) bool { sum.AddEntry(entry); return true })
	return sum.String(), err
}

func (sentEntries) page(ctx context.Context, r *Reader, fill journal.Fill, limit int) ([]any, string, error) {
	place, err := readCursor(fill.After)
	if err != nil {
		return nil, "", journal.ErrBadRequest
	}
	const owed = "AND t.version <= $6 " + olderEntries
	if limit, err = entries.rowsInPage(ctx, r, entryWithInvoice, limit, owed, r.shopID, place[0], place[1], place[2], limit, fill.UpTo); err != nil {
		return nil, "", err
	}
	rows, err := r.db.Query(ctx, storedEntries+owed, r.shopID, place[0], place[1], place[2], limit+1, fill.UpTo)
	if err != nil {
		return nil, "", err
	}
	var page []any
	nextDate := ""
	err = scanEntries(rows, func(entry ledger.Entry) bool {
		if len(page) == limit {
			nextDate = entry.Date
			return false
		}
		page = append(page, &entry)
		return true
	})
	if err != nil || nextDate == "" {
		return page, "", err
	}
	// A device stores entries by month, and would write a month twice if it came in two pages.
	const month = len("2006-01")
	if cut := slices.IndexFunc(page, func(row any) bool { return entryIn(row).Date[:month] == nextDate[:month] }); cut > len(page)/2 {
		page = page[:cut]
	}
	return page, cursorOf(*entryIn(page[len(page)-1])), nil
}

func entryIn(row any) *ledger.Entry {
	entry, _ := row.(*ledger.Entry)
	return entry
}

// entryColumns must give every field that an entry has as an object.
func entryColumns(rows []any) journal.Columns {
	picked := func(field func(*ledger.Entry) string) journal.Column {
		return journal.Picked(rows, func(row any) string { return field(entryIn(row)) })
	}
	fields := map[string]journal.Column{
		"id":          journal.IDs(rows, func(row any) string { return entryIn(row).ID }),
		"createdAt":   journal.Instants(rows, func(row any) string { return entryIn(row).CreatedAt }),
		"amountPaise": journal.Listed(rows, func(row any) int64 { return int64(entryIn(row).AmountPaise) }),
		"deleted":     journal.Picked(rows, func(row any) bool { return entryIn(row).Deleted }),
		"customerId":  picked(func(e *ledger.Entry) string { return e.CustomerID }),
		"type":        picked(func(e *ledger.Entry) string { return e.Type }),
		"category":    picked(func(e *ledger.Entry) string { return e.Category }),
		"mode":        picked(func(e *ledger.Entry) string { return e.Mode }),
		"note":        picked(func(e *ledger.Entry) string { return e.Note }),
		"date":        picked(func(e *ledger.Entry) string { return e.Date }),
		"createdBy":   picked(func(e *ledger.Entry) string { return e.CreatedBy }),
	}
	for name, field := range optionalEntryFields {
		if slices.ContainsFunc(rows, func(row any) bool { return field(entryIn(row)) != nil }) {
			fields[name] = journal.Listed(rows, func(row any) any { return field(entryIn(row)) })
		}
	}
	return journal.Columns{Count: len(rows), Fields: fields}
}

// Each gives nil for an entry that lacks the field.
var optionalEntryFields = map[string]func(*ledger.Entry) any{
	"invoiceId":  func(e *ledger.Entry) any { return unlessEmpty(e.InvoiceID) },
	"paymentFor": func(e *ledger.Entry) any { return unlessEmpty(e.PaymentFor) },
	"history":    func(e *ledger.Entry) any { return unlessEmpty(e.History) },
}

func unlessEmpty[V string | ledger.History](value V) any {
	if len(value) == 0 {
		return nil
	}
	return value
}
