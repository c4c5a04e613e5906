package ledger

import (
	"cmp"

	"bahi/backend/internal/ledger/money"
	"bahi/sync/contract"
)

// Customer is someone with a page in the book. A supplier is one too.
type Customer struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Phone        string `json:"phone"`
	Email        string `json:"email"`
	Address      string `json:"address"`
	Category     string `json:"category"`
	Kind         string `json:"kind"`
	GSTIN        string `json:"gstin"`
	State        string `json:"state"`
	ReminderDate string `json:"reminderDate"`
	Archived     bool   `json:"archived"`
	// CreditLimitPaise only ever warns. Zero is no limit.
	CreditLimitPaise money.Paise `json:"creditLimitPaise"`
	// Language is that of messages to the customer; "" is the shop's.
	Language    string `json:"language"`
	SMSAlerts   bool   `json:"smsAlerts"`
	EmailAlerts bool   `json:"emailAlerts"`
	// LastContact is the draft or call that the owner last opened: its way, a space, and the instant.
	LastContact string `json:"lastContact"`
	// MergedInto is the customer whose page shows this one's entries: see SurvivorOf.
	MergedInto string `json:"mergedInto,omitempty"`
	Trail
}

// The kinds of customer.
const (
	Buyer    = "customer"
	Supplier = "supplier"
)

var customerFields = fields[Customer]{
	textField("name", func(c *Customer) *string { return &c.Name }, required(CustomerNameRequired, upTo(MaxName))),
	textField("phone", func(c *Customer) *string { return &c.Phone }, upTo(MaxPhone)),
	textField("email", func(c *Customer) *string { return &c.Email }, optional(shaped(MaxEmail, emailLayout, BadEmail))),
	textField("address", func(c *Customer) *string { return &c.Address }, upTo(MaxAddress)),
	textField("category", func(c *Customer) *string { return &c.Category }, upTo(MaxCategory)),
	textField("kind", func(c *Customer) *string { return &c.Kind }, func(kind string) (string, Code) {
		if kind == "" {
			return Buyer, ""
		}
		return oneOf(Buyer, Supplier)(kind)
	}),
	textField("gstin", func(c *Customer) *string { return &c.GSTIN }, optional(cleanBuyerGSTIN)),
	textField("state", func(c *Customer) *string { return &c.State }, optional(cleanState)),
	textField("reminderDate", func(c *Customer) *string { return &c.ReminderDate }, optional(cleanDate)),
	flagField("archived", func(c *Customer) *bool { return &c.Archived }),
	newField("creditLimitPaise", func(c *Customer) *money.Paise { return &c.CreditLimitPaise }, BadAmount, cleanCreditLimit),
	textField("language", func(c *Customer) *string { return &c.Language }, oneOf(append([]string{""}, contract.Languages...)...)).laterWins(),
	flagField("smsAlerts", func(c *Customer) *bool { return &c.SMSAlerts }),
	flagField("emailAlerts", func(c *Customer) *bool { return &c.EmailAlerts }),
	textField("lastContact", func(c *Customer) *string { return &c.LastContact }, optional(cleanContact)).laterWins(),
	textField("mergedInto", func(c *Customer) *string { return &c.MergedInto }, optional(cleanID)),
}

func customerRef(id string) Ref { return Ref{KindCustomer, rowID(id)} }

func customerRows(id string, values Values) []Ref {
	survivorID, _ := values["mergedInto"].(string)
	return []Ref{customerRef(id), customerRef(survivorID)}
}

// AddCustomer opens a page in the book. An equal repeat changes nothing.
type AddCustomer struct {
	ID     string `json:"id"`
	Fields Values `json:"fields"`
}

// Name implements Command.
func (AddCustomer) Name() string { return "customer.add" }

// Rows implements Command.
func (c AddCustomer) Rows() []Ref { return customerRows(c.ID, c.Fields) }

func (c AddCustomer) apply(ws *WorkingSet, s Signature) (Effect, error) {
	id, err := ParseID("id", c.ID)
	if err != nil {
		return Effect{}, err
	}
	customer := Customer{ID: id, Trail: s.trail()}
	if _, err := customerFields.patch(&customer, c.Fields); err != nil {
		return Effect{}, err
	}
	if err := customerFields.check(&customer); err != nil {
		return Effect{}, err
	}
	if held, exists := ws.Customers[id]; exists {
		first, _, err := customerFields.rewind(held, held.History)
		if err == nil && !customerFields.equal(&first, &customer) {
			err = Refuse(IDClash)
		}
		return Effect{}, err
	}
	if err := ws.checkMergedInto(customer); err != nil {
		return Effect{}, err
	}
	ws.Customers[id] = customer
	return customerFields.created(customerRef(id), &customer), nil
}

// EditCustomer sets some fields of a customer, but for those that no longer hold what Seen has.
type EditCustomer struct {
	ID     string `json:"id"`
	Fields Values `json:"fields"`
	Seen   Values `json:"seen,omitzero"`
}

// Name implements Command.
func (EditCustomer) Name() string { return "customer.edit" }

// Rows implements Command.
func (c EditCustomer) Rows() []Ref { return customerRows(c.ID, c.Fields) }

func (c EditCustomer) apply(ws *WorkingSet, s Signature) (Effect, error) {
	id, err := ParseID("id", c.ID)
	if err != nil {
		return Effect{}, err
	}
	before, exists := ws.Customers[id]
	if !exists {
		return Effect{}, Refuse(CustomerNotFound)
	}
	wanted := step{Change: s.change(OpEdit, nil), values: c.Fields, seen: c.Seen}
	if done, err := customerFields.repeated(before, before.History, wanted); done {
		return Effect{}, err
	}
	customer, clash, err := customerFields.edit(before, wanted)
	if err == nil && customer.MergedInto != before.MergedInto {
		err = ws.checkMergedInto(customer)
	}
	if err != nil || customerFields.equal(&before, &customer) {
		return Effect{}, cmp.Or(err, clashIn(clash))
	}
	if err := before.History.checkRoom(); err != nil {
		return Effect{}, err
	}
	effect := customerFields.changed(customerRef(id), &before, &customer)
	customer.History = customer.History.withEdit(s.change(OpEdit, effect.Before))
	ws.Customers[id] = customer
	return effect, clashIn(clash)
}

// revive brings back an archived customer who has got an entry, and the one whose page shows it, so that no debt sits
// out of sight.
func (ws *WorkingSet) revive(id string, s Signature) (revived []Ref) {
	for _, id := range []string{id, ws.Survivor(id).ID} {
		customer := ws.Customers[id]
		if _, done := customer.History.find(s.ID); done || !customer.Archived {
			continue
		}
		customer.Archived = false
		customer.History = customer.History.with(s.change(OpRevive, Values{"archived": true}))
		ws.Customers[id] = customer
		revived = append(revived, customerRef(id))
	}
	return revived
}
