package book

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/sync/journal"
)

// A table stores one kind of row. Its SQL is built from one list of columns.
// In every condition $1 is the shop, and the table is called t.
type table[R any] struct {
	name    string
	columns func(*R) []column
	// selection lists the columns as they are read.
	selection string
	// size is SQL for about how many bytes a row takes to send.
	size      string
	insertion journal.Insertion
	upsert    string
	byID      journal.Lookup
	// removal deletes rows by their ids.
	removal journal.Lookup
}

func newTable[R any](name, key string, columns func(*R) []column) *table[R] {
	names, updates := []string{"shop_id", "version"}, []string{"version = excluded.version"}
	var reads []string
	size := "100"
	for _, c := range columns(new(R)) {
		names = append(names, c.name)
		// Named apart from the column, which ORDER BY would otherwise take this text for.
		reads = append(reads, fmt.Sprintf(c.kind.read, "t."+c.name)+" AS read_"+c.name)
		if c.kind.size != "" {
			size += " + " + fmt.Sprintf(c.kind.size, "t."+c.name)
		}
		updates = append(updates, c.name+" = excluded."+c.name)
	}
	t := &table[R]{name: name, columns: columns, size: size, selection: strings.Join(reads, ", "), insertion: journal.NewInsertion(name, names...)}
	t.upsert = t.insertion.SQL + " ON CONFLICT (" + key + ") DO UPDATE SET " + strings.Join(updates, ", ")
	t.byID = journal.NewLookup(t.where(""), "t.id")
	places := journal.NewLookup("SELECT t.ctid AS place FROM "+name+" t WHERE t.shop_id = $1", "t.id")
	deleting := "DELETE FROM " + name + " WHERE ctid = ANY (ARRAY("
	t.removal = journal.Lookup{One: deleting + places.One + "))", Many: deleting + places.Many + "))"}
	return t
}

func (t *table[R]) where(condition string) string {
	return "SELECT " + t.selection + " FROM " + t.name + " t WHERE t.shop_id = $1 " + condition
}

// scan reads rows whose first columns are the selection, and whose others go into extra.
func (t *table[R]) scan(rows pgx.Rows, each func(R) error, extra ...any) error {
	var row, blank R
	var fields []any
	for _, c := range t.columns(&row) {
		fields = append(fields, c.field)
	}
	_, err := pgx.ForEachRow(rows, append(fields, extra...), func() error {
		// Cleared, or the next history would be decoded into this one's array.
		defer func() { row = blank }()
		return each(row)
	})
	return err
}

func (t *table[R]) each(ctx context.Context, db journal.Querier, each func(R) error, condition string, args ...any) error {
	rows, err := db.Query(ctx, t.where(condition), args...)
	if err != nil {
		return err
	}
	return t.scan(rows, each)
}

func (t *table[R]) list(ctx context.Context, db journal.Querier, condition string, args ...any) (list []R, err error) {
	err = t.each(ctx, db, func(row R) error { list = append(list, row); return nil }, condition, args...)
	return list, err
}

func (t *table[R]) queueRead(batch *pgx.Batch, keep func(R), condition string, args ...any) {
	batch.Queue(t.where(condition), args...).Query(t.keeping(keep))
}

func (t *table[R]) queueByID(batch *pgx.Batch, keep func(R), shopID uuid.UUID, ids []string) {
	t.byID.Queue(batch, shopID, ids, t.keeping(keep))
}

func (t *table[R]) keeping(keep func(R)) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		return t.scan(rows, func(row R) error { keep(row); return nil })
	}
}

// A write is a changed row on its way to its table.
type write struct {
	id      string
	version int64
	isNew   bool
}

// store costs at most two round trips, however many rows there are.
func (t *table[R]) store(ctx context.Context, tx *transaction, shopID uuid.UUID, writes []write, rows map[string]R) error {
	if len(writes) == 0 {
		return nil
	}
	var row R
	var shop any = journal.StoredUUID(shopID)
	columns := t.columns(&row)
	values := func(to []any, w write) []any {
		row, to = rows[w.id], append(to, shop, w.version)
		for _, c := range columns {
			to = append(to, c.kind.stored(c.field))
		}
		return to
	}
	// Deleting many rows and copying them in again takes half the time of a statement for each.
	replacing := len(writes) > journal.MaxOfferedRows
	added, replaced := make([]write, 0, len(writes)), []string{}
	for _, w := range writes {
		switch {
		case w.isNew:
			added = append(added, w)
		case replacing:
			added, replaced = append(added, w), append(replaced, w.id)
		default:
			tx.Queue(t.upsert, values(nil, w)...)
		}
	}
	t.removal.Queue(tx.waiting, shopID, replaced, func(pgx.Rows) error { return nil })
	return t.insertion.Insert(ctx, tx, len(added), func(to []any, i int) []any { return values(to, added[i]) })
}
