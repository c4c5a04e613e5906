package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
)

// largeWrite is more rows than a push or an offer can hold, so only a restore or an import reaches it.
const largeWrite = 2000

// refreshStatistics does at once, and by the same rule of a tenth, what autovacuum would do within minutes. Until then
// each plan, kept or new, would be made for the small shop that this was, and some of those read it once for each row.
// A failure costs only that time, so it is not reported.
func refreshStatistics(ctx context.Context, conn *pgx.Conn, addedRows int) {
	if addedRows < largeWrite {
		return
	}
	var stale bool
	_ = conn.QueryRow(ctx, `SELECT reltuples < 10 * $1::bigint FROM pg_class WHERE oid = 'entries'::regclass`, addedRows).Scan(&stale)
	if stale {
		_, _ = conn.Exec(ctx, analyse)
	}
}

// analyse names only the columns that plans depend on, since the others would take most of its time.
var analyse = func() string {
	sql := "ANALYZE (SKIP_LOCKED) journal (shop_id, version), balances (shop_id)"
	for _, kind := range ledger.Kinds() {
		columns := "shop_id, version"
		for _, f := range kind.Columns {
			if f.Parent != nil || f.Name == "date" || f.Name == "deleted" {
				columns += ", " + table.Column(f)
			}
		}
		if !kind.Singleton {
			sql += ", " + kind.Table + " (" + columns + ")"
		}
	}
	return sql
}()
