package demo

import (
	"context"
	"slices"
	"time"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
	"bahi/sync/journal"
)

var shelf = []gst.Item{
	{Name: "Mustard oil", HSN: "1514", Unit: "LTR", QuantityMilli: 2000, UnitPricePaise: 16500, RateBp: 500},
	{Name: "Basmati rice", HSN: "1006", Unit: "KGS", QuantityMilli: 2500, UnitPricePaise: 9600, RateBp: 500},
	{Name: "Washing powder", HSN: "3402", Unit: "PAC", QuantityMilli: 1000, UnitPricePaise: 14000, RateBp: 1800},
}

// bill issues a walk-in's invoice that is paid, and a regular's that is part paid.
func bill(ctx context.Context, books *book.Book, owner journal.Actor, now time.Time) error {
	accounts, err := books.Shop(owner.ShopID).Accounts(ctx)
	if err != nil {
		return err
	}
	buyer := accounts[slices.IndexFunc(accounts, func(k ledger.Account) bool { return k.Name == regulars[1].name })]
	for _, sale := range []billing.Sale{
		{Items: shelf[:2], Paid: 57000, PaidMode: ledger.ModeUPI},
		{Items: shelf, Paid: 20000, Discount: 1000, CustomerID: buyer.ID},
	} {
		sale.PricesIncludeTax, sale.RoundToRupee, sale.Date = true, true, ledger.DateInIndia(now)
		if _, err := books.IssueInvoice(ctx, owner, ledger.NewID(), sale); err != nil {
			return err
		}
	}
	return nil
}
