package book

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/refusal"
)

const oldestEntryFirst = "ORDER BY t.date, t.created_at, t.id"

// A page of $5 entries, from the cursor ($2, $3, $4) back.
const olderEntries = `AND (t.date, t.created_at, t.id) < ($2::text::date, $3::text::timestamptz, $4::text::uuid)
	ORDER BY t.date DESC, t.created_at DESC, t.id DESC LIMIT $5`

// cursorOf names an entry's position in the book's order, in characters that a URL takes as they are.
func cursorOf(entry ledger.Entry) string { return entry.Date + "_" + entry.CreatedAt + "_" + entry.ID }

func readCursor(text string) ([]string, error) {
	if text == "" {
		return []string{"infinity", "infinity", uuid.Max.String()}, nil
	}
	if cursor := strings.Split(text, "_"); len(cursor) == 3 && calendar.IsDate(cursor[0]) && table.IDOrNil(cursor[2]) != uuid.Nil {
		if at, ok := calendar.ParseInstant(cursor[1]); ok {
			return []string{cursor[0], calendar.Instant(at), cursor[2]}, nil
		}
	}
	return nil, refusal.OfField(refusal.BadValue, "cursor")
}

func pageOfBills[R any](
	ctx context.Context, r *Reader, bills table.Typed[R], customerID, after string, limit int, billOf func(R) ledger.Invoice,
) (page []R, next string, err error) {
	cursor, err := readCursor(after)
	if err != nil {
		return nil, "", err
	}
	customerIDs := []string{}
	if customerID != "" {
		account, err := r.Account(ctx, customerID)
		if err == nil {
			customerIDs = account.IDs()
		} else if refusal.CodeOf(err) != refusal.CustomerNotFound {
			return nil, "", err
		}
	}
	const wanted = "AND ($6 OR t.customer_id = ANY ($7::text[]::uuid[])) " + olderEntries
	limit, err = bills.RowsInPage(ctx, r.db, bills.Size, limit, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit, customerID == "", customerIDs)
	if err != nil {
		return nil, "", err
	}
	page, err = bills.List(ctx, r.db, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit+1, customerID == "", customerIDs)
	if err != nil {
		return nil, "", err
	}
	if len(page) > limit {
		last := billOf(page[limit-1])
		page, next = page[:limit], cursorOf(ledger.Entry{ID: last.ID, Date: last.Date, Trail: last.Trail})
	}
	return page, next, nil
}
