package book

import (
	"cmp"
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/ledger"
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
	err = read(snapshot{&Reader{db: conn, shopID: shopID}, conn, seen})
	if conn.Conn().PgConn().TxStatus() != 'I' {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

type snapshot struct {
	*Reader
	conn *pgxpool.Conn
	seen journal.Mark
}

func (snapshot) Kinds() []string { return kindNames }

// windowCustomers selects columns of the customers of a window's entries, unless the device is sure to have them or they
// are in the window themselves. first is the version of the earliest such entry, and $3 tells that the device is filling.
func windowCustomers(columns string) string {
	return `SELECT found.* FROM (
			SELECT customer_id, min(version) AS first FROM (SELECT t.customer_id, t.version FROM entries t WHERE t.shop_id = $1 ` + inWindow + `) w GROUP BY 1
		) wanted, LATERAL (
			SELECT ` + columns + ` FROM customers t
			WHERE t.shop_id = $1 AND t.id = wanted.customer_id AND (t.version > ` + windowEnd + ` OR $3 AND t.version <= $2) LIMIT 1
		) found
		WHERE $3 OR (SELECT version FROM shops WHERE shop_id = $1) > ` + windowEnd
}

var earlierCustomers = windowCustomers(customers.selection)

// Open takes one round trip. A device that may be up to date is first asked about in a single statement.
func (s snapshot) Open(ctx context.Context, window *journal.Window, hold bool) (journal.Mark, map[string][]any, error) {
	changed := map[string][]any{}
	if !hold && s.seen.Version == window.After {
		if head, err := journal.Head(ctx, s.db, s.shopID); err != nil || head == s.seen {
			return head, changed, err
		}
	}

	batch := &pgx.Batch{}
	batch.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
	batch.Queue(journal.PlanForFeed)
	var position journal.Position
	position.QueueRead(batch, s.shopID, s.seen)
	if window.After < window.UpTo {
		batch.Queue(findWindowEnd, s.shopID, window.After, window.UpTo)
		batch.Queue(endWindowForCustomers, s.shopID, window.After, window.Filling).QueryRow(func(row pgx.Row) error { return row.Scan(&window.UpTo) })
		s.queueChanges(batch, *window, changed)
	}
	if hold {
		batch.Queue(journal.PlanForShop)
	} else {
		batch.Queue("COMMIT")
	}
	err := s.conn.SendBatch(ctx, batch).Close()
	return position.Head, changed, cmp.Or(err, position.Err())
}

func (s snapshot) queueChanges(batch *pgx.Batch, window journal.Window, changed map[string][]any) {
	for _, kind := range window.Kinds {
		keep := func(row any) { changed[kind] = append(changed[kind], row) }
		kindNamed(kind).queueChanges(batch, s.shopID, window.After, keep)
		if kind == string(ledger.KindCustomer) {
			batch.Queue(earlierCustomers, s.shopID, window.After, window.Filling).
				Query(customers.keeping(func(row ledger.Customer) { keep(&row) }))
		}
	}
}

func (snapshot) Pack(kind string, rows []any) (journal.Columns, bool) {
	if kind != string(ledger.KindEntry) {
		return journal.Columns{}, false
	}
	return entryColumns(rows), true
}

func (s snapshot) Count(ctx context.Context, kind string) (int, error) {
	return kindNamed(kind).count(ctx, s.Reader)
}

func (s snapshot) Page(ctx context.Context, fill journal.Fill, limit int) ([]any, string, error) {
	return kindNamed(fill.Kind).page(ctx, s.Reader, fill, limit)
}

// Every invoice has an entry, so a fill of the entries brings them all, the newest first.
func (snapshot) ComesWith(kind string) string {
	if kind == string(ledger.KindInvoice) {
		return string(ledger.KindEntry)
	}
	return ""
}

func (s snapshot) Related(ctx context.Context, page []any) (map[string][]any, error) {
	owners, others, err := s.invoicesOf(ctx, page)
	return map[string][]any{string(ledger.KindInvoice): owners, string(ledger.KindEntry): others}, err
}

func (s snapshot) Balances(ctx context.Context, after int64) (any, error) {
	return s.BalancesAfter(ctx, after)
}

func (s snapshot) Checksums(ctx context.Context, version int, kinds []string) (sums map[string]string, err error) {
	if version < 1 || version > ledger.ChecksumVersion {
		return nil, nil
	}
	sums = map[string]string{}
	for _, kind := range kinds {
		if sums[kind], err = kindNamed(kind).checksum(ctx, s.Reader, version); err != nil {
			return nil, err
		}
	}
	return sums, nil
}
