package book

import (
	"context"
	"slices"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
	"bahi/sync/journal"
)

// PurchaseBill is a purchase or a return, with how it stands today. Its Notes are its returns.
type PurchaseBill struct {
	Bill
	ClaimsTax bool
	// Repeats has the ids of its supplier's other bills that stand and have its number.
	Repeats []string
}

// Purchase gives one purchase or return, without what is due on it.
func (r *Reader) Purchase(ctx context.Context, id string) (ledger.Purchase, error) {
	found, err := table.Purchases.List(ctx, r.db, "AND t.id = $2", r.shopID, table.IDOrNil(id))
	return only(found, err, refusal.New(refusal.PurchaseNotFound))
}

// PurchaseBill gives one purchase or return. Call it within Read, so that its parts agree.
func (r *Reader) PurchaseBill(ctx context.Context, id string) (PurchaseBill, error) {
	purchase, err := r.Purchase(ctx, id)
	if err != nil {
		return PurchaseBill{}, err
	}
	found, err := r.purchaseBills(ctx, []ledger.Purchase{purchase})
	return only(found, err, nil)
}

// PurchaseBills is Bills for purchases and returns.
func (r *Reader) PurchaseBills(ctx context.Context, supplierID, after string, limit int) (bills []PurchaseBill, next string, err error) {
	page, next, err := pageByDate(ctx, r, table.Purchases, supplierID, after, limit, "")
	if err != nil || len(page) == 0 {
		return nil, "", err
	}
	bills, err = r.purchaseBills(ctx, page)
	return bills, next, err
}

func (r *Reader) returns(ctx context.Context, purchaseIDs ...string) ([]ledger.Purchase, error) {
	return table.Purchases.List(ctx, r.db, "AND t.against_id = ANY ($2::text[]::uuid[]) ORDER BY t.created_at, t.id", r.shopID, purchaseIDs)
}

func (r *Reader) purchaseBills(ctx context.Context, page []ledger.Purchase) ([]PurchaseBill, error) {
	var ids []string
	for _, purchase := range page {
		ids = append(ids, purchase.ID)
	}
	returns, err := r.returns(ctx, ids...)
	if err != nil {
		return nil, err
	}
	settled, err := r.settled(ctx, billing.InvoicesOf(page), billing.InvoicesOf(returns), true)
	if err != nil {
		return nil, err
	}
	bills := make([]PurchaseBill, len(page))
	for i, purchase := range page {
		bills[i] = PurchaseBill{Bill: settled[i], ClaimsTax: purchase.ClaimsTax, Repeats: []string{}}
	}
	return bills, r.findRepeats(ctx, bills)
}

var purchaseNumbers = table.Purchases.Only("id", "customerId", "number", "date")

// findRepeats takes bills newest first.
func (r *Reader) findRepeats(ctx context.Context, bills []PurchaseBill) error {
	var supplierIDs, memberIDs []string
	for _, bill := range bills {
		supplierIDs = append(supplierIDs, bill.CustomerID)
	}
	accounts, err := r.accountsOf(ctx, supplierIDs...)
	if err != nil {
		return err
	}
	survivors := map[string]string{}
	for _, account := range accounts {
		for _, id := range account.IDs() {
			survivors[id], memberIDs = account.ID, append(memberIDs, id)
		}
	}
	keyOf := func(p ledger.Printed) [2]string {
		return [2]string{survivors[p.CustomerID], billing.BillKey(p.Number, p.Date)}
	}
	numbered := map[[2]string][]string{}
	err = purchaseNumbers.Each(ctx, r.db, func(row ledger.Row) error {
		other := row.(*ledger.Purchase)
		if key := keyOf(other.Printed); key[1] != "" {
			numbered[key] = append(numbered[key], other.ID)
		}
		return nil
	}, `AND t.customer_id = ANY ($2::text[]::uuid[]) AND t.date BETWEEN $3::text::date - 366 AND $4::text::date + 366
		AND NOT t.cancelled AND t.against_id IS NULL ORDER BY t.created_at, t.id`, r.shopID, memberIDs, bills[len(bills)-1].Date, bills[0].Date)
	for i := range bills {
		if bill := &bills[i]; !bill.Cancelled && !bill.IsCreditNote() {
			bill.Repeats = slices.DeleteFunc(append(bill.Repeats, numbered[keyOf(bill.Printed)]...), func(id string) bool { return id == bill.ID })
		}
	}
	return err
}

// RecordPurchase prices a supplier's bill and puts it in the book. The same id and bill again change nothing.
func (b *Book) RecordPurchase(ctx context.Context, actor journal.Actor, id string, buying billing.Buying) (ledger.Effect, error) {
	return b.doPrepared(ctx, actor, func(w *Writer) (ledger.Command, error) {
		heading, err := w.purchaseHeadingFor(ctx, id, buying.CustomerID, b.Today())
		if err != nil {
			return nil, err
		}
		bought, err := buying.Under(heading)
		return ledger.AddPurchase{ID: id, Fields: bought}, err
	})
}

// purchaseHeadingFor is as headingFor.
func (w *Writer) purchaseHeadingFor(ctx context.Context, id, supplierID, today string) (ledger.Bought, error) {
	if held, err := w.Purchase(ctx, id); refusal.CodeOf(err) != refusal.PurchaseNotFound {
		return held.Bought(), err
	}
	account, err := w.Account(ctx, supplierID)
	if err != nil && refusal.CodeOf(err) != refusal.CustomerNotFound {
		return ledger.Bought{}, err
	}
	profile, err := w.Profile(ctx)
	return billing.PurchaseHeading(profile, account.Customer, today), err
}

// ReturnPurchase sends back all or part of a purchase, and never more than is left of it. number is that of the
// supplier's credit note, if any.
func (b *Book) ReturnPurchase(ctx context.Context, actor journal.Actor, id, purchaseID, number string, credit billing.Credit) (ledger.Effect, error) {
	return b.doPrepared(ctx, actor, func(w *Writer) (ledger.Command, error) {
		purchase, returns, err := w.withReturns(ctx, purchaseID)
		if err != nil {
			return nil, err
		}
		if held, err := w.Purchase(ctx, id); refusal.CodeOf(err) != refusal.PurchaseNotFound {
			if err == nil && (!credit.Made(held.Invoice, purchase.ID) || held.Number != rules.Trim(number)) {
				err = refusal.New(refusal.IDClash)
			}
			return ledger.AddPurchase{ID: id, Fields: held.Bought()}, err
		}
		bought, err := credit.ReturnOf(purchase, returns, number, b.Today())
		return ledger.AddPurchase{ID: id, Fields: bought}, err
	})
}

// CancelPurchase is as CancelInvoice, for a purchase or a return.
func (b *Book) CancelPurchase(ctx context.Context, actor journal.Actor, id, reason string, keepPayment bool) error {
	return b.Apply(ctx, actor, func(w *Writer) error {
		purchase, returns, err := w.withReturns(ctx, id)
		if err != nil {
			return err
		}
		if !purchase.Cancelled && slices.ContainsFunc(returns, func(back ledger.Purchase) bool { return !back.Cancelled }) {
			return refusal.New(refusal.PurchaseReturned)
		}
		operations := []Operation{{Command: ledger.CancelPurchase{ID: id, Reason: reason}}}
		if keepPayment && !purchase.Cancelled && purchase.PaidPaise > 0 {
			kept, at := purchase.KeptPayment()
			operations = append(operations, Operation{Command: kept, At: at})
		}
		return w.DoAll(ctx, operations...)
	})
}

func (w *Writer) withReturns(ctx context.Context, id string) (ledger.Purchase, []ledger.Purchase, error) {
	purchase, err := w.Purchase(ctx, id)
	if err != nil {
		return purchase, nil, err
	}
	returns, err := w.returns(ctx, purchase.ID)
	return purchase, returns, err
}
