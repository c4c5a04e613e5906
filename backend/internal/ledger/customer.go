package ledger

import (
	"slices"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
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
	// CreditDays is how long they have to pay. Zero is no such term.
	CreditDays int64 `json:"creditDays"`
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

// KindCustomer declares Customer.
var KindCustomer = declare(declaration[Customer]{
	name: "customer", table: "customers",
	id: func(c *Customer) *string { return &c.ID },
	fields: fields[Customer]{
		textField("name", func(c *Customer) *string { return &c.Name }, rules.Required(refusal.CustomerNameRequired, rules.UpTo(bounds.MaxName))),
		textField("phone", func(c *Customer) *string { return &c.Phone }, rules.UpTo(bounds.MaxPhone)),
		textField("email", func(c *Customer) *string { return &c.Email }, rules.Optional(rules.Shaped(bounds.MaxEmail, rules.EmailLayout, refusal.BadEmail))),
		textField("address", func(c *Customer) *string { return &c.Address }, rules.UpTo(bounds.MaxAddress)),
		textField("category", func(c *Customer) *string { return &c.Category }, rules.UpTo(bounds.MaxCategory)),
		textField("kind", func(c *Customer) *string { return &c.Kind }, func(kind string) (string, refusal.Code) {
			if kind == "" {
				return Buyer, ""
			}
			return rules.OneOf(Buyer, Supplier)(kind)
		}),
		textField("gstin", func(c *Customer) *string { return &c.GSTIN }, rules.Optional(rules.BuyerGSTIN)),
		textField("state", func(c *Customer) *string { return &c.State }, rules.Optional(rules.State)),
		dateField("reminderDate", func(c *Customer) *string { return &c.ReminderDate }, rules.Optional(rules.Date)),
		flagField("archived", func(c *Customer) *bool { return &c.Archived }),
		numberField("creditLimitPaise", func(c *Customer) *money.Paise { return &c.CreditLimitPaise }, 0, money.MaxAmount, refusal.BadAmount),
		numberField("creditDays", func(c *Customer) *int64 { return &c.CreditDays }, 0, bounds.MaxCreditDays, refusal.BadCreditDays),
		textField("language", func(c *Customer) *string { return &c.Language }, rules.OneOf(append([]string{""}, contract.Languages...)...)).laterWins(),
		flagField("smsAlerts", func(c *Customer) *bool { return &c.SMSAlerts }),
		flagField("emailAlerts", func(c *Customer) *bool { return &c.EmailAlerts }),
		textField("lastContact", func(c *Customer) *string { return &c.LastContact }, rules.Optional(cleanContact)).laterWins().needs(Helper),
		idField("mergedInto", func(c *Customer) *string { return &c.MergedInto }, rules.Optional(rules.ID)).sibling().needs(Manager),
	},
	mutations:      []mutation{v1[AddCustomer](), v1[EditCustomer]()},
	conflicts:      byField,
	least:          leastRoles{add: Helper, change: Manager},
	validateChange: checkMergedInto,
	record:         History.withRecentContacts,
	merge:          mergeCustomer,
	replay:         replayOnCustomer,
})

// AddCustomer opens a page in the book.
type AddCustomer = Add[Customer]

// EditCustomer sets some fields of a customer.
type EditCustomer = Edit[Customer]

// MergeCustomer offers a copy of a customer.
type MergeCustomer = Merge[Customer]

// revive brings back an archived customer who has got an entry, and the one whose page shows it, so that no debt sits
// out of sight.
func (ws *WorkingSet) revive(id string, s Signature) (revived []Ref) {
	for _, id := range []string{id, ws.Survivor(id).ID} {
		customer := Get[Customer](ws, id)
		if _, done := customer.History.find(s.ID); done || !customer.Archived {
			continue
		}
		customer.Archived = false
		customer.History = customer.History.with(s.change(OpRevive, Values{"archived": true}))
		put(ws, customer)
		revived = append(revived, refTo[Customer](id))
	}
	return revived
}

// SurvivorOf gives the customer whose page shows id's entries. mergedInto has a key for every known customer, and a link
// to anyone else is ignored. Two devices can merge a pair in opposite directions; in such a cycle the smallest id survives.
func SurvivorOf(id string, mergedInto map[string]string) string {
	return survivorBy(id, func(id string) (string, bool) { next, known := mergedInto[id]; return next, known })
}

// Survivor is SurvivorOf among the working set's customers.
func (ws *WorkingSet) Survivor(id string) Customer {
	return Get[Customer](ws, survivorBy(id, func(id string) (string, bool) {
		c, known := Find[Customer](ws, id)
		return c.MergedInto, known
	}))
}

func survivorBy(id string, linkOf func(string) (next string, known bool)) string {
	var passed []string
	for !slices.Contains(passed, id) {
		passed = append(passed, id)
		next, _ := linkOf(id)
		if _, known := linkOf(next); next == "" || !known {
			return id
		}
		id = next
	}
	return slices.Min(passed[slices.Index(passed, id):])
}

// checkMergedInto holds a customer's new link to someone else who is in the book, on the same side of the counter.
func checkMergedInto(ws *WorkingSet, before, c Customer, _ Values) error {
	_, exists := Find[Customer](ws, c.MergedInto)
	switch {
	case c.MergedInto == "" || c.MergedInto == before.MergedInto:
		return nil
	case c.MergedInto == c.ID:
		return refusal.OfField(refusal.BadValue, "mergedInto")
	case !exists:
		return refusal.OfField(refusal.CustomerNotFound, "mergedInto")
	case ws.Survivor(c.MergedInto).Kind != c.Kind:
		return refusal.OfField(refusal.MergeKindsDiffer, "mergedInto")
	}
	return nil
}

// ReminderSetAt is the instant at which the customer's reminder date was last set.
func (c Customer) ReminderSetAt() string {
	if change, changed := c.History.lastToChange("reminderDate"); changed {
		return change.At
	}
	return c.CreatedAt
}

// LapsesReminder tells whether entries of one date, typed after the reminder date was set, cleared the debt that it
// was for, or began a new one after that date. They took what is due from before to after.
func (c Customer) LapsesReminder(before, after money.Paise, date string) bool {
	if c.Kind == Supplier {
		before, after = -before, -after
	}
	return before > 0 && after <= 0 || before <= 0 && after > 0 && date > c.ReminderDate
}
