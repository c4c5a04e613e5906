package book

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
)

// Accounts gives every account, oldest first, archived ones too. A merged customer is part of their survivor's.
func (r *Reader) Accounts(ctx context.Context) ([]balances.Account, error) {
	apart, err := r.accounts(ctx, "ORDER BY t.created_at, t.id", r.shopID)
	return balances.JoinMerged(apart), err
}

// EachAccountPage gives every account in no useful order, a few megabytes at a time.
func (r *Reader) EachAccountPage(ctx context.Context, take func([]balances.Account) error) error {
	const most, next = 1000, "AND t.id > $2 ORDER BY t.id LIMIT $3"
	for after := uuid.Nil.String(); ; {
		limit, err := table.Customers.RowsInPage(ctx, r.db, table.Customers.Size, most, next, r.shopID, after, most)
		if err != nil {
			return err
		}
		var ids []string
		err = r.db.QueryRow(ctx, `SELECT ARRAY(SELECT t.id::text AS read_id FROM customers t WHERE t.shop_id = $1 `+next+`)`, r.shopID, after, limit).Scan(&ids)
		if err != nil || len(ids) == 0 {
			return err
		}
		accounts, err := r.accountsOf(ctx, ids...)
		if err != nil {
			return err
		}
		var page []balances.Account
		for _, after = range ids {
			if account := accounts[after]; account.ID == after {
				page = append(page, account)
			}
		}
		if err := take(page); err != nil || len(ids) < limit {
			return err
		}
	}
}

// Account gives a customer's account: for a merged customer, their survivor's.
func (r *Reader) Account(ctx context.Context, id string) (balances.Account, error) {
	id = table.IDOrNil(id).String()
	accounts, err := r.accountsOf(ctx, id)
	account, found := accounts[id]
	if err == nil && !found {
		err = refusal.New(refusal.CustomerNotFound)
	}
	return account, err
}

// AccountsWithIDs is Account for several customers.
func (r *Reader) AccountsWithIDs(ctx context.Context, ids []string) (found []balances.Account, _ error) {
	var wanted []string
	for _, id := range ids {
		wanted = append(wanted, table.IDOrNil(id).String())
	}
	accounts, err := r.accountsOf(ctx, wanted...)
	if err != nil {
		return nil, err
	}
	for _, id := range wanted {
		account, known := accounts[id]
		if !known {
			return nil, refusal.New(refusal.CustomerNotFound)
		}
		found = append(found, account)
	}
	return found, nil
}

// accountsOf gives at least these customers' accounts, each under every id that it holds. A shop has few merges, so all
// of them are read, and no chain needs following in SQL.
func (r *Reader) accountsOf(ctx context.Context, ids ...string) (map[string]balances.Account, error) {
	apart, err := r.accounts(ctx, `AND t.id = ANY ($2::text[]::uuid[] || ARRAY(
		SELECT unnest(ARRAY[id, merged_into]) FROM customers WHERE shop_id = $1 AND merged_into IS NOT NULL))`, r.shopID, ids)
	accounts := map[string]balances.Account{}
	for _, account := range balances.JoinMerged(apart) {
		for _, id := range account.IDs() {
			accounts[id] = account
		}
	}
	return accounts, err
}

func (r *Reader) accounts(ctx context.Context, condition string, args ...any) ([]balances.Account, error) {
	if err := r.postBalances(ctx); err != nil {
		return nil, err
	}
	rows, _ := r.db.Query(ctx, `SELECT `+table.Customers.Selection+`, `+balanceSelection+`
		FROM customers t LEFT JOIN balances b ON b.shop_id = t.shop_id AND b.customer_id = t.id
		WHERE t.shop_id = $1 `+condition, args...)
	accounts := []balances.Account{}
	var balance balances.Balance
	err := table.Customers.Scan(rows, func(customer ledger.Customer) error {
		balance.CustomerID = customer.ID
		accounts = append(accounts, balances.Account{Customer: customer, Balance: balance})
		return nil
	}, balanceFields(&balance)...)
	return accounts, err
}

// LapsedReminders gives the ids of those accounts whose reminder date has lapsed.
func (r *Reader) LapsedReminders(ctx context.Context, accounts ...balances.Account) (map[string]bool, error) {
	var indexes []int
	var ids, setAt []string
	for nth, account := range accounts {
		if since := account.ReminderSetAt(); account.ReminderDate != "" && account.Balance.LastActivity > since {
			for _, id := range account.IDs() {
				indexes, ids, setAt = append(indexes, nth), append(ids, id), append(setAt, since)
			}
		}
	}
	lapsed := map[string]bool{}
	if len(ids) == 0 {
		return lapsed, nil
	}
	// Entries of one instant and one date, as an import's are, have no order, so they count as one.
	rows, _ := r.db.Query(ctx, `
		SELECT nth, to_char(date::timestamp, 'YYYY-MM-DD'), sum(CASE type WHEN 'expense' THEN amount_paise ELSE -amount_paise END)::bigint
		FROM unnest($2::int[], $3::text[]::uuid[], $4::text[]::timestamptz[]) AS asked (nth, id, set_at)
		JOIN entries e ON e.shop_id = $1 AND e.customer_id = asked.id AND e.created_at > set_at AND NOT deleted
		GROUP BY nth, created_at, date ORDER BY created_at DESC, date DESC`, r.shopID, indexes, ids, setAt)
	var nth int
	var date string
	var effect money.Paise
	undone := make([]money.Paise, len(accounts))
	_, err := pgx.ForEachRow(rows, []any{&nth, &date, &effect}, func() error {
		after := accounts[nth].Balance.Due() - undone[nth]
		if undone[nth] += effect; accounts[nth].LapsesReminder(after-effect, after, date) {
			lapsed[accounts[nth].ID] = true
		}
		return nil
	})
	return lapsed, err
}

// membersOf gives the ids of a customer's account, and none for "".
func (r *Reader) membersOf(ctx context.Context, customerID string) ([]string, error) {
	if customerID == "" {
		return []string{}, nil
	}
	account, err := r.Account(ctx, customerID)
	if refusal.CodeOf(err) == refusal.CustomerNotFound { // their refused creation is still an event
		return []string{table.IDOrNil(customerID).String()}, nil
	}
	return account.IDs(), err
}
