package ledger

import (
	"cmp"
	"math"
	"slices"
)

// settles names the invoice that an entry pays, credits or refunds. It is "" for a debt, and for money paid on account.
func (e Entry) settles() string {
	if e.PaymentFor == "" && e.Type == Received {
		return e.InvoiceID
	}
	return e.PaymentFor
}

// InvoiceDues finds what is still due on invoices. Money paid for an invoice goes to it, and any other to the oldest
// debt, so a customer's balance is made up of their newest debts. It needs each customer's balance due, and their
// entries from the date of the oldest invoice asked about. An invoice with nothing due is absent.
func InvoiceDues(balances map[string]Paise, entries []Entry) map[string]Paise {
	// Within a day, what settles an invoice comes first, so that the clocks of two phones do not matter.
	walk := slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(len(b.settles()), len(a.settles())),
			cmp.Compare(b.CreatedAt, a.CreatedAt), cmp.Compare(b.ID, a.ID))
	})
	dues, settled, placed := map[string]Paise{}, map[[2]string]Paise{}, map[string]Paise{}
	for _, entry := range walk {
		var effect Balance
		effect.Add(entry)
		key := [2]string{entry.CustomerID, cmp.Or(entry.settles(), entry.InvoiceID)}
		owed, unplaced := effect.Due()+settled[key], balances[entry.CustomerID]-placed[entry.CustomerID]
		// Walk-ins share no account, so only money paid for an invoice settles it.
		if entry.CustomerID == "" {
			unplaced = math.MaxInt64
		}
		if entry.settles() != "" {
			settled[key] = owed
		} else if due := min(owed, unplaced); due > 0 {
			placed[entry.CustomerID] += due
			dues[entry.InvoiceID] = due
		}
	}
	delete(dues, "")
	return dues
}

// Status sums up an invoice in a word. credited is the sum of its credit notes that stand.
func (i Invoice) Status(due, credited Paise) string {
	switch {
	case i.Cancelled:
		return "cancelled"
	case i.IsCreditNote():
		return "issued"
	case credited >= i.Totals.Payable:
		return "credited"
	case due == 0:
		return "paid"
	case due < i.Totals.Payable-credited:
		return "partPaid"
	}
	return "due"
}
