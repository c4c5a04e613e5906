package monthly

import (
	"cmp"
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
)

// Bill is worked out from the entries each time. Old + Charged - Paid is ToPay, and with Later that is the balance.
type Bill struct {
	Month string
	// Old is the balance before the month. An opening balance counts here whatever its date.
	Old money.Paise
	// Charges were taken in the month.
	Charges []ledger.Entry
	// Payments are discounts, returns and refunds too, and those after the month, so that nobody is asked for what they
	// have paid.
	Payments             []ledger.Entry
	Charged, Paid, ToPay money.Paise
	// Later was taken after the month, and waits for the next bill.
	Later money.Paise
}

func meaningOf(e ledger.Entry) meaning.Meaning { return e.Meaning(ledger.Buyer) }

func isCharge(e ledger.Entry) bool {
	return meaningOf(e) == meaning.Sale || meaningOf(e) == meaning.Loan
}

func invoiceOf(e ledger.Entry) string { return cmp.Or(e.PaymentFor, e.InvoiceID) }

// BillOf takes a customer's balance, and every entry of theirs from the month's first day on.
func BillOf(month string, due money.Paise, oldestFirst []ledger.Entry) Bill {
	entries := only(oldestFirst, func(e ledger.Entry) bool {
		return !e.Deleted && meaningOf(e) != meaning.OpeningToCollect && meaningOf(e) != meaning.OpeningToPay
	})
	isLater := func(e ledger.Entry) bool { return Of(e.Date) > month }
	// What was paid for an invoice of a later month goes with that invoice, unless it was overpaid.
	laterInvoices := map[string]bool{}
	for _, own := range groupBy(only(entries, isLater), invoiceOf) {
		id := invoiceOf(own[0])
		laterInvoices[id] = id != "" && slices.ContainsFunc(own, isCharge) && effectOf(own) >= 0
	}
	// So does a cash sale's money.
	paidAtOnce := billing.PaidAtOnce(only(entries, isLater))
	waits := func(e ledger.Entry) bool {
		return isLater(e) && (laterInvoices[invoiceOf(e)] || paidAtOnce[e.ID] != nil)
	}
	b := Bill{
		Month: month, Old: due - effectOf(entries),
		Charges:  only(entries, func(e ledger.Entry) bool { return isCharge(e) && !isLater(e) }),
		Payments: only(entries, func(e ledger.Entry) bool { return !isCharge(e) && !waits(e) }),
	}
	b.Charged, b.Paid = effectOf(b.Charges), -effectOf(b.Payments)
	b.ToPay = b.Old + b.Charged - b.Paid
	b.Later = due - b.ToPay
	return b
}
