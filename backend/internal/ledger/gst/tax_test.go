package gst

import (
	"slices"
	"testing"

	"bahi/backend/internal/ledger/money"
	"bahi/sync/contract/contracttest"
)

func TestInvoicesArePricedAsTheSharedVectorsSay(t *testing.T) {
	vectors := contracttest.Read[[]struct {
		Name, SellerState, PlaceOfSupply string
		PricesIncludeTax, RoundToRupee   bool
		DiscountPaise                    money.Paise
		Items                            []Item
		Lines                            []Amounts
		Totals                           Totals
	}](t, "invoices.json")
	if len(vectors) == 0 {
		t.Fatal("no vectors")
	}
	for _, v := range vectors {
		terms := Terms{InterState: v.SellerState != v.PlaceOfSupply, PricesIncludeTax: v.PricesIncludeTax, RoundToRupee: v.RoundToRupee}
		lines, totals, err := terms.Price(v.Items, v.DiscountPaise)
		sameLines := slices.EqualFunc(lines, v.Lines, func(l Line, want Amounts) bool { return l.Amounts == want })
		if err != nil || !sameLines || totals != v.Totals {
			t.Errorf("%s: got %+v and %+v, %v", v.Name, lines, totals, err)
		}
	}
}
