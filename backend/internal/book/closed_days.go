package book

import (
	"context"
	"maps"
	"slices"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// ClosedDay is a day whose cash the shop has counted, and for which a change gives the book more or less.
type ClosedDay struct {
	Date string `json:"date"`
	// Change is in rupees.
	Change json.Number `json:"change"`
	// CountedOn is the first count on that day or after it.
	CountedOn string `json:"countedOn"`
}

// ClosedCash adds up what an import, an undo or a restore does to the cash of closed days. A later count also closes a day.
type ClosedCash struct {
	counts  []string
	changes map[string]money.Paise
}

// ClosedCash starts from the days that are closed now.
func (r *Reader) ClosedCash(ctx context.Context) (*ClosedCash, error) {
	rows, _ := r.db.Query(ctx, `SELECT to_char(date, 'YYYY-MM-DD') FROM reports WHERE shop_id = $1 AND purpose = $2 AND NOT deleted ORDER BY date`,
		r.shopID, ledger.DayClose)
	counts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	return &ClosedCash{counts, map[string]money.Paise{}}, err
}

// Replace counts an entry that stands in place of another. Either may be the zero Entry.
func (c *ClosedCash) Replace(before, after ledger.Entry) {
	c.changes[before.Date] -= cashOf(before)
	c.changes[after.Date] += cashOf(after)
}

func cashOf(entry ledger.Entry) money.Paise {
	if entry.Mode != ledger.ModeCash {
		return 0
	}
	return -entry.Owing()
}

// Days gives those whose cash differs, oldest first.
func (c *ClosedCash) Days() []ClosedDay {
	days := []ClosedDay{}
	for _, date := range slices.Sorted(maps.Keys(c.changes)) {
		if next, _ := slices.BinarySearch(c.counts, date); next < len(c.counts) && c.changes[date] != 0 {
			days = append(days, ClosedDay{date, json.Number(c.changes[date].Decimal()), c.counts[next]})
		}
	}
	return days
}
