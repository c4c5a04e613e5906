package billing

import (
	"cmp"
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
)

// Settlement is what became of an invoice's worth, which is its total less its credit notes:
// worth − Paid − Discount − Adjusted + Refunded + Surplus = Due.
// The app has the same rule, and sync/contract/settlements.json holds the two together.
type Settlement struct {
	// Paid is money received, whether for this invoice by name or on account.
	Paid     money.Paise `json:"paidPaise"`
	Discount money.Paise `json:"discountPaise"`
	// Adjusted was set off from the account and is no money: goods returned, an opening advance, another invoice's credit.
	Adjusted money.Paise `json:"adjustedPaise"`
	Refunded money.Paise `json:"refundedPaise"`
	// Surplus was paid beyond its worth and not refunded, and so was left in the customer's account.
	Surplus money.Paise `json:"surplusPaise"`
	Due     money.Paise `json:"duePaise"`
	// fromAccount is the part of Adjusted that Explain has yet to put under its own heads.
	fromAccount money.Paise
}

func (s *Settlement) add(entry ledger.Entry, share money.Paise) {
	switch entry.Meaning(ledger.Buyer) {
	case meaning.Payment, meaning.SupplierRefund:
		s.Paid += share
	case meaning.Refund, meaning.SupplierPayment:
		s.Refunded += share
	case meaning.Discount:
		s.Discount += share
	case meaning.Sale:
		s.Adjusted -= share
	default:
		s.Adjusted += share
	}
}

func isMoney(e ledger.Entry) bool {
	return slices.Contains([]meaning.Meaning{
		meaning.Payment, meaning.Refund, meaning.Loan, meaning.SupplierPayment, meaning.SupplierRefund,
	}, e.Meaning(ledger.Buyer))
}

// Worth is what an invoice asks of its buyer today. notes are its credit notes.
func Worth(i ledger.Invoice, notes []ledger.Invoice) money.Paise {
	if i.Cancelled {
		return -Credited(i, notes)
	}
	return i.Totals.Payable - Credited(i, notes)
}

// Settle counts the entries that name an invoice. It needs them from its EarliestPayment.
func (a AccountEntries) Settle(invoice ledger.Invoice, worth, due money.Paise) Settlement {
	s := Settlement{Due: due}
	for _, entry := range a.naming(invoice.ID, invoice.Date, invoice.CreatedAt) {
		// The notes themselves state their credit.
		if entry.InvoiceID == "" || isMoney(entry) {
			s.add(entry, entry.AmountPaise)
		}
	}
	over := s.Paid + s.Discount + s.Adjusted - s.Refunded + due - worth
	s.Surplus, s.fromAccount = max(over, 0), max(-over, 0)
	s.Adjusted += s.fromAccount
	return s
}

// NeedsExplaining tells whether entries that do not name the invoice settled some of it.
func (s Settlement) NeedsExplaining() bool { return s.fromAccount > 0 }

// Queue is a whole account with its oldest credit laid against its oldest debt.
type Queue struct {
	// starts has the sum of the debts before each invoice.
	starts map[string]money.Paise
	// credits have their amounts cut to what the invoices that they name did not use.
	credits []ledger.Entry
}

// Queue needs all of the account's entries. A refund on a cancelled invoice takes the place of its charge, and so gives
// back the money that went to it.
func (a AccountEntries) Queue() Queue {
	left, charges := map[string]money.Paise{}, map[string]ledger.Entry{}
	for _, entry := range a.entries {
		left[entry.ID] = entry.Owing()
		if isCharge(entry) {
			charges[entry.InvoiceID] = entry
		}
	}
	for id, named := range a.named {
		if charge, isCharged := charges[id]; isCharged {
			named = append([]ledger.Entry{charge}, a.naming(id, charge.Date, charge.CreatedAt)...)
		}
		setOff(named, left)
	}
	q, debts := Queue{starts: map[string]money.Paise{}}, money.Paise(0)
	for _, entry := range a.entries {
		id := cmp.Or(settles(entry), entry.InvoiceID)
		if _, met := q.starts[id]; !met && left[entry.ID] > 0 {
			q.starts[id] = debts
		}
		debts += max(left[entry.ID], 0)
		if entry.AmountPaise = -left[entry.ID]; entry.AmountPaise > 0 {
			q.credits = append(q.credits, entry)
		}
	}
	return q
}

// setOff lays one invoice's own entries against each other, and leaves what it still owes with the first debt.
func setOff(named []ledger.Entry, left map[string]money.Paise) {
	var owed money.Paise
	for _, debt := range named {
		if debt.Type == ledger.Given {
			owed, left[debt.ID] = owed+debt.Owing(), 0
		}
	}
	// Money goes last, so that what is left over is money where it can be.
	for _, moneyOnly := range []bool{false, true} {
		for _, credit := range named {
			if credit.Type == ledger.Received && isMoney(credit) == moneyOnly {
				used := min(credit.AmountPaise, owed)
				owed, left[credit.ID] = owed-used, used-credit.AmountPaise
			}
		}
	}
	if first := slices.IndexFunc(named, func(e ledger.Entry) bool { return e.Type == ledger.Given }); first >= 0 {
		left[named[first].ID] = owed
	}
}

// Explain tells the money and the discounts that reached an invoice from its account apart from the rest.
func (q Queue) Explain(invoiceID string, s Settlement) Settlement {
	start := q.starts[invoiceID]
	end := start + s.fromAccount
	for _, credit := range q.credits {
		if share := min(end, credit.AmountPaise) - max(start, 0); share > 0 {
			s.Adjusted -= share
			s.add(credit, share)
		}
		start, end = start-credit.AmountPaise, end-credit.AmountPaise
	}
	s.fromAccount = 0
	return s
}
