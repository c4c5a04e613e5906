package book

import (
	"context"
	"slices"

	"bahi/backend/internal/ledger"
)

// Kinds lists the kinds of row that a book holds, parents before their children.
func Kinds() []string { return slices.Clone(kindNames) }

// BlankRow gives a pointer to an empty row of one of the Kinds.
func BlankRow(kind string) any { return kindNamed(kind).blank() }

// Each streams every row of one of the Kinds, oldest first, deleted ones too. Each row comes as a pointer.
func (r *Reader) Each(ctx context.Context, kind string, take func(row any) error) error {
	return kindNamed(kind).all(ctx, r, take)
}

// HasEntries tells whether the book has an entry that is not deleted.
func (r *Reader) HasEntries(ctx context.Context) (has bool, err error) {
	if err := r.postBalances(ctx); err != nil {
		return false, err
	}
	err = r.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM balances WHERE shop_id = $1 AND entries > 0)`, r.shopID).Scan(&has)
	return has, err
}

func (sent[R]) blank() any     { return new(R) }
func (sentEntries) blank() any { return new(ledger.Entry) }

func (k sent[R]) all(ctx context.Context, r *Reader, take func(any) error) error {
	return k.table.each(ctx, r.db, func(row R) error { return take(&row) }, "ORDER BY t.created_at", r.shopID)
}

func (sentEntries) all(ctx context.Context, r *Reader, take func(any) error) error {
	return entries.each(ctx, r.db, func(row ledger.Entry) error { return take(&row) }, oldestEntryFirst, r.shopID)
}
