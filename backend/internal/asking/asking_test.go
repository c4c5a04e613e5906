package asking

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/monthly"
	"bahi/sync/contract/contracttest"
)

// vector is the book of one account, whose entries are oldest first and were each typed on their date.
type vector struct {
	Name, Today string
	Customer    ledger.Customer
	Orders      []ledger.StandingOrder
	Entries     []ledger.Entry
	AskedPaise  money.Paise
}

func (v vector) Debts(ctx context.Context, account balances.Account, since string) ([]billing.Debt, error) {
	entries, err := v.EntriesFrom(ctx, account, since)
	return billing.NewAccountEntries(entries).Debts(account.Balance.Due()), err
}

func (v vector) OrdersOf(context.Context, balances.Account) (monthly.Orders, error) {
	orders := monthly.Orders{}
	for _, order := range v.Orders {
		orders[order.ID] = order
	}
	return orders, nil
}

func (v vector) EntriesFrom(_ context.Context, _ balances.Account, date string) ([]ledger.Entry, error) {
	return slices.DeleteFunc(slices.Clone(v.Entries), func(e ledger.Entry) bool { return e.Deleted || e.Date < date }), nil
}

func TestAnAccountIsAskedForWhatTheSharedVectorsSay(t *testing.T) {
	t.Parallel()
	vectors := contracttest.Read[[]vector](t, "asking.json")
	if len(vectors) == 0 {
		t.Fatal("no vectors")
	}
	for _, v := range vectors {
		account := balances.Account{Customer: v.Customer}
		for i := range v.Entries {
			e := &v.Entries[i]
			e.ID, e.CustomerID, e.CreatedAt = fmt.Sprint(i), "asha", fmt.Sprintf("%sT05:00:%02d.000Z", e.Date, i)
			switch {
			case e.Deleted:
			case e.Type == ledger.Given:
				account.Balance.GivenPaise += e.AmountPaise
			default:
				account.Balance.ReceivedPaise += e.AmountPaise
			}
		}
		if asked, err := Amount(t.Context(), v, account, v.Today); err != nil || asked != v.AskedPaise {
			t.Errorf("%s: got %d, %v, want %d", v.Name, asked, err, v.AskedPaise)
		}
	}
}
