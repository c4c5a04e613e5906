package billing

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/contract/contracttest"
)

func TestInvoicesAreSettledAsTheSharedVectorsSay(t *testing.T) {
	type bill struct {
		ID, Date, TypedOn string
		WorthPaise        money.Paise
		Settlement
	}
	vectors := contracttest.Read[[]struct {
		Name, CustomerID string
		Entries          []ledger.Entry
		Invoices         []bill
	}](t, "settlements.json")
	if len(vectors) == 0 {
		t.Fatal("no vectors")
	}
	for _, v := range vectors {
		typedOn := map[string]string{}
		for _, b := range v.Invoices {
			typedOn[b.ID] = b.TypedOn
		}
		var balance money.Paise
		for i := range v.Entries {
			e := &v.Entries[i]
			e.ID, e.CreatedAt = fmt.Sprint(i), fmt.Sprintf("%sT05:00:%02d.000Z", cmp.Or(typedOn[e.InvoiceID], e.Date), i)
			e.CustomerID = v.CustomerID
			balance += e.Owing()
		}
		for _, b := range v.Invoices {
			from := min(NeededFrom(v.Entries, b.Date), EarliestPayment(b.Date, b.TypedOn))
			recent := NewAccountEntries(slices.DeleteFunc(slices.Clone(v.Entries), func(e ledger.Entry) bool { return e.Date < from }))
			dues := recent.Dues(balance)
			if v.CustomerID == "" {
				dues = recent.WalkInDues()
			}
			invoice := ledger.Invoice{ID: b.ID, Printed: ledger.Printed{Date: b.Date}, Trail: ledger.Trail{CreatedAt: b.TypedOn}}
			got := NewAccountEntries(v.Entries).Queue().Explain(b.ID, recent.Settle(invoice, b.WorthPaise, dues[b.ID]))
			if got != b.Settlement {
				t.Errorf("%s: %s has %+v, want %+v", v.Name, b.ID, got, b.Settlement)
			}
		}
	}
}
