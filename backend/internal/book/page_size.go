package book

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// pageBytes is where a page ends, whatever its limit in rows. The row that passes it is the last, so none is too
// large to be sent. PostgreSQL measures the rows, so that those left for later are never read.
const pageBytes = 4 << 20

// entryWithInvoice is the size of an entry in a fill, which brings its invoice along.
var entryWithInvoice = entries.size + ` + CASE WHEN t.invoice_id IS NULL THEN 0 ELSE coalesce((
	SELECT ` + invoices.size + ` FROM (SELECT i.* FROM invoices i WHERE i.shop_id = $1 AND i.id = t.invoice_id LIMIT 1) t), 0) END`

// rowsInPage gives how many of the rows that a condition selects make a page, or else limit. The condition must give
// them in the order of an index.
func (t *table[R]) rowsInPage(ctx context.Context, r *Reader, size string, limit int, condition string, args ...any) (rows int, err error) {
	err = r.db.QueryRow(ctx, fmt.Sprintf(`
		SELECT place FROM (
			SELECT row_number() OVER so_far AS place, sum(bytes) OVER so_far AS bytes
			FROM (SELECT %s AS bytes FROM %s t WHERE t.shop_id = $1 %s) sized WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)
		) summed WHERE bytes >= %d LIMIT 1`, size, t.name, condition, pageBytes), args...).Scan(&rows)
	if errors.Is(err, pgx.ErrNoRows) {
		return limit, nil
	}
	return min(rows, limit), err
}

// findWindowEnd gives the version above $2 at which the feed has filled a page, or else $3. It leaves that in
// windowEnd for the statements that follow, so that they can go in the same round trip.
var findWindowEnd = fmt.Sprintf(`
	SELECT set_config('bahi.window_end', coalesce((
		SELECT version FROM (
			SELECT version, sum(bytes) OVER (ORDER BY version ROWS UNBOUNDED PRECEDING) AS bytes
			FROM (%s UNION ALL %s UNION ALL %s UNION ALL %s) sized WHERE shop_id = $1 AND version > $2 AND version <= $3
		) summed WHERE bytes >= %d LIMIT 1), $3)::text, true)::bigint`,
	customers.sizes(), reports.sizes(), invoices.sizes(), entries.sizes(), pageBytes)

// endWindowForCustomers follows findWindowEnd. The customers that go along with the entries may fill a page of their
// own, and the window then ends before the entry that would bring one more.
var endWindowForCustomers = fmt.Sprintf(`
	SELECT set_config('bahi.window_end', coalesce((
		SELECT first - 1 FROM (
			SELECT first, sum(bytes) OVER (ORDER BY first RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (%s) sized
		) summed WHERE before >= %d LIMIT 1), %s)::text, true)::bigint`,
	windowCustomers("wanted.first, "+customers.size+" AS bytes"), pageBytes, windowEnd)

const windowEnd = `current_setting('bahi.window_end')::bigint`

func (t *table[R]) sizes() string {
	return "SELECT t.shop_id, t.version, " + t.size + " AS bytes FROM " + t.name + " t"
}
