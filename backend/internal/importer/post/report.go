package post

import (
	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/ledger/money"
)

const sampleEntries = 10

// Report says what an import did, or in a dry run would do.
type Report struct {
	Message string `json:"message"`
	DryRun  bool   `json:"dryRun"`
	// ID is for undoing the import. It is "" if the book is no different.
	ID     OptionalID   `json:"id"`
	Layout *layout.View `json:"layout"`

	EntriesAdded int `json:"entriesAdded"`
	// EntriesKnown counts those that the book already has.
	EntriesKnown   int `json:"entriesKnown"`
	CustomersAdded int `json:"customersAdded"`

	Balances []AccountBalance `json:"balances"`
	// ClosedDays has the days that the shop has closed, and whose cash changes.
	ClosedDays []book.ClosedDay `json:"closedDays"`
	// Sample has the first entries that are added.
	Sample []SampleEntry `json:"sample"`
	// Questions has those that were answered, and what was assumed without asking.
	Questions []ask.Question `json:"questions"`
	Notices   []ask.Notice   `json:"notices"`
	// Proofs is empty if the file stated nothing to check its rows against.
	Proofs []ask.Proof `json:"proofs"`
}

// OptionalID is an id that JSON shows as null when it is "".
type OptionalID string

// MarshalJSON implements json.Marshaler.
func (id OptionalID) MarshalJSON() ([]byte, error) {
	if id == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(id))
}

// AccountBalance is one customer's balance before and after. With no id it is that of the entries with no customer.
type AccountBalance struct {
	CustomerID    OptionalID `json:"customerId"`
	Name          string     `json:"name"`
	Phone         string     `json:"phone"`
	Kind          string     `json:"kind"`
	IsNew         bool       `json:"isNew"`
	EntriesAdded  int        `json:"entriesAdded"`
	BalanceBefore ask.Rupees `json:"balanceBefore"`
	BalanceDue    ask.Rupees `json:"balanceDue"`
}

// SampleEntry is a row as it was understood.
type SampleEntry struct {
	Row    int        `json:"row"`
	Date   string     `json:"date"`
	Name   string     `json:"name"`
	Type   string     `json:"type"`
	Amount ask.Rupees `json:"amount"`
	Note   string     `json:"note"`
}

func (a *account) due() money.Paise { return a.Balance.Due() + a.change }

func (a *account) summary() AccountBalance {
	return AccountBalance{OptionalID(a.ID), a.Name, a.Phone, a.Kind, a.isNew, a.added, ask.Rupees(a.Balance.Due()), ask.Rupees(a.due())}
}
