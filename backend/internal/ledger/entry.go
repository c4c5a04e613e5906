package ledger

import (
	"cmp"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

// Entry is one line of the book: money or goods, given or received.
type Entry struct {
	ID          string      `json:"id"`
	CustomerID  string      `json:"customerId"`
	Type        string      `json:"type"`
	AmountPaise money.Paise `json:"amountPaise"`
	Category    string      `json:"category"`
	Mode        string      `json:"mode"`
	Note        string      `json:"note"`
	Date        string      `json:"date"`
	Deleted     bool        `json:"deleted"`
	// InvoiceID is the invoice or credit note that the entry belongs to, and changes only with.
	InvoiceID string `json:"invoiceId,omitempty"`
	// PaymentFor is the invoice that the entry settles.
	PaymentFor string `json:"paymentFor,omitempty"`
	// PurchaseID and ForPurchase are the same for a purchase or a return.
	PurchaseID  string `json:"purchaseId,omitempty"`
	ForPurchase string `json:"forPurchase,omitempty"`
	// TakenBy is who came for the goods, if not the customer.
	TakenBy string `json:"takenBy,omitempty"`
	// ChequeID is the cheque whose clearing the entry is, and that it changes only with.
	ChequeID string `json:"chequeId,omitempty"`
	// DueDate is on the charge of an invoice that has one.
	DueDate string `json:"dueDate,omitempty"`
	// Only a delivery has these: see delivery.go.
	StandingOrderID string      `json:"standingOrderId,omitempty"`
	QuantityMilli   int64       `json:"quantityMilli,omitzero"`
	RatePaise       money.Paise `json:"ratePaise,omitzero"`
	Trail
}

// The types of entry.
const (
	Received = "income"
	Given    = "expense"
)

// The modes of an entry. On credit, no money moved.
const (
	ModeCash   = "cash"
	ModeUPI    = "upi"
	ModeBank   = "bank"
	ModeCredit = "credit"
)

// Meaning takes the kind of the entry's customer, or "" if it has none.
func (e Entry) Meaning(party string) meaning.Meaning {
	return meaning.Of(meaning.Form{
		IsReceived: e.Type == Received, InMoney: e.Mode != ModeCredit, Category: e.Category, Note: e.Note,
		NamesInvoice: e.InvoiceID != "" || e.PaymentFor != "", IsBounce: e.IsBounce(), NamesPurchase: e.NamesPurchase(),
		WithNobody: party == "", WithSupplier: party == Supplier,
	})
}

// KindEntry declares Entry.
var KindEntry = declare(declaration[Entry]{
	name: "entry", table: "entries",
	id: func(e *Entry) *string { return &e.ID },
	fields: fields[Entry]{
		idField("customerId", func(e *Entry) *string { return &e.CustomerID }, rules.Optional(rules.ID)).parent(KindCustomer),
		textField("type", func(e *Entry) *string { return &e.Type }, rules.Required(refusal.EntryIncomplete, rules.OneOf(Received, Given))),
		numberField("amountPaise", func(e *Entry) *money.Paise { return &e.AmountPaise }, 1, money.MaxAmount, refusal.BadAmount),
		textField("category", func(e *Entry) *string { return &e.Category }, rules.Required(refusal.EntryIncomplete, rules.UpTo(bounds.MaxCategory))),
		textField("mode", func(e *Entry) *string { return &e.Mode }, rules.OneOf(ModeCash, ModeUPI, ModeBank, ModeCredit)),
		textField("note", func(e *Entry) *string { return &e.Note }, rules.UpTo(bounds.MaxNote)),
		dateField("date", func(e *Entry) *string { return &e.Date }, rules.Date),
		storedField("invoiceId", TypeID, func(e *Entry) *string { return &e.InvoiceID }),
		idField("paymentFor", func(e *Entry) *string { return &e.PaymentFor }, rules.Optional(rules.ID)),
		storedField("purchaseId", TypeID, func(e *Entry) *string { return &e.PurchaseID }),
		idField("forPurchase", func(e *Entry) *string { return &e.ForPurchase }, rules.Optional(rules.ID)),
		textField("takenBy", func(e *Entry) *string { return &e.TakenBy }, rules.UpTo(bounds.MaxTakenBy)),
		storedField("chequeId", TypeID, func(e *Entry) *string { return &e.ChequeID }),
		storedField("dueDate", TypeDate, func(e *Entry) *string { return &e.DueDate }),
		idField("standingOrderId", func(e *Entry) *string { return &e.StandingOrderID }, rules.Optional(rules.ID)).fixed(),
		quantityField(func(e *Entry) *int64 { return &e.QuantityMilli }).orNone(),
		rateField(func(e *Entry) *money.Paise { return &e.RatePaise }).orNone(),
		flagField(deleted, func(e *Entry) *bool { return &e.Deleted }),
	},
	mutations: []mutation{v1[AddEntry](), v1[EditEntry](), v1[DeleteEntry](), v1[RestoreEntry]()},
	conflicts: wholeEdit,
	least:     leastRoles{add: Helper, change: Manager},
	after:     KindInvoice,
	validate:  checkDelivery,
	merge:     mergeEntry,
	replay:    replayOnEntry,
})

// Owing is what an entry adds to its customer's balance.
func (e Entry) Owing() money.Paise {
	switch {
	case e.Deleted:
		return 0
	case e.Type == Received:
		return -e.AmountPaise
	}
	return e.AmountPaise
}

// IsOfBill tells an entry that an invoice or a purchase wrote.
func (e Entry) IsOfBill() bool { return e.InvoiceID != "" || e.PurchaseID != "" }

// NamesPurchase tells an entry that a purchase wrote, or that settles one.
func (e Entry) NamesPurchase() bool { return e.PurchaseID != "" || e.ForPurchase != "" }

// IsDerived tells whether the entry follows from a bill or a cheque, and so changes only with it.
func (e Entry) IsDerived() bool { return e.IsOfBill() || e.ChequeID != "" }

// DefaultMode takes goods that go to a customer, or come from a supplier, to be on credit.
// customerKind is "" for an entry with no customer.
func DefaultMode(entryType, customerKind string) string {
	if entryType == Given && customerKind == Buyer || entryType == Received && customerKind == Supplier {
		return ModeCredit
	}
	return ModeCash
}

// AddEntry writes a new line. An equal repeat changes nothing.
type AddEntry struct {
	ID     string `json:"id"`
	Fields Values `json:"fields"`
}

// Name implements Command.
func (AddEntry) Name() string { return "entry.add" }

// Rows implements Command.
func (c AddEntry) Rows() []Ref { return declared[Entry]().refs(c.ID, c.Fields) }

func (c AddEntry) apply(ws *WorkingSet, s Signature) (Effect, error) { return c.applyOver(nil, ws, s) }

// applyOver lets a delivery replace a mark that was seen.
func (c AddEntry) applyOver(seen Values, ws *WorkingSet, s Signature) (Effect, error) {
	entry, err := c.typed()
	if err != nil {
		return Effect{}, err
	}
	d := declared[Entry]()
	if stored, exists := Find[Entry](ws, entry.ID); exists {
		if stored.isSameDelivery(entry) {
			return ws.markAgain(stored, entry, seen, s)
		}
		first, err := d.stateAfter(stored, "")
		// A repeat on another day must not differ by its defaults.
		entry.Date, entry.Mode = cmp.Or(entry.Date, first.Date), cmp.Or(entry.Mode, first.Mode)
		if err == nil && (stored.ChequeID != "" || !d.equal(&first, &entry)) {
			err = refusal.New(refusal.IDClash)
		}
		return Effect{}, err
	}
	entry.Date = cmp.Or(entry.Date, s.Today)
	entry.Mode = cmp.Or(entry.Mode, DefaultMode(entry.Type, Get[Customer](ws, entry.CustomerID).Kind))
	entry.Trail = s.newTrail()
	if err := d.store(ws, &entry); err != nil {
		return Effect{}, err
	}
	effect := d.created(&entry)
	if !entry.Deleted {
		effect.Written = append(effect.Written, ws.revive(entry.CustomerID, s)...)
	}
	return effect, nil
}

// typed gives the entry as far as the command spells it out, with no defaults.
func (c AddEntry) typed() (entry Entry, err error) {
	for _, name := range []string{"type", "amountPaise", "category"} {
		if value, given := c.Fields[name]; !given || value == "" {
			return entry, refusal.OfField(refusal.EntryIncomplete, name)
		}
	}
	if entry.ID, err = ParseID("id", c.ID); err != nil {
		return entry, err
	}
	if err = declared[Entry]().set(&entry, c.Fields, true); err == nil && entry.Deleted && (!entry.IsDelivery() || entry.IsUnmarked()) {
		err = refusal.OfField(refusal.BadValue, "deleted")
	}
	return entry, err
}
