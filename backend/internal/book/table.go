package book

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// A columnType says how a field, held as text in Go and on the wire, is stored and read back.
// %s stands for the column.
type columnType struct{ write, read string }

var (
	asText    = columnType{"%s", "%s"}
	asID      = columnType{"nullif(%s, '')::uuid", "coalesce(%s::text, '')"}
	asDate    = columnType{"nullif(%s, '')::date", "coalesce(to_char(%s::timestamp, 'YYYY-MM-DD'), '')"}
	asInstant = columnType{"%s::timestamptz", `to_char(%s AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`}
	asPaise   = columnType{"%s::bigint", "%s"}
	asFlag    = columnType{"%s::boolean", "%s"}
	asJSON    = columnType{"nullif(%s, '')::jsonb", "%s"}
)

// A column ties a name in SQL to a field of one row.
type column struct {
	name  string
	kind  columnType
	field any
}

func (c column) text() string {
	switch field := c.field.(type) {
	case *string:
		return *field
	case *ledger.Paise:
		return strconv.FormatInt(int64(*field), 10)
	case *bool:
		return strconv.FormatBool(*field)
	}
	text, _ := json.Marshal(c.field) // plain data, which cannot fail
	return strings.TrimPrefix(string(text), "null")
}

// A table stores one kind of row. Its SQL is built from one list of columns, so reads and writes cannot drift apart.
// In every condition $1 is the shop, and the table is called t.
type table[R any] struct {
	name    string
	columns func(*R) []column
	// selection lists the columns as they are read.
	selection string
	upsert    string
}

func newTable[R any](name, key string, columns func(*R) []column) *table[R] {
	var names, reads, arrays, writes, updates []string
	for i, c := range columns(new(R)) {
		names = append(names, c.name)
		// Named apart from the column, which ORDER BY would otherwise take this text for.
		reads = append(reads, fmt.Sprintf(c.kind.read, "t."+c.name)+" AS read_"+c.name)
		arrays = append(arrays, fmt.Sprintf("$%d::text[]", i+3))
		writes = append(writes, fmt.Sprintf(c.kind.write, c.name))
		updates = append(updates, c.name+" = excluded."+c.name)
	}
	list := func(parts []string) string { return strings.Join(parts, ", ") }
	return &table[R]{name, columns, list(reads), fmt.Sprintf(`
		INSERT INTO %[1]s (shop_id, version, %[2]s)
		SELECT $1, version, %[3]s FROM unnest($2::bigint[], %[4]s) AS r (version, %[2]s)
		ON CONFLICT (%[5]s) DO UPDATE SET version = excluded.version, %[6]s`,
		name, list(names), list(writes), list(arrays), key, list(updates))}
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
	t.queue(batch, keep, t.where(condition), args...)
}

// byID probes the key once for each id. Left to itself, the planner would scan a shop that it believes small,
// and go on doing so while a restore makes it large.
func (t *table[R]) byID() string {
	return "SELECT found.* FROM unnest($2::text[]) AS wanted (id), LATERAL (" + t.where("AND t.id = wanted.id::uuid LIMIT 1") + ") found"
}

func (t *table[R]) queueByID(batch *pgx.Batch, keep func(R), shopID uuid.UUID, ids []string) {
	if len(ids) > 0 {
		t.queue(batch, keep, t.byID(), shopID, ids)
	}
}

func (t *table[R]) queue(batch *pgx.Batch, keep func(R), sql string, args ...any) {
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) error {
		return t.scan(rows, func(row R) error { keep(row); return nil })
	})
}

// A write gathers rows column by column, to store them all in one statement.
type write[R any] struct {
	table    *table[R]
	versions []int64
	texts    [][]string
}

func (t *table[R]) newWrite() *write[R] { return &write[R]{table: t} }

func (w *write[R]) add(row R, version int64) {
	columns := w.table.columns(&row)
	if w.texts == nil {
		w.texts = make([][]string, len(columns))
	}
	w.versions = append(w.versions, version)
	for i, c := range columns {
		w.texts[i] = append(w.texts[i], c.text())
	}
}

func (w *write[R]) queue(batch *pgx.Batch, shopID uuid.UUID) {
	if len(w.versions) == 0 {
		return
	}
	args := []any{shopID, w.versions}
	for _, texts := range w.texts {
		args = append(args, texts)
	}
	batch.Queue(w.table.upsert, args...)
}
