// Package asking works out what a reminder and a link's QR ask a customer for. The app has these rules in
// ledger/collect, and sync/contract/asking.json holds the two together.
package asking

import (
	"context"
	"maps"
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/monthly"
)

// Reader is the part of a book.Reader that the rule needs.
type Reader interface {
	Debts(ctx context.Context, account balances.Account, since string) ([]billing.Debt, error)
	OrdersOf(ctx context.Context, account balances.Account) (monthly.Orders, error)
	EntriesFrom(ctx context.Context, account balances.Account, date string) ([]ledger.Entry, error)
}

// maturity is how a balance stands against its due dates.
type maturity struct {
	// waiting is not due yet, and waitingFromBefore is the part of it from before this month.
	waiting, waitingFromBefore money.Paise
	hasFallenDue               bool
}

func maturityOf(ctx context.Context, r Reader, account balances.Account, today string) (m maturity, err error) {
	debts, err := r.Debts(ctx, account, calendar.DaysAfter(today, -bounds.MaxCreditDays))
	older := account.Balance.Due()
	for _, debt := range debts {
		older -= debt.Due
		switch day := dueOn(debt.Entry, account.CreditDays); {
		case day > today && debt.Date < monthly.Of(today):
			m.waitingFromBefore += debt.Due
			fallthrough
		case day > today:
			m.waiting += debt.Due
		case day != "":
			m.hasFallenDue = true
		}
	}
	m.hasFallenDue = m.hasFallenDue || older > 0 && account.CreditDays > 0
	return m, err
}

// dueOn is a bill's own due date, or else the credit days after the debt's date. An opening balance that is dated the
// day it was typed is older than that, by nobody knows how much, and has none.
func dueOn(debt ledger.Entry, creditDays int64) string {
	typed, _ := calendar.ParseInstant(debt.CreatedAt)
	isAgeUnknown := debt.Meaning(ledger.Buyer) == meaning.OpeningToCollect && debt.Date >= calendar.DateInIndia(typed)
	if debt.DueDate != "" || creditDays == 0 || isAgeUnknown {
		return debt.DueDate
	}
	return calendar.DaysAfter(debt.Date, creditDays)
}

// Amount is the balance less what is not due yet, or all of it if none is due. A home with nothing fallen due is
// asked for what is unpaid of last month's bill and of this month's fixed charges, if anything is.
func Amount(ctx context.Context, r Reader, account balances.Account, today string) (money.Paise, error) {
	if account.Kind == ledger.Supplier {
		account.CreditDays = 0
	}
	m, err := maturityOf(ctx, r, account, today)
	if err != nil {
		return 0, err
	}
	due := account.Balance.Due()
	if !m.hasFallenDue {
		bill, charges, err := unpaidByHome(ctx, r, account, today)
		// A bill that is the whole balance may hold a debt of this month that is not due, such as a refund.
		if unpaid := bill + charges - m.waitingFromBefore; err != nil || unpaid > 0 && (charges > 0 || unpaid < due) {
			return min(unpaid, due), err
		}
	}
	if m.waiting < due {
		return due - m.waiting, nil
	}
	return due, nil
}

// unpaidByHome is zero for an account with no deliveries to come, which has no next bill to wait for. With credit
// days, a fixed charge waits like any debt.
func unpaidByHome(ctx context.Context, r Reader, account balances.Account, today string) (bill, charges money.Paise, err error) {
	first := monthly.Of(today) + "-01"
	lastMonth := monthly.Of(calendar.DaysAfter(first, -1))
	orders, err := r.OrdersOf(ctx, account)
	isRunning := func(o ledger.StandingOrder) bool { return !o.Archived && (o.EndDate == "" || o.EndDate > lastMonth) }
	goesOn := func(o ledger.StandingOrder) bool { return !o.Archived && (o.EndDate == "" || o.EndDate > today) }
	if err != nil || account.Archived || !slices.ContainsFunc(slices.Collect(maps.Values(orders)), goesOn) {
		return 0, 0, err
	}
	entries, err := r.EntriesFrom(ctx, account, first)
	bill = monthly.BillOf(lastMonth, account.Balance.Due(), entries).ToPay
	// The bill has left out the money that was handed over for a charge on its own day.
	isPaid := map[string]bool{}
	for _, sales := range billing.PaidAtOnce(entries) {
		for _, sale := range sales {
			isPaid[sale.ID] = true
		}
	}
	for _, entry := range entries {
		if isPaid[entry.ID] {
			continue
		}
		if order := orders[entry.StandingOrderID]; order.Repeat == ledger.Monthly && isRunning(order) && entry.Date < today && account.CreditDays == 0 {
			charges += entry.AmountPaise
		}
	}
	return bill, charges, err
}
