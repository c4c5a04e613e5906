package ledger

import "slices"

var (
	invoiceFields = fields[Invoice]{flagField("cancelled", func(i *Invoice) *bool { return &i.Cancelled })}
	invoiceMerger = merger[Invoice]{invoiceFields, func(i *Invoice) *Trail { return &i.Trail }, replayOnInvoice}
)

func invoiceRows(id, customerID string) []Ref {
	id = rowID(id)
	return []Ref{{KindInvoice, id}, {KindEntry, entryIDOf(id, chargeBits)}, {KindEntry, entryIDOf(id, paymentBits)}, customerRef(customerID)}
}

// file writes an invoice together with its entries, so that all have one version.
func (ws *WorkingSet) file(invoice Invoice) (Effect, error) {
	if _, exists := ws.Customers[invoice.CustomerID]; invoice.CustomerID != "" && !exists {
		return Effect{}, RefuseField(CustomerNotFound, "customerId")
	}
	entries := invoice.Entries()
	for _, entry := range entries {
		if held, exists := ws.Entries[entry.ID]; exists && held.InvoiceID != invoice.ID {
			return Effect{}, Refuse(IDClash)
		}
	}
	ref := Ref{KindInvoice, invoice.ID}
	effect := Effect{Written: []Ref{ref}, After: Values{"number": invoice.Number, "amountPaise": invoice.Totals.Payable}}
	if before, exists := ws.Invoices[invoice.ID]; exists {
		effect = invoiceFields.changed(ref, &before, &invoice)
	}
	ws.Invoices[invoice.ID] = invoice
	for _, entry := range entries {
		ws.Entries[entry.ID] = entry
		effect.Written = append(effect.Written, entryRef(entry.ID))
	}
	return effect, nil
}

// AddInvoice issues an invoice or a credit note, with its entries. An equal repeat changes nothing.
// A repeated number, or more credit than was sold, is no reason to refuse it: the paper is in a customer's hand.
type AddInvoice struct {
	ID     string  `json:"id"`
	Fields Printed `json:"fields"`
}

// Name implements Command.
func (AddInvoice) Name() string { return "invoice.add" }

// Rows implements Command.
func (c AddInvoice) Rows() []Ref { return invoiceRows(c.ID, c.Fields.CustomerID) }

func (c AddInvoice) apply(ws *WorkingSet, s Signature) (Effect, error) {
	invoice, err := Invoice{ID: c.ID, Printed: c.Fields, Trail: s.trail()}.arriving(ws)
	if _, exists := ws.Invoices[invoice.ID]; exists || err != nil {
		return Effect{}, err
	}
	effect, err := ws.file(invoice)
	if err == nil {
		effect.Written = append(effect.Written, ws.revive(invoice.CustomerID, s)...)
	}
	return effect, err
}

// arriving checks an invoice from outside, and that the book has no other under its id.
func (i Invoice) arriving(ws *WorkingSet) (_ Invoice, err error) {
	if i.ID, err = ParseID("id", i.ID); err != nil {
		return i, err
	}
	if i.Printed, err = i.Checked(); err != nil {
		return i, err
	}
	if held, exists := ws.Invoices[i.ID]; exists && !held.equal(i.Printed) {
		return i, Refuse(IDClash)
	}
	return i, nil
}

// CancelInvoice cancels an invoice or a credit note for good, and strikes out its entries. It keeps its number.
type CancelInvoice struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Name implements Command.
func (CancelInvoice) Name() string { return "invoice.cancel" }

// Rows implements Command.
func (c CancelInvoice) Rows() []Ref { return invoiceRows(c.ID, "") }

func (c CancelInvoice) apply(ws *WorkingSet, s Signature) (_ Effect, err error) {
	cancellation := s.change(OpDelete, Values{"cancelled": false})
	if cancellation.Why, err = required(InvoiceReasonRequired, upTo(MaxReason)).check("reason", c.Reason); err != nil {
		return Effect{}, err
	}
	id, err := ParseID("id", c.ID)
	if err != nil {
		return Effect{}, err
	}
	invoice, exists := ws.Invoices[id]
	if !exists {
		return Effect{}, Refuse(InvoiceNotFound)
	}
	if invoice.Cancelled {
		return Effect{}, nil
	}
	invoice.Cancelled, invoice.History = true, invoice.History.with(cancellation)
	effect, err := ws.file(invoice)
	effect.Why = cancellation.Why
	return effect, err
}

// MergeInvoice offers a copy of an invoice, and with it its entries. Its customer must be in the book first.
type MergeInvoice struct{ Invoice Invoice }

// Name implements Command.
func (MergeInvoice) Name() string { return "invoice.merge" }

// Rows implements Command.
func (c MergeInvoice) Rows() []Ref { return invoiceRows(c.Invoice.ID, c.Invoice.CustomerID) }

func (c MergeInvoice) apply(ws *WorkingSet, _ Signature) (Effect, error) {
	offered, err := c.Invoice.arriving(ws)
	if err != nil {
		return Effect{}, err
	}
	if !offered.hasSoundHistory() {
		return Effect{}, Refuse(BadHistory)
	}
	joined, effect, err := invoiceMerger.into(ws.Invoices, Ref{KindInvoice, offered.ID}, offered, false)
	if err != nil || !effect.Changed() {
		return Effect{}, err
	}
	return ws.file(joined)
}

// A history is one cancellation, and any others that came second. Nothing brings an invoice back.
func (i Invoice) hasSoundHistory() bool {
	if len(i.History) == 0 {
		return !i.Cancelled
	}
	first := i.History[0]
	return i.Cancelled && first.Op == OpDelete && first.Old["cancelled"] == false &&
		!slices.ContainsFunc(i.History[1:], func(c Change) bool { return c.Op != OpDelete || c.Lost == nil })
}

// Histories diverge only where both copies were cancelled, so the late cancellation is never needed.
func replayOnInvoice(invoice *Invoice, late step, _ string) error {
	late.Old, late.Lost = nil, late.values
	invoice.History = invoice.History.with(late.Change)
	return nil
}
