package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
)

// Khatas gives every account, oldest first, archived ones too. A merged customer is part of their survivor's.
func (r *Reader) Khatas(ctx context.Context) ([]ledger.Khata, error) {
	apart, err := r.khatas(ctx, "ORDER BY t.created_at, t.id", r.shopID)
	return ledger.JoinMerged(apart), err
}

// Khata gives a customer's account: for a merged customer, their survivor's.
func (r *Reader) Khata(ctx context.Context, id string) (ledger.Khata, error) {
	id = idOrNil(id).String()
	accounts, err := r.khatasOf(ctx, id)
	khata, found := accounts[id]
	if err == nil && !found {
		err = ledger.Refuse(ledger.CustomerNotFound)
	}
	return khata, err
}

// khatasOf gives at least these customers' accounts, each under every id that it holds. A shop has few merges, so all
// of them are read, and no chain needs following in SQL.
func (r *Reader) khatasOf(ctx context.Context, ids ...string) (map[string]ledger.Khata, error) {
	apart, err := r.khatas(ctx, `AND t.id = ANY ($2::text[]::uuid[] || ARRAY(
		SELECT unnest(ARRAY[id, merged_into]) FROM customers WHERE shop_id = $1 AND merged_into IS NOT NULL))`, r.shopID, ids)
	accounts := map[string]ledger.Khata{}
	for _, khata := range ledger.JoinMerged(apart) {
		for _, id := range khata.IDs() {
			accounts[id] = khata
		}
	}
	return accounts, err
}

func (r *Reader) khatas(ctx context.Context, condition string, args ...any) ([]ledger.Khata, error) {
	if err := r.postBalances(ctx); err != nil {
		return nil, err
	}
	rows, err := r.db.Query(ctx, `SELECT `+customers.selection+`, `+balanceSelection+`
		FROM customers t LEFT JOIN balances b ON b.shop_id = t.shop_id AND b.customer_id = t.id
		WHERE t.shop_id = $1 `+condition, args...)
	if err != nil {
		return nil, err
	}
	khatas := []ledger.Khata{}
	var balance ledger.Balance
	err = customers.scan(rows, func(customer ledger.Customer) error {
		balance.CustomerID = customer.ID
		khatas = append(khatas, ledger.Khata{Customer: customer, Balance: balance})
		return nil
	}, balanceFields(&balance)...)
	return khatas, err
}

// LapsedReminders gives the ids of those accounts whose reminder date has lapsed.
func (r *Reader) LapsedReminders(ctx context.Context, khatas ...ledger.Khata) (map[string]bool, error) {
	var places []int
	var ids, setAt []string
	for place, khata := range khatas {
		if since := khata.ReminderSetAt(); khata.ReminderDate != "" && khata.Balance.LastActivity > since {
			for _, id := range khata.IDs() {
				places, ids, setAt = append(places, place), append(ids, id), append(setAt, since)
			}
		}
	}
	lapsed := map[string]bool{}
	if len(ids) == 0 {
		return lapsed, nil
	}
	rows, err := r.db.Query(ctx, `
		SELECT place, json_agg(json_build_object('type', type, 'amountPaise', amount_paise, 'date', date) ORDER BY created_at DESC, e.id)
		FROM unnest($2::int[], $3::text[]::uuid[], $4::text[]::timestamptz[]) AS asked (place, id, set_at)
		JOIN entries e ON e.shop_id = $1 AND e.customer_id = asked.id AND e.created_at > set_at AND NOT deleted
		GROUP BY place`, r.shopID, places, ids, setAt)
	if err != nil {
		return nil, err
	}
	var place int
	var typedSince []ledger.Entry
	_, err = pgx.ForEachRow(rows, []any{&place, &typedSince}, func() error {
		lapsed[khatas[place].ID] = khatas[place].HasReminderLapsed(typedSince)
		return nil
	})
	return lapsed, err
}
