package book

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/checksum"
	"bahi/sync/journal"
)

// Head gives a shop's newest version.
func (b *Book) Head(ctx context.Context, shopID uuid.UUID) (journal.Mark, error) {
	return journal.Head(ctx, b.pool, shopID)
}

// Pull lends the sync service one state of the book, if that state follows from what the device has seen.
func (b *Book) Pull(ctx context.Context, shopID uuid.UUID, seen journal.Mark, read func(journal.Snapshot) error) error {
	conn, err := b.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The pool closes a connection that comes back inside a transaction, so a failed rollback needs no more care.
	defer conn.Release()
	err = read(snapshot{&Reader{db: conn, shopID: shopID}, conn, seen, &journal.Position{}})
	if conn.Conn().PgConn().TxStatus() != 'I' {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

type snapshot struct {
	*Reader
	conn *pgxpool.Conn
	seen journal.Mark
	// position is set by Open.
	position *journal.Position
}

func (snapshot) Kinds() []string { return ledger.KindNames() }

// findWindowEnd gives the version above $2 at which the feed has filled a page, or else $3. It leaves that in
// windowEnd for the statements that follow, so that they can go in the same round trip.
var findWindowEnd = fmt.Sprintf(`
	SELECT set_config('bahi.window_end', coalesce((
		SELECT version FROM (
			SELECT version, sum(bytes) OVER (ORDER BY version ROWS UNBOUNDED PRECEDING) AS bytes
			FROM (%s) sized WHERE shop_id = $1 AND version > $2 AND version <= $3
		) summed WHERE bytes >= %d LIMIT 1), $3)::text, true)::bigint`,
	table.UnionOfKinds(func(kind *ledger.Kind) (string, bool) {
		return "SELECT t.shop_id, t.version, " + table.For(kind).Size + " AS bytes FROM " + kind.Table + " t", !kind.Singleton
	}), table.PageBytes)

const (
	// A subquery, so that it is read where it was set, and never by the planner of a coordinator.
	windowEnd = `(SELECT current_setting('bahi.window_end')::bigint)`
	inWindow  = "AND t.version > $2 AND t.version <= " + windowEnd
	// inIndexOrder keeps the planner to a table's index of versions.
	inIndexOrder = " ORDER BY t.version"
)

// endWindowForCustomers follows findWindowEnd. The customers that go along with the rows may fill a page of their
// own, and the window then ends before the row that would bring one more.
var endWindowForCustomers = fmt.Sprintf(`
	SELECT set_config('bahi.window_end', coalesce((
		SELECT first - 1 FROM (
			SELECT first, sum(bytes) OVER (ORDER BY first RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before FROM (%s) sized
		) summed WHERE before >= %d LIMIT 1), %s)::text, true)::bigint`,
	windowCustomers("wanted.first, "+table.Customers.Size+" AS bytes"), table.PageBytes, windowEnd)

// windowCustomers selects columns of the customers of a window's rows, so that no row arrives before its customer. It
// leaves out those that the device is sure to have, and those that are in the window themselves. first is the version of
// the earliest such row, and $3 tells that the device is filling.
func windowCustomers(columns string) string {
	rows := table.UnionOfCustomersRows(func(kind *ledger.Kind, link ledger.Field) string {
		return "(SELECT t." + table.Column(link) + " AS customer_id, t.version FROM " + kind.Table + " t WHERE t.shop_id = $1 " + inWindow + inIndexOrder + ")"
	})
	return `SELECT found.* FROM (SELECT customer_id, min(version) AS first FROM (` + rows + `) w GROUP BY 1) wanted, LATERAL (
			SELECT ` + columns + ` FROM customers t
			WHERE t.shop_id = $1 AND t.id = wanted.customer_id AND (t.version > ` + windowEnd + ` OR $3 AND t.version <= $2) LIMIT 1
		) found
		WHERE $3 OR (SELECT version FROM shops WHERE shop_id = $1) > ` + windowEnd
}

var earlierCustomers = windowCustomers(table.Customers.Selection)

// Open takes one round trip. A device that may be up to date is first asked about in a single statement.
func (s snapshot) Open(ctx context.Context, window *journal.Window, hold bool) (journal.Mark, map[string][]any, error) {
	changed := map[string][]any{}
	if !hold && s.seen.Version == window.After {
		if err := s.position.ReadHead(ctx, s.db, s.shopID); err != nil || s.position.Head == s.seen {
			return s.position.Head, changed, err
		}
	}

	batch := &pgx.Batch{}
	batch.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	batch.Queue(journal.PlanForFeed, s.shopID)
	s.position.QueueRead(batch, s.shopID, s.seen)
	if window.After < window.UpTo {
		batch.Queue(findWindowEnd, s.shopID, window.After, window.UpTo)
		batch.Queue(endWindowForCustomers, s.shopID, window.After, window.Filling).QueryRow(func(row pgx.Row) error { return row.Scan(&window.UpTo) })
		s.queueChanges(batch, *window, changed)
	}
	if hold {
		batch.Queue(journal.PlanForShop, s.shopID)
	} else {
		batch.Queue("COMMIT")
	}
	err := s.conn.SendBatch(ctx, batch).Close()
	return s.position.Head, changed, cmp.Or(err, s.position.Err())
}

func (s snapshot) queueChanges(batch *pgx.Batch, window journal.Window, changed map[string][]any) {
	for _, name := range window.Kinds {
		t, condition := table.For(ledger.KindNamed(name)), inWindow
		if !t.Kind.Singleton {
			condition += inIndexOrder
		}
		read := t.Keeping(func(row ledger.Row) { changed[name] = append(changed[name], row) })
		batch.Queue(t.Where(condition), s.shopID, window.After).Query(read)
		if t.Kind == ledger.KindCustomer {
			batch.Queue(earlierCustomers, s.shopID, window.After, window.Filling).Query(read)
		}
	}
}

// Only entries are many enough to gain by it.
func (snapshot) Pack(kind string, rows []any) (journal.Columns, bool) {
	if kind != ledger.KindEntry.Name {
		return journal.Columns{}, false
	}
	return table.Entries.Pack(rows), true
}

// FillingBalance is what a device knows of an account until it has the entries.
type FillingBalance struct {
	balances.Balance
	// HasTerms tells of a standing order or a bill with a due date, with which a reminder may ask for less than the balance.
	HasTerms bool `json:"hasTerms,omitzero"`
}

func (s snapshot) Balances(ctx context.Context, after int64) (any, error) {
	changed, err := s.BalancesAfter(ctx, after)
	sent := make([]FillingBalance, len(changed))
	if err != nil || len(changed) == 0 {
		return sent, err
	}
	rows, _ := s.db.Query(ctx, `
		SELECT customer_id::text FROM invoices WHERE shop_id = $1 AND due_date IS NOT NULL AND customer_id IS NOT NULL
		UNION SELECT customer_id::text FROM standing_orders WHERE shop_id = $1`, s.shopID)
	var id string
	termed := map[string]bool{}
	_, err = pgx.ForEachRow(rows, []any{&id}, func() error {
		termed[id] = true
		return nil
	})
	for i, balance := range changed {
		sent[i] = FillingBalance{Balance: balance, HasTerms: termed[balance.CustomerID]}
	}
	return sent, err
}

func (s snapshot) Checksums(ctx context.Context, version int, kinds []string) (sums map[string]string, err error) {
	if version < 1 || version > checksum.Version {
		return nil, nil
	}
	sums = map[string]string{}
	for _, name := range kinds {
		kind := ledger.KindNamed(name)
		sum := checksum.New(kind, version)
		if err := table.For(kind).Each(ctx, s.db, func(row ledger.Row) error { sum.Add(row); return nil }, "", s.shopID); err != nil {
			return nil, err
		}
		sums[name] = sum.String()
	}
	return sums, nil
}
