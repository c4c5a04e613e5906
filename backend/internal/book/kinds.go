package book

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// The kinds of row that devices copy, parents before their children, and how each is sent.
var (
	kindNames = []string{
		string(ledger.KindProfile), string(ledger.KindCustomer), string(ledger.KindReport), string(ledger.KindInvoice),
		string(ledger.KindEntry),
	}
	kinds = []kind{
		sent[ledger.Profile]{
			table: profiles, sum: (*ledger.Checksum).AddProfile, fill: fillProfile,
			changed: "AND t.version > $2 AND t.version <= " + windowEnd,
		},
		sent[ledger.Customer]{
			table: customers, sum: (*ledger.Checksum).AddCustomer, fill: fillByID(customers),
			place: func(c ledger.Customer) string { return c.ID },
		},
		sent[ledger.Report]{
			table: reports, sum: (*ledger.Checksum).AddReport, fill: fillByID(reports),
			place: func(r ledger.Report) string { return r.ID },
		},
		sent[ledger.Invoice]{
			table: invoices, sum: (*ledger.Checksum).AddInvoice, fill: fillByID(invoices),
			place: func(i ledger.Invoice) string { return i.ID },
		},
		sentEntries{},
	}
)

func kindNamed(name string) kind { return kinds[slices.Index(kindNames, name)] }

type kind interface {
	queueChanges(batch *pgx.Batch, shopID uuid.UUID, after int64, keep func(row any))
	count(context.Context, *Reader) (int, error)
	page(context.Context, *Reader, journal.Fill, int) ([]any, string, error)
	checksum(ctx context.Context, r *Reader, version int) (string, error)
	all(context.Context, *Reader, func(any) error) error
	blank() any
}

type sent[R any] struct {
	table *table[R]
	sum   func(*ledger.Checksum, R)
	// fill gives up to limit rows of a fill, and place names the row that the next page comes after.
	fill  func(ctx context.Context, r *Reader, fill journal.Fill, limit int) (rows []R, more bool, err error)
	place func(R) string
	// changed stands in for inWindow where there is no index to walk.
	changed string
}

// The rows whose versions are above $2, up to and with windowEnd, in the order of their index.
const inWindow = "AND t.version > $2 AND t.version <= " + windowEnd + " ORDER BY t.version"

func (k sent[R]) queueChanges(batch *pgx.Batch, shopID uuid.UUID, after int64, keep func(any)) {
	condition := cmp.Or(k.changed, inWindow)
	k.table.queueRead(batch, func(row R) { keep(&row) }, condition, shopID, after)
}

func (k sent[R]) count(ctx context.Context, r *Reader) (rows int, err error) {
	err = r.db.QueryRow(ctx, "SELECT count(*) FROM "+k.table.name+" WHERE shop_id = $1", r.shopID).Scan(&rows)
	return rows, err
}

func (k sent[R]) page(ctx context.Context, r *Reader, fill journal.Fill, limit int) ([]any, string, error) {
	rows, more, err := k.fill(ctx, r, fill, min(limit, journal.UsualPageSize))
	if err != nil || !more {
		return boxed(rows), "", err
	}
	return boxed(rows), k.place(rows[len(rows)-1]), nil
}

func (k sent[R]) checksum(ctx context.Context, r *Reader, version int) (string, error) {
	sum := ledger.Checksum{Version: version}
	err := k.table.each(ctx, r.db, func(row R) error { k.sum(&sum, row); return nil }, "", r.shopID)
	return sum.String(), err
}

func fillProfile(ctx context.Context, r *Reader, fill journal.Fill, _ int) ([]ledger.Profile, bool, error) {
	rows, err := profiles.list(ctx, r.db, "AND t.version <= $2", r.shopID, fill.UpTo)
	return rows, false, err
}

func fillByID[R any](t *table[R]) func(context.Context, *Reader, journal.Fill, int) ([]R, bool, error) {
	const owed = "AND t.version <= $2 AND t.id > $3 ORDER BY t.id LIMIT $4"
	return func(ctx context.Context, r *Reader, fill journal.Fill, limit int) ([]R, bool, error) {
		after, err := uuid.Parse(cmp.Or(fill.After, uuid.Nil.String()))
		if err != nil {
			return nil, false, journal.ErrBadRequest
		}
		if limit, err = t.rowsInPage(ctx, r, t.size, limit, owed, r.shopID, fill.UpTo, after, limit); err != nil {
			return nil, false, err
		}
		rows, err := t.list(ctx, r.db, owed, r.shopID, fill.UpTo, after, limit+1)
		return rows[:min(len(rows), limit)], len(rows) > limit, err
	}
}

func boxed[R any](rows []R) []any {
	boxes := make([]any, len(rows))
	for i := range rows {
		boxes[i] = &rows[i]
	}
	return boxes
}
