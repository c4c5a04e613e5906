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

// pageByDate gives up to limit rows of one account, or with "" of all, newest first, and the cursor of the next page, if
// any are left. The arguments of a further condition begin at $7.
func pageByDate[R any](
	ctx context.Context, r *Reader, rows table.Typed[R], customerID, after string, limit int, condition string, args ...any,
) (page []R, next string, err error) {
	cursor, err := readCursor(after)
	if err != nil {
		return nil, "", err
	}
	members, err := r.membersOf(ctx, customerID)
	if err != nil {
		return nil, "", err
	}
	wanted := condition + " AND (cardinality($6::text[]) = 0 OR t.customer_id = ANY ($6::text[]::uuid[])) " + olderEntries
	upTo := func(limit int) []any {
		return append([]any{r.shopID, cursor[0], cursor[1], cursor[2], limit, members}, args...)
	}
	if limit, err = rows.RowsInPage(ctx, r.db, rows.Size, limit, wanted, upTo(limit)...); err != nil {
		return nil, "", err
	}
	if page, err = rows.List(ctx, r.db, wanted, upTo(limit+1)...); err != nil || len(page) <= limit {
		return page, "", err
	}
	last := func(field string) string { return rows.Kind.Field(field).Text(&page[limit-1]) }
	return page[:limit], cursorOf(ledger.Entry{ID: last("id"), Date: last("date"), Trail: ledger.Trail{CreatedAt: last("createdAt")}}), nil
}
