package book

import (
	"context"
	"slices"

	"bahi/backend/internal/book/table"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
)

// Bill is an invoice or a credit note, with how it stands today.
type Bill struct {
	ledger.Invoice
	// Notes are the credit notes against it, oldest first, cancelled ones too.
	Notes      []ledger.Invoice
	Settlement billing.Settlement
	// isPurchase has it settled from its account's entries mirrored.
	isPurchase bool
}

// Bill gives one invoice or credit note. Call it within Read, so that its parts agree.
func (r *Reader) Bill(ctx context.Context, id string) (Bill, error) {
	invoice, err := r.Invoice(ctx, id)
	if err != nil {
		return Bill{}, err
	}
	found, err := r.bills(ctx, []ledger.Invoice{invoice})
	return only(found, err, nil)
}

// Bills gives up to limit invoices and credit notes, newest first, and the cursor of the next page, if any are left.
// after is "" at the start, and customerID is "" for everyone's.
func (r *Reader) Bills(ctx context.Context, customerID, after string, limit int) (bills []Bill, next string, err error) {
	page, next, err := pageByDate(ctx, r, table.Invoices, customerID, after, limit, "")
	if err != nil {
		return nil, "", err
	}
	bills, err = r.bills(ctx, page)
	return bills, next, err
}

// Invoice gives one invoice or credit note, without what is due on it.
func (r *Reader) Invoice(ctx context.Context, id string) (ledger.Invoice, error) {
	found, err := table.Invoices.List(ctx, r.db, "AND t.id = $2", r.shopID, table.IDOrNil(id))
	return only(found, err, refusal.New(refusal.InvoiceNotFound))
}

func (r *Reader) creditNotes(ctx context.Context, invoiceIDs ...string) ([]ledger.Invoice, error) {
	return table.Invoices.List(ctx, r.db, "AND t.against_id = ANY ($2::text[]::uuid[]) ORDER BY t.created_at, t.id", r.shopID, invoiceIDs)
}

func (r *Reader) bills(ctx context.Context, page []ledger.Invoice) ([]Bill, error) {
	var ids []string
	for _, invoice := range page {
		ids = append(ids, invoice.ID)
	}
	notes, err := r.creditNotes(ctx, ids...)
	if err != nil {
		return nil, err
	}
	return r.settled(ctx, page, notes, false)
}

func (r *Reader) settled(ctx context.Context, page, notes []ledger.Invoice, arePurchases bool) ([]Bill, error) {
	against := map[string][]ledger.Invoice{}
	for _, note := range notes {
		against[note.AgainstID] = append(against[note.AgainstID], note)
	}
	bills := make([]Bill, len(page))
	for i, invoice := range page {
		bills[i] = Bill{Invoice: invoice, Notes: against[invoice.ID], isPurchase: arePurchases}
	}
	return bills, r.settle(ctx, bills)
}

// settle fills in what has been paid and is due on each bill. It reads only their customers' entries, from a month
// before the bills, and all of an account only where money on account went to one of them.
func (r *Reader) settle(ctx context.Context, bills []Bill) error {
	var open []*Bill
	var customerIDs []string
	for i := range bills {
		if bill := &bills[i]; !bill.IsCreditNote() {
			open, customerIDs = append(open, bill), append(customerIDs, bill.CustomerID)
		}
	}
	if len(open) == 0 {
		return nil
	}
	accounts, err := r.accountsOf(ctx, slices.DeleteFunc(customerIDs, func(id string) bool { return id == "" })...)
	if err != nil {
		return err
	}
	recent, err := r.entriesAround(ctx, accounts, open)
	if err != nil {
		return err
	}
	dues := map[string]map[string]money.Paise{"": recent[""].WalkInDues()}
	var unexplained []*Bill
	for _, bill := range open {
		account := accounts[bill.CustomerID]
		if dues[account.ID] == nil {
			owed := account.Balance.Due()
			if bill.isPurchase {
				owed = -owed
			}
			dues[account.ID] = recent[account.ID].Dues(owed)
		}
		bill.Settlement = recent[account.ID].Settle(bill.Invoice, billing.Worth(bill.Invoice, bill.Notes), dues[account.ID][bill.ID])
		if bill.Settlement.NeedsExplaining() && account.ID != "" {
			unexplained = append(unexplained, bill)
		}
	}
	return r.explain(ctx, accounts, unexplained)
}

func (r *Reader) explain(ctx context.Context, accounts map[string]balances.Account, bills []*Bill) error {
	if len(bills) == 0 {
		return nil
	}
	found, err := r.entriesOf(ctx, accounts, bills, "-infinity")
	if err != nil {
		return err
	}
	queues := map[string]billing.Queue{}
	for id, account := range byAccount(accounts, found) {
		queues[id] = account.Queue()
	}
	for _, bill := range bills {
		bill.Settlement = queues[accounts[bill.CustomerID].ID].Explain(bill.ID, bill.Settlement)
	}
	return nil
}

// Debts gives an account's unpaid debts that are dated since a day, newest first.
func (r *Reader) Debts(ctx context.Context, account balances.Account, since string) ([]billing.Debt, error) {
	accounts, oldest := map[string]balances.Account{}, &Bill{}
	for _, id := range account.IDs() {
		accounts[id] = account
	}
	oldest.CustomerID, oldest.Date = account.ID, since
	recent, err := r.entriesAround(ctx, accounts, []*Bill{oldest})
	return slices.DeleteFunc(recent[account.ID].Debts(account.Balance.Due()), func(d billing.Debt) bool { return d.Date < since }), err
}

func (r *Reader) entriesAround(ctx context.Context, accounts map[string]balances.Account, bills []*Bill) (map[string]billing.AccountEntries, error) {
	since, from := bills[0].Date, bills[0].Date
	for _, bill := range bills {
		since, from = min(since, bill.Date), min(from, billing.EarliestPayment(bill.Date, bill.CreatedAt))
	}
	found, err := r.entriesOf(ctx, accounts, bills, from)
	// A later invoice that was typed long before its date may have been paid earlier still.
	if needed := billing.NeededFrom(found, since); err == nil && needed < from {
		found, err = r.entriesOf(ctx, accounts, bills, needed)
	}
	return byAccount(accounts, found), err
}

// entriesOf gives the entries of these bills' accounts. Of the walk-ins' it gives those that have to do with an invoice.
func (r *Reader) entriesOf(ctx context.Context, accounts map[string]balances.Account, bills []*Bill, from string) ([]ledger.Entry, error) {
	customerIDs, hasWalkIn := []string{}, false
	for _, bill := range bills {
		if bill.CustomerID == "" {
			hasWalkIn = true
		} else {
			customerIDs = append(customerIDs, accounts[bill.CustomerID].IDs()...)
		}
	}
	found, err := table.Entries.List(ctx, r.db, `AND t.date >= $2::text::date
		AND (NOT t.deleted OR t.type = 'expense' AND t.invoice_id IS NOT NULL AND t.payment_for IS NULL
			OR t.type = 'income' AND t.purchase_id IS NOT NULL AND t.for_purchase IS NULL)
		AND (t.customer_id = ANY ($3::text[]::uuid[])
		OR $4 AND t.customer_id IS NULL AND coalesce(t.payment_for, t.invoice_id) IS NOT NULL)`, r.shopID, from, customerIDs, hasWalkIn)
	if bills[0].isPurchase {
		for i := range found {
			found[i] = found[i].Mirrored()
		}
	}
	return found, err
}

func byAccount(accounts map[string]balances.Account, found []ledger.Entry) map[string]billing.AccountEntries {
	lists := map[string][]ledger.Entry{}
	for _, entry := range found {
		id := accounts[entry.CustomerID].ID
		lists[id] = append(lists[id], entry)
	}
	grouped := map[string]billing.AccountEntries{}
	for id, list := range lists {
		grouped[id] = billing.NewAccountEntries(list)
	}
	return grouped
}
