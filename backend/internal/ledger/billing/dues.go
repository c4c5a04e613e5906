package billing

import (
	"cmp"
	"math"
	"slices"
	"time"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/money"
)

const earlyDays = 31

// EarliestPayment is the first day on which money can be paid for an invoice by name; any earlier is on account.
// With no such day, one due could not be known without reading the whole book.
func EarliestPayment(date, createdAt string) string {
	typed := createdAt[:min(len(createdAt), len(time.DateOnly))]
	return calendar.StartOfDate(min(date, cmp.Or(typed, date))).AddDate(0, 0, -earlyDays).Format(time.DateOnly)
}

// settles names the invoice that an entry pays, credits or refunds. It is "" for a debt, and for money paid on account.
func settles(e ledger.Entry) string {
	if e.PaymentFor == "" && e.Type == ledger.Received {
		return e.InvoiceID
	}
	return e.PaymentFor
}

func isCharge(e ledger.Entry) bool { return e.InvoiceID != "" && settles(e) == "" }

// AccountEntries are one account's standing entries and cancelled charges, oldest first, from some day on. Merged
// customers have one between them, and so have all walk-ins.
type AccountEntries struct {
	entries []ledger.Entry
	// named has them by the invoice that they settle.
	named map[string][]ledger.Entry
}

// NewAccountEntries takes them in any order.
func NewAccountEntries(entries []ledger.Entry) AccountEntries {
	a := AccountEntries{setAside(slices.SortedFunc(slices.Values(entries), func(a, b ledger.Entry) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})), map[string][]ledger.Entry{}}
	for _, entry := range a.entries {
		if id := settles(entry); id != "" {
			a.named[id] = append(a.named[id], entry)
		}
	}
	return a
}

func (a AccountEntries) naming(invoiceID, date, createdAt string) []ledger.Entry {
	named := a.named[invoiceID]
	if len(named) == 0 {
		return nil
	}
	from, _ := slices.BinarySearchFunc(named, EarliestPayment(date, createdAt), func(e ledger.Entry, day string) int { return cmp.Compare(e.Date, day) })
	return named[from:]
}

// NeededFrom is the day from which Dues needs entries, for invoices dated since then.
func NeededFrom(entries []ledger.Entry, since string) string {
	from := since
	for _, entry := range entries {
		if isCharge(entry) && entry.Date >= since {
			from = min(from, EarliestPayment(entry.Date, entry.CreatedAt))
		}
	}
	return from
}

// Dues finds what is still due on a customer's invoices. Money paid for an invoice goes to it, and any other to the
// oldest debt, so their balance is made up of their newest debts. An invoice with nothing due is absent.
func (a AccountEntries) Dues(balance money.Paise) map[string]money.Paise {
	return byInvoice(a.Debts(balance))
}

// A Debt is an entry with what is unpaid of it.
type Debt struct {
	ledger.Entry
	Due money.Paise
}

// Debts is Dues for every debt, with an invoice or without, newest first.
func (a AccountEntries) Debts(balance money.Paise) []Debt {
	return a.allocate(balance, func(ledger.Entry) bool { return false })
}

func byInvoice(debts []Debt) map[string]money.Paise {
	dues := map[string]money.Paise{}
	for _, debt := range debts {
		dues[debt.InvoiceID] = debt.Due
	}
	delete(dues, "")
	return dues
}

// WalkInDues is Dues for walk-ins, who share no account: only money paid for an invoice settles it.
func (a AccountEntries) WalkInDues() map[string]money.Paise {
	charged := map[string]bool{"": true}
	for _, entry := range a.entries {
		charged[entry.InvoiceID] = charged[entry.InvoiceID] || entry.Mode == ledger.ModeCredit
	}
	return byInvoice(a.allocate(math.MaxInt64, func(e ledger.Entry) bool { return !charged[e.InvoiceID] }))
}

// isSquare tells the only entry of a walk-in's document that was settled in full, and so left nothing owed.
func (a AccountEntries) allocate(unplaced money.Paise, isSquare func(ledger.Entry) bool) (debts []Debt) {
	for _, debt := range slices.Backward(a.entries) {
		var owed money.Paise
		switch {
		case debt.Deleted && !isCharge(debt):
			continue
		case debt.Deleted:
			// A cancelled invoice keeps its place, for any more that was refunded on it than it holds.
		case debt.NamesPurchase():
			// Money paid for a purchase from the same person is no debt of theirs.
			continue
		case isSquare(debt) && debt.PaymentFor == "":
		case debt.Type == ledger.Given && settles(debt) == "":
			owed = debt.AmountPaise
		default:
			continue
		}
		for _, entry := range a.naming(debt.InvoiceID, debt.Date, debt.CreatedAt) {
			if !isSquare(entry) {
				owed += entry.Owing()
			}
		}
		if due := min(owed, unplaced); due > 0 {
			unplaced -= due
			if !debt.Deleted {
				debts = append(debts, Debt{debt, due})
			}
		}
	}
	return debts
}

// Status sums up an invoice in a word. credited is the sum of its credit notes that stand.
func Status(i ledger.Invoice, due, credited money.Paise) string {
	switch {
	case i.Cancelled:
		return "cancelled"
	case i.IsCreditNote():
		return "issued"
	case due == 0 && credited >= i.Totals.Payable:
		return "credited"
	case due == 0:
		return "paid"
	case due < i.Totals.Payable-credited:
		return "partPaid"
	}
	return "due"
}
