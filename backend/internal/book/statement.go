package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

// StatementLine is an entry with what its customer owed after it.
type StatementLine struct {
	ledger.Entry
	DueAfter money.Paise
}

// Each entry comes with what the newer ones added to the due, so that nothing older than the page is read.
var statementPage = `
	SELECT ` + entries.selection + `, page.since FROM (
		SELECT id, date, created_at,
			(sum(due) OVER (ORDER BY date DESC, created_at DESC, id DESC ROWS UNBOUNDED PRECEDING) - due)::bigint AS since
		FROM unnest($2::text[]::uuid[]) AS account (member), LATERAL (
			SELECT id, date, created_at, CASE type WHEN 'expense' THEN amount_paise ELSE -amount_paise END AS due
			FROM entries WHERE shop_id = $1 AND customer_id = member AND NOT deleted
			ORDER BY date DESC, created_at DESC, id DESC LIMIT $3::bigint + $4::bigint) newest
		ORDER BY date DESC, created_at DESC, id DESC OFFSET $3 LIMIT $4
	) page, LATERAL (SELECT * FROM entries WHERE shop_id = $1 AND id = page.id LIMIT 1) t
	ORDER BY page.date DESC, page.created_at DESC, page.id DESC`

// Statement gives up to limit of an account's entries that are not deleted, newest first, leaving out the first skip.
// Call it last within the Read that gave the account, since it counts back from that balance and tunes the planner.
func (r *Reader) Statement(ctx context.Context, account ledger.Account, skip, limit int) (lines []StatementLine, err error) {
	if int64(skip) >= account.Balance.Entries {
		return nil, nil
	}
	batch := &pgx.Batch{}
	batch.Queue(journal.PlanForFeed)
	batch.Queue(statementPage, r.shopID, account.IDs(), skip, limit).Query(func(rows pgx.Rows) error {
		var since money.Paise
		return entries.scan(rows, func(entry ledger.Entry) error {
			lines = append(lines, StatementLine{entry, account.Balance.Due() - since})
			return nil
		}, &since)
	})
	err = r.db.SendBatch(ctx, batch).Close()
	return lines, err
}
