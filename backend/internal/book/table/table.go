// Package table reads and writes the rows of each kind, with SQL that is built from the kind's declaration.
// In every condition $1 is the shop, and the table is called t.
package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Table stores one kind of row.
type Table struct {
	Kind *ledger.Kind
	// Selection lists the columns as Scan expects them.
	Selection string
	// Size is SQL for about how many bytes a row takes to send.
	Size string
	ByID journal.Lookup

	fields    []ledger.Field
	insertion journal.Insertion
	upsert    string
	// removal deletes rows by their ids.
	removal journal.Lookup
}

var tables = func() map[*ledger.Kind]*Table {
	all := map[*ledger.Kind]*Table{}
	for _, kind := range ledger.Kinds() {
		all[kind] = New(kind, kind.Columns)
	}
	return all
}()

// For gives a kind's table.
func For(kind *ledger.Kind) *Table { return tables[kind] }

// New makes a table of some of a kind's columns.
func New(kind *ledger.Kind, fields []ledger.Field) *Table {
	t := &Table{Kind: kind, fields: fields, Size: "100"}
	columns, updates := []string{"shop_id", "version"}, "version = excluded.version"
	for _, f := range fields {
		column := Column(f)
		columns, updates = append(columns, column), updates+", "+column+" = excluded."+column
		switch f.Type {
		case ledger.TypeText:
			t.Size += " + octet_length(t." + column + ")"
		case ledger.TypeObject, ledger.TypeList:
			t.Size += " + coalesce(octet_length(t." + column + "::text), 0)"
		}
	}
	key := "shop_id, id"
	if kind.Singleton {
		key = "shop_id"
	}
	t.Selection = "t." + strings.Join(columns[2:], ", t.")
	t.insertion = journal.NewInsertion(kind.Table, columns...)
	t.upsert = t.insertion.SQL + " ON CONFLICT (" + key + ") DO UPDATE SET " + updates
	t.ByID = journal.NewLookup(t.Where(""), "t.id")
	found := journal.NewLookup("SELECT t.ctid AS address FROM "+kind.Table+" t WHERE t.shop_id = $1", "t.id")
	deleting := "DELETE FROM " + kind.Table + " WHERE shop_id = $1 AND ctid = ANY (ARRAY("
	t.removal = journal.Lookup{One: deleting + found.One + "))", Many: deleting + found.Many + "))"}
	return t
}

// Where gives the query for a shop's rows. A condition begins with AND or ORDER BY.
func (t *Table) Where(condition string) string {
	return "SELECT " + t.Selection + " FROM " + t.Kind.Table + " t WHERE t.shop_id = $1 " + condition
}

// Scan reads rows whose first columns are the Selection, and whose others go into extra. The row that each is given is
// overwritten by the next.
func (t *Table) Scan(rows pgx.Rows, each func(ledger.Row) error, extra ...any) error {
	row, targets := t.Kind.New(), make([]any, 0, len(t.fields)+len(extra))
	for _, f := range t.fields {
		targets = append(targets, scanTarget(f, row))
	}
	blank := t.Kind.New()
	_, err := pgx.ForEachRow(rows, append(targets, extra...), func() error {
		// Cleared, or the next history would be decoded into this one's array.
		defer t.Kind.Copy(row, blank)
		return each(row)
	})
	return err
}

// Each is Scan for the rows that meet a condition.
func (t *Table) Each(ctx context.Context, db journal.Querier, each func(ledger.Row) error, condition string, args ...any) error {
	rows, _ := db.Query(ctx, t.Where(condition), args...)
	return t.Scan(rows, each)
}

// Keeping gives a reader of query results that hands keep a copy of each row.
func (t *Table) Keeping(keep func(ledger.Row)) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		return t.Scan(rows, func(row ledger.Row) error {
			kept := t.Kind.New()
			t.Kind.Copy(kept, row)
			keep(kept)
			return nil
		})
	}
}

// Rows gives the rows that meet a condition.
func (t *Table) Rows(ctx context.Context, db journal.Querier, condition string, args ...any) (found []ledger.Row, err error) {
	rows, _ := db.Query(ctx, t.Where(condition), args...)
	err = t.Keeping(func(row ledger.Row) { found = append(found, row) })(rows)
	return found, err
}

// QueueByID reads the rows that have some ids. A singleton's id is "".
func (t *Table) QueueByID(batch journal.Queuer, shopID uuid.UUID, ids []string, keep func(ledger.Row)) {
	if !t.Kind.Singleton {
		t.ByID.Queue(batch, shopID, ids, t.Keeping(keep))
	} else if len(ids) > 0 {
		batch.Queue(t.Where(""), shopID).Query(t.Keeping(keep))
	}
}

// PageBytes is where a page ends, whatever its limit in rows. The row that passes it is the last, so none is too
// large to be sent. PostgreSQL measures the rows, so that those left for later are never read.
const PageBytes = 4 << 20

// RowsInPage gives how many of the rows that a condition selects make a page, or else limit. The condition must give
// them in the order of an index. size is SQL, most often the table's Size.
func (t *Table) RowsInPage(ctx context.Context, db journal.Querier, size string, limit int, condition string, args ...any) (rows int, err error) {
	err = db.QueryRow(ctx, fmt.Sprintf(`
		SELECT place FROM (
			SELECT row_number() OVER so_far AS place, sum(bytes) OVER so_far AS bytes
			FROM (SELECT %s AS bytes FROM %s t WHERE t.shop_id = $1 %s) sized WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)
		) summed WHERE bytes >= %d LIMIT 1`, size, t.Kind.Table, condition, PageBytes), args...).Scan(&rows)
	if errors.Is(err, pgx.ErrNoRows) {
		return limit, nil
	}
	return min(rows, limit), err
}

// Write is a changed row on its way to its table.
type Write struct {
	Row     ledger.Row
	Version int64
	IsNew   bool
}

// Store costs at most two round trips, however many rows there are.
func (t *Table) Store(ctx context.Context, tx journal.Inserter, shopID uuid.UUID, writes []Write) error {
	var shop any = journal.StoredUUID(shopID)
	values := func(to []any, w Write) []any {
		to = append(to, shop, w.Version)
		for i := range t.fields {
			to = append(to, storedValue(&t.fields[i], w.Row))
		}
		return to
	}
	// Deleting many rows and copying them in again takes half the time of a statement for each.
	replacing := len(writes) > journal.MaxOfferedRows
	added, replaced := make([]Write, 0, len(writes)), []string{}
	for _, w := range writes {
		switch {
		case w.IsNew:
			added = append(added, w)
		case replacing:
			added, replaced = append(added, w), append(replaced, t.Kind.Ref(w.Row).ID)
		default:
			tx.Queue(t.upsert, values(nil, w)...)
		}
	}
	t.removal.Queue(tx, shopID, replaced, func(pgx.Rows) error { return nil })
	return t.insertion.Insert(ctx, tx, len(added), func(to []any, i int) []any { return values(to, added[i]) })
}

// Typed is a table for code that knows the type of its rows.
type Typed[R any] struct{ *Table }

// Of gives the table whose rows have the type R.
func Of[R any]() Typed[R] { return Typed[R]{For(ledger.KindOf[R]())} }

// Only gives a table that reads just some of the columns.
func (t Typed[R]) Only(names ...string) Typed[R] {
	return Typed[R]{New(t.Kind, slices.DeleteFunc(slices.Clone(t.fields), func(f ledger.Field) bool { return !slices.Contains(names, f.Name) }))}
}

// Scan is Table.Scan, with a copy of each row.
func (t Typed[R]) Scan(rows pgx.Rows, each func(R) error, extra ...any) error {
	return t.Table.Scan(rows, func(row ledger.Row) error { return each(*row.(*R)) }, extra...)
}

// List gives the rows that meet a condition.
func (t Typed[R]) List(ctx context.Context, db journal.Querier, condition string, args ...any) (list []R, err error) {
	err = t.Each(ctx, db, func(row ledger.Row) error { list = append(list, *row.(*R)); return nil }, condition, args...)
	return list, err
}
