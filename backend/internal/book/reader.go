package book

import (
	"context"

	"github.com/google/uuid"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/journal"
)

// Reader reads one shop's book, and can reach no other.
type Reader struct {
	db     journal.Querier
	shopID uuid.UUID
	// writer is set inside Apply.
	writer *Writer
}

// Profile gives the shop's own row.
func (r *Reader) Profile(ctx context.Context) (ledger.Profile, error) {
	found, err := table.Profiles.List(ctx, r.db, "", r.shopID)
	return only(found, err, journal.ErrNoShop)
}

// Each streams every row of a kind, oldest first, deleted ones too. The row that take is given is overwritten by the next.
func (r *Reader) Each(ctx context.Context, kind *ledger.Kind, take func(ledger.Row) error) error {
	order := "ORDER BY t.created_at, t.id"
	if kind == ledger.KindEntry {
		order = oldestEntryFirst
	} else if kind.Singleton {
		order = ""
	}
	return table.For(kind).Each(ctx, r.db, take, order, r.shopID)
}

// HasEntries tells whether the book has an entry that is not deleted.
func (r *Reader) HasEntries(ctx context.Context) (has bool, err error) {
	if err := r.postBalances(ctx); err != nil {
		return false, err
	}
	err = r.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM balances WHERE shop_id = $1 AND entries > 0)`, r.shopID).Scan(&has)
	return has, err
}

// Line is an entry with the name of its customer. For a merged customer, the id and the name are the survivor's.
type Line struct {
	ledger.Entry
	CustomerName string
	// Party is the kind of its customer, or "".
	Party string
}

// Line gives one entry, even a deleted one.
func (r *Reader) Line(ctx context.Context, id string) (Line, error) {
	found, err := r.lines(ctx, "AND t.id = $2", r.shopID, table.IDOrNil(id))
	return only(found, err, refusal.New(refusal.EntryNotFound))
}

// Lines gives up to limit entries that are not deleted, newest first, and the cursor of the next page, if any are left.
// after is "" at the start.
func (r *Reader) Lines(ctx context.Context, after string, limit int) (lines []Line, next string, err error) {
	cursor, err := readCursor(after)
	if err != nil {
		return nil, "", err
	}
	const wanted = "AND NOT t.deleted " + olderEntries
	if limit, err = table.Entries.RowsInPage(ctx, r.db, table.Entries.Size, limit, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit); err != nil {
		return nil, "", err
	}
	lines, err = r.lines(ctx, wanted, r.shopID, cursor[0], cursor[1], cursor[2], limit+1)
	if err != nil || len(lines) <= limit {
		return lines, "", err
	}
	return lines[:limit], cursorOf(lines[limit-1].Entry), nil
}

func (r *Reader) lines(ctx context.Context, condition string, args ...any) ([]Line, error) {
	rows, _ := r.db.Query(ctx, `SELECT `+table.Entries.Selection+`, coalesce((
			SELECT ARRAY[name, kind, coalesce(merged_into::text, '')] FROM customers c WHERE c.shop_id = $1 AND c.id = t.customer_id
		), '{"", "", ""}')
		FROM entries t WHERE t.shop_id = $1 `+condition, args...)
	lines := []Line{}
	var customer, merged []string
	err := table.Entries.Scan(rows, func(entry ledger.Entry) error {
		lines = append(lines, Line{entry, customer[0], customer[1]})
		if customer[2] != "" {
			merged = append(merged, entry.CustomerID)
		}
		return nil
	}, &customer)
	if err != nil || len(merged) == 0 {
		return lines, err
	}
	accounts, err := r.accountsOf(ctx, merged...)
	for i, line := range lines {
		if account, found := accounts[line.CustomerID]; found {
			lines[i].CustomerID, lines[i].CustomerName, lines[i].Party = account.ID, account.Name, account.Kind
		}
	}
	return lines, err
}

// Entries gives the entries with these ids, deleted ones too, oldest first.
func (r *Reader) Entries(ctx context.Context, ids []string) ([]ledger.Entry, error) {
	return table.Entries.List(ctx, r.db, "AND t.id = ANY ($2::text[]::uuid[]) "+oldestEntryFirst, r.shopID, ids)
}

func only[R any](found []R, err, ifNone error) (none R, _ error) {
	switch {
	case err != nil:
		return none, err
	case len(found) == 0:
		return none, ifNone
	}
	return found[0], nil
}
