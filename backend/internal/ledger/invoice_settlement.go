package ledger

import (
	"cmp"
	"slices"
)

// Settlement is what became of an invoice's worth, which is its total less its credit notes:
// worth − Paid − Discount − Adjusted + Refunded + Surplus = Due.
// The app has the same rule, and sync/contract/settlements.json holds the two together.
type Settlement struct {
	// Paid is money received, whether for this invoice by name or on account.
	Paid     Paise `json:"paidPaise"`
	Discount Paise `json:"discountPaise"`
	// Adjusted was set off from the account and is no money: goods returned, an opening advance, another invoice's credit.
	Adjusted Paise `json:"adjustedPaise"`
	Refunded Paise `json:"refundedPaise"`
	// Surplus was paid beyond its worth and not refunded, and so was left in the customer's account.
	Surplus Paise `json:"surplusPaise"`
	Due     Paise `json:"duePaise"`
	// fromAccount is the part of Adjusted that Explain has yet to put under its own heads.
	fromAccount Paise
}

func (s *Settlement) add(entry Entry, share Paise) {
	switch entry.Meaning(Buyer) {
	case MeansPayment:
		s.Paid += share
	case MeansRefund:
		s.Refunded += share
	case MeansDiscount:
		s.Discount += share
	case MeansSale:
		s.Adjusted -= share
	default:
		s.Adjusted += share
	}
}

func (e Entry) isMoney() bool {
	return slices.Contains([]Meaning{MeansPayment, MeansRefund, MeansLoan}, e.Meaning(Buyer))
}

// Worth is what an invoice asks of its buyer today. notes are its credit notes.
func (i Invoice) Worth(notes []Invoice) Paise {
	if i.Cancelled {
		return -i.Credited(notes)
	}
	return i.Totals.Payable - i.Credited(notes)
}

// Settle counts the entries that name an invoice. It needs them from its EarliestPayment.
func (a AccountEntries) Settle(invoice Invoice, worth, due Paise) Settlement {
	s := Settlement{Due: due}
	for _, entry := range a.naming(invoice.ID, invoice.Date, invoice.CreatedAt) {
		// The notes themselves state their credit.
		if entry.InvoiceID == "" || entry.isMoney() {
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
	starts map[string]Paise
	// credits have their amounts cut to what the invoices that they name did not use.
	credits []Entry
}

// Queue needs all of the account's entries. A refund on a cancelled invoice takes the place of its charge, and so gives
// back the money that went to it.
func (a AccountEntries) Queue() Queue {
	left, charges := map[string]Paise{}, map[string]Entry{}
	for _, entry := range a.entries {
		left[entry.ID] = entry.owing()
		if entry.isCharge() {
			charges[entry.InvoiceID] = entry
		}
	}
	for id, named := range a.named {
		if charge, isCharged := charges[id]; isCharged {
			named = append([]Entry{charge}, a.naming(id, charge.Date, charge.CreatedAt)...)
		}
		setOff(named, left)
	}
	q, debts := Queue{starts: map[string]Paise{}}, Paise(0)
	for _, entry := range a.entries {
		id := cmp.Or(entry.settles(), entry.InvoiceID)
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
func setOff(named []Entry, left map[string]Paise) {
	var owed Paise
	for _, debt := range named {
		if debt.Type == Given {
			owed, left[debt.ID] = owed+debt.owing(), 0
		}
	}
	// Money goes last, so that what is left over is money where it can be.
	for _, money := range []bool{false, true} {
		for _, credit := range named {
			if credit.Type == Received && credit.isMoney() == money {
				used := min(credit.AmountPaise, owed)
				owed, left[credit.ID] = owed-used, used-credit.AmountPaise
			}
		}
	}
	if first := slices.IndexFunc(named, func(e Entry) bool { return e.Type == Given }); first >= 0 {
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
