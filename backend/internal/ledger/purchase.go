package ledger

import (
	"time"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

// Purchase is a supplier's bill, or a return against one. It is the supplier's Invoice to the shop: they are its Seller
// and its Dealer, and CustomerID is their account. Only Cancelled ever changes.
type Purchase struct {
	Invoice
	// ClaimsTax is set if its GST is the shop's input tax, and so no part of what the goods cost.
	ClaimsTax bool `json:"claimsTax"`
}

// Bought is all that is typed of a Purchase.
type Bought struct {
	Printed
	ClaimsTax bool `json:"claimsTax"`
}

// The categories of a purchase's entries, and of a return's.
const (
	PurchaseCategory = "Stock purchase"
	returnsCategory  = "Returns"
)

// KindPurchase declares Purchase.
var KindPurchase = declare(declaration[Purchase]{
	name: "purchase", table: "purchases",
	id:         func(p *Purchase) *string { return &p.ID },
	fields:     append(billFields[Purchase](), storedField("claimsTax", TypeFlag, func(p *Purchase) *bool { return &p.ClaimsTax })),
	mutations:  []mutation{v1[AddPurchase](), v1[CancelPurchase]()},
	conflicts:  wholeEdit,
	least:      leastRoles{add: Helper, change: Manager},
	dependents: entriesOfBill,
	summary:    Purchase.summary,
	merge:      mergeBill[Purchase],
	replay:     replayOnBill[Purchase],
})

// Bought leaves out the id and what became of it.
func (p Purchase) Bought() Bought { return Bought{p.Printed, p.ClaimsTax} }

// Mirrored gives an entry as the other party would write it, so that the rules of invoices serve for purchases.
// Mirrored again, it is as it was.
func (e Entry) Mirrored() Entry {
	e.InvoiceID, e.PurchaseID, e.PaymentFor, e.ForPurchase = e.PurchaseID, e.InvoiceID, e.ForPurchase, e.PaymentFor
	if e.Type == Received {
		e.Type = Given
	} else {
		e.Type = Received
	}
	return e
}

// Entries mirrors those that the supplier's own book would have.
func (p Purchase) Entries() []Entry {
	entries := p.Invoice.Entries()
	for i, entry := range entries {
		entries[i] = entry.Mirrored()
		entries[i].Category, entries[i].Note = p.category(), p.entryNote()
	}
	return entries
}

func (p Purchase) category() string {
	if p.IsCreditNote() {
		return returnsCategory
	}
	return PurchaseCategory
}

// A return seldom has a number of its own.
func (p Purchase) entryNote() string {
	if p.Number == "" {
		return p.AgainstNumber
	}
	return p.Number
}

// KeptPayment is as an invoice's.
func (p Purchase) KeptPayment() (AddEntry, time.Time) {
	kept, at := p.Invoice.KeptPayment()
	entries := p.Entries()
	paid := entries[len(entries)-1]
	kept.Fields["type"], kept.Fields["note"], kept.Fields["forPurchase"] = paid.Type, paid.Note, kept.Fields["paymentFor"]
	delete(kept.Fields, "paymentFor")
	if !p.IsCreditNote() {
		kept.Fields["category"] = PurchaseCategory
	}
	return kept, at
}

// Checked is looser than an invoice's, since the paper is the supplier's: it may have any number or none, charge tax
// without a GSTIN, and round its total in a way of its own.
func (b Bought) Checked() (_ Bought, err error) {
	if b.Printed, err = b.Cleaned(); err != nil {
		return b, err
	}
	var c checker
	c.that(b.CustomerID != "", refusal.SupplierRequired, "supplierId")
	c.text("billNumber", &b.Number, rules.UpTo(bounds.MaxBillNumber))
	c.text("againstNumber", &b.AgainstNumber, rules.UpTo(bounds.MaxBillNumber))
	c.that(!b.ClaimsTax || b.MayClaimTax(), refusal.BadValue, "claimsTax")
	c.that(!b.ClaimsTax || b.Number != "" || b.IsCreditNote(), refusal.BillNumberRequired, "billNumber")
	c.that(b.DueDate+b.Terms == "", refusal.BadValue, "dueDate")
	_, addsUp := b.totalsDue()
	c.that(addsUp, refusal.WrongSums, "lines")
	c.that(b.Totals.RoundOff >= -bounds.MaxRoundOff && b.Totals.RoundOff <= bounds.MaxRoundOff, refusal.TotalDiffers, "payable")
	c.payable(b.Printed)
	return b, c.err
}

// MayClaimTax tells whether the bill has what input tax needs: GST, and both parties' GSTINs.
func (b Bought) MayClaimTax() bool {
	return b.Dealer == RegularDealer && b.Seller.GSTIN != "" && b.Buyer.GSTIN != ""
}

func (p *Purchase) check() error {
	checked, err := p.Bought().Checked()
	p.Printed = checked.Printed
	return err
}

func (p Purchase) printsAs(other Purchase) bool {
	return p.ClaimsTax == other.ClaimsTax && p.equal(other.Printed)
}

// AddPurchase records a purchase or a return, with its entries. An equal repeat changes nothing. A number that the
// supplier has used before is no reason to refuse it.
type AddPurchase struct {
	ID     string `json:"id"`
	Fields Bought `json:"fields"`
}

// Name implements Command.
func (AddPurchase) Name() string { return "purchase.add" }

// Rows implements Command.
func (c AddPurchase) Rows() []Ref {
	return declared[Purchase]().refs(c.ID, Values{"customerId": c.Fields.CustomerID})
}

func (c AddPurchase) extraBytes() int { return len(toJSON(c.Fields)) }

func (AddPurchase) checkFromDevice(args []byte) error {
	return refuseNewerFields(args, new(AddPurchase))
}

func (c AddPurchase) demand(*WorkingSet) demand {
	return demand{least: KindOf[Purchase]().toAddRow(&Purchase{Invoice: Invoice{Printed: c.Fields.Printed}})}
}

func (c AddPurchase) apply(ws *WorkingSet, s Signature) (Effect, error) {
	return addBill(ws, Purchase{Invoice{ID: c.ID, Printed: c.Fields.Printed, Trail: s.newTrail()}, c.Fields.ClaimsTax}, s)
}

// CancelPurchase cancels a purchase or a return for good, and strikes out its entries.
type CancelPurchase struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Name implements Command.
func (CancelPurchase) Name() string { return "purchase.cancel" }

// Rows implements Command.
func (c CancelPurchase) Rows() []Ref { return declared[Purchase]().refs(c.ID, nil) }

func (CancelPurchase) demand(*WorkingSet) demand { return KindOf[Purchase]().toChange() }

func (c CancelPurchase) apply(ws *WorkingSet, s Signature) (Effect, error) {
	return cancelBill[Purchase](ws, c.ID, c.Reason, s)
}
