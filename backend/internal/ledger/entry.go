package ledger

import (
	"cmp"

	"bahi/backend/internal/ledger/money"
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

var entryFields = fields[Entry]{
	textField("customerId", func(e *Entry) *string { return &e.CustomerID }, optional(cleanID)),
	textField("type", func(e *Entry) *string { return &e.Type }, required(EntryIncomplete, oneOf(Received, Given))),
	amountField("amountPaise", func(e *Entry) *money.Paise { return &e.AmountPaise }),
	textField("category", func(e *Entry) *string { return &e.Category }, required(EntryIncomplete, upTo(MaxCategory))),
	textField("mode", func(e *Entry) *string { return &e.Mode }, oneOf(ModeCash, ModeUPI, ModeBank, ModeCredit)),
	textField("note", func(e *Entry) *string { return &e.Note }, upTo(MaxNote)),
	textField("date", func(e *Entry) *string { return &e.Date }, cleanDate),
	textField("paymentFor", func(e *Entry) *string { return &e.PaymentFor }, optional(cleanID)),
	flagField("deleted", func(e *Entry) *bool { return &e.Deleted }),
}

// DefaultMode takes goods that go to a customer, or come from a supplier, to be on credit.
// customerKind is "" for an entry with no customer.
func DefaultMode(entryType, customerKind string) string {
	if entryType == Given && customerKind == Buyer || entryType == Received && customerKind == Supplier {
		return ModeCredit
	}
	return ModeCash
}

func entryRef(id string) Ref { return Ref{KindEntry, rowID(id)} }

func entryRows(id string, values Values) []Ref {
	customerID, _ := values["customerId"].(string)
	return []Ref{entryRef(id), customerRef(customerID)}
}

func (ws *WorkingSet) checkCustomerOf(entry Entry) error {
	if _, exists := ws.Customers[entry.CustomerID]; entry.CustomerID != "" && !exists {
		return RefuseField(CustomerNotFound, "customerId")
	}
	return nil
}

// AddEntry writes a new line. An equal repeat changes nothing.
type AddEntry struct {
	ID     string `json:"id"`
	Fields Values `json:"fields"`
}

// Name implements Command.
func (AddEntry) Name() string { return "entry.add" }

// Rows implements Command.
func (c AddEntry) Rows() []Ref { return entryRows(c.ID, c.Fields) }

func (c AddEntry) apply(ws *WorkingSet, s Signature) (Effect, error) {
	entry, err := c.typed()
	if err != nil {
		return Effect{}, err
	}
	if held, exists := ws.Entries[entry.ID]; exists {
		first, _, err := entryFields.rewind(held, held.History)
		// A repeat on another day must not differ by its defaults.
		entry.Date, entry.Mode = cmp.Or(entry.Date, first.Date), cmp.Or(entry.Mode, first.Mode)
		if err == nil && !entryFields.equal(&first, &entry) {
			err = Refuse(IDClash)
		}
		return Effect{}, err
	}
	if err := ws.checkCustomerOf(entry); err != nil {
		return Effect{}, err
	}
	entry.Date = cmp.Or(entry.Date, s.Today)
	entry.Mode = cmp.Or(entry.Mode, DefaultMode(entry.Type, ws.Customers[entry.CustomerID].Kind))
	entry.Trail = s.trail()
	ws.Entries[entry.ID] = entry
	effect := entryFields.created(entryRef(entry.ID), &entry)
	effect.Written = append(effect.Written, ws.revive(entry.CustomerID, s)...)
	return effect, nil
}

// typed gives the entry as far as the command spells it out, with no defaults.
func (c AddEntry) typed() (entry Entry, err error) {
	for _, name := range []string{"type", "amountPaise", "category"} {
		if value, given := c.Fields[name]; !given || value == "" {
			return entry, RefuseField(EntryIncomplete, name)
		}
	}
	if entry.ID, err = ParseID("id", c.ID); err != nil {
		return entry, err
	}
	if err = entryFields.set(&entry, c.Fields, true); err == nil && entry.Deleted {
		err = RefuseField(BadValue, "deleted")
	}
	return entry, err
}
