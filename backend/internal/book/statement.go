package book

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/monthly"
	"bahi/sync/journal"
)

// StatementLine is an entry with what its customer owed after it.
type StatementLine struct {
	ledger.Entry
	DueAfter money.Paise
}

// A Bookmark is where a page of a statement begins. The zero one is the first page's.
type Bookmark struct {
	// after names the last entry of the page before.
	after string
	// newer is what the entries of all the pages before added to the due.
	newer money.Paise
}

// After gives the bookmark of the page that follows lines, which began at b.
func (b Bookmark) After(lines []StatementLine) Bookmark {
	last := lines[len(lines)-1]
	return Bookmark{cursorOf(last.Entry), b.newer + lines[0].DueAfter - last.DueAfter + last.Owing()}
}

// The first $5 entries of the customers $6 that are older than the entry ($2, $3, $4).
const (
	newestFirst    = `ORDER BY date DESC, created_at DESC, id DESC`
	olderOfAccount = `
		SELECT older.* FROM unnest($6::text[]::uuid[]) AS account (member), LATERAL (
			SELECT id, date, created_at, CASE type WHEN 'expense' THEN amount_paise ELSE -amount_paise END AS due
			FROM entries t WHERE shop_id = $1 AND customer_id = member AND NOT deleted ` + olderEntries + `) older
		` + newestFirst + ` LIMIT $5`
)

var (
	statementPage = `SELECT ` + table.Entries.Selection + `, page.due
		FROM (` + olderOfAccount + `) page, LATERAL (SELECT * FROM entries WHERE shop_id = $1 AND id = page.id LIMIT 1) t
		ORDER BY page.date DESC, page.created_at DESC, page.id DESC`
	statementPageEnds = `SELECT date, created_at, id::text, newer::bigint FROM (
			SELECT *, sum(due) OVER so_far AS newer, row_number() OVER so_far AS number
			FROM (` + olderOfAccount + `) older WINDOW so_far AS (` + newestFirst + ` ROWS UNBOUNDED PRECEDING)
		) counted WHERE number % $7 = 0 ORDER BY number`
)

// StatementVersion names a state of an account's entries. Bookmarks hold for as long as it stays the same.
func (r *Reader) StatementVersion(ctx context.Context, account balances.Account) (version string, err error) {
	// With the stamp, since a database that has gone back in time uses its versions again.
	err = r.db.QueryRow(ctx, `
		SELECT concat_ws(' ', $1::uuid, string_agg(concat_ws(' ', customer_id, version,
			(SELECT stamp FROM journal WHERE shop_id = $1 AND version = b.version)), ' ' ORDER BY customer_id))
		FROM balances b WHERE shop_id = $1 AND customer_id = ANY ($2::text[]::uuid[])`, r.shopID, account.IDs()).Scan(&version)
	return version, err
}

// Bookmarks gives those of the pages that follow the one at from, up to count of them.
func (r *Reader) Bookmarks(ctx context.Context, account balances.Account, from Bookmark, count, pageSize int) (next []Bookmark, _ error) {
	err := r.readOlder(ctx, statementPageEnds, from, []any{count * pageSize, account.IDs(), pageSize}, func(rows pgx.Rows) error {
		var last ledger.Entry
		var date, createdAt time.Time
		var newer money.Paise
		_, err := pgx.ForEachRow(rows, []any{&date, &createdAt, &last.ID, &newer}, func() error {
			last.Date, last.CreatedAt = date.Format(time.DateOnly), calendar.Instant(createdAt)
			next = append(next, Bookmark{cursorOf(last), from.newer + newer})
			return nil
		})
		return err
	})
	return next, err
}

// Statement gives a page of an account's entries that are not deleted, newest first. It counts back from the account's
// balance and tunes the planner, so call it last within the Read that gave the account.
func (r *Reader) Statement(ctx context.Context, account balances.Account, from Bookmark, pageSize int) (lines []StatementLine, _ error) {
	err := r.readOlder(ctx, statementPage, from, []any{pageSize, account.IDs()}, func(rows pgx.Rows) error {
		due := account.Balance.Due() - from.newer
		var effect money.Paise
		return table.Entries.Scan(rows, func(entry ledger.Entry) error {
			lines, due = append(lines, StatementLine{entry, due}), due-effect
			return nil
		}, &effect)
	})
	return lines, err
}

func (r *Reader) readOlder(ctx context.Context, sql string, from Bookmark, moreArgs []any, read func(pgx.Rows) error) error {
	cursor, err := readCursor(from.after)
	if err != nil {
		return err
	}
	batch := &pgx.Batch{}
	batch.Queue(journal.PlanForFeed, r.shopID)
	batch.Queue(sql, append([]any{r.shopID, cursor[0], cursor[1], cursor[2]}, moreArgs...)...).Query(read)
	return r.db.SendBatch(ctx, batch).Close()
}

// OrdersOf gives an account's standing orders, ended ones too.
func (r *Reader) OrdersOf(ctx context.Context, account balances.Account) (monthly.Orders, error) {
	found, err := table.Of[ledger.StandingOrder]().List(ctx, r.db, `AND t.customer_id = ANY ($2::text[]::uuid[])`, r.shopID, account.IDs())
	orders := monthly.Orders{}
	for _, order := range found {
		orders[order.ID] = order
	}
	return orders, err
}

// EntriesFrom gives an account's entries from a date on that are not deleted, oldest first.
func (r *Reader) EntriesFrom(ctx context.Context, account balances.Account, date string) ([]ledger.Entry, error) {
	return table.Entries.List(ctx, r.db, `AND t.customer_id = ANY ($2::text[]::uuid[]) AND t.date >= $3::text::date AND NOT t.deleted `+oldestEntryFirst,
		r.shopID, account.IDs(), date)
}
