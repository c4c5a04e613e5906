package backup

import (
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// maxDifferences bounds the list in a Result. The counts go on.
const maxDifferences = 1000

// Result says what a restore does.
type Result struct {
	// Counts is by kind of row.
	Counts      map[string]Counts `json:"counts"`
	Differences []Difference      `json:"differences"`
	// NewCustomers lets the app look for people whom the book already has under another id.
	NewCustomers []NewCustomer `json:"newCustomers"`
	// ClosedDays has the days that the shop had closed, and whose cash changes.
	ClosedDays []book.ClosedDay `json:"closedDays"`
}

// Counts says what a restore does with the rows of one kind. Each row is counted once.
type Counts struct {
	Added   int `json:"added"`
	Updated int `json:"updated"`
	// Unchanged rows are in the book already, as the file has them or newer.
	Unchanged int `json:"unchanged"`
	// Conflicts are rows that the book and the file changed in different ways, and where the book's way stands.
	Conflicts int `json:"conflicts"`
}

// Difference is a row on which the book and the file disagree.
type Difference struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
	// Name, Date and AmountPaise are as the file has them.
	Name        string      `json:"name"`
	Date        string      `json:"date"`
	AmountPaise money.Paise `json:"amountPaise"`
	// Replaced is set where the file's values are taken, which only the profile of a shop with no entries allows.
	Replaced bool `json:"replaced"`
	// Fields is empty where the book has another record under the same id.
	Fields []ledger.Difference `json:"fields"`
}

// NewCustomer is a customer whom only the file has.
type NewCustomer struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phone string `json:"phone"`
	Kind  string `json:"kind"`
}

func (r *Result) count(kind string, more Counts) {
	c := r.Counts[kind]
	r.Counts[kind] = Counts{c.Added + more.Added, c.Updated + more.Updated, c.Unchanged + more.Unchanged, c.Conflicts + more.Conflicts}
}

// countWritten counts an offered row, and those that came with it, as an invoice's entries do. Their own rows in the
// file will find nothing left to do, and must not count as unchanged too.
func (r *Result) countWritten(written []ledger.Ref, each Counts) {
	for _, ref := range written {
		r.count(ref.Kind.Name, each)
		each.Unchanged = -1
	}
}

func (r *Result) noteDifference(command ledger.Command, name string, effect ledger.Effect, conflict bool) {
	if len(r.Differences) == maxDifferences || !conflict && len(effect.Differences) == 0 {
		return
	}
	row := command.Rows()[0]
	difference := Difference{
		Kind: row.Kind.Name, ID: row.ID, Name: name, Replaced: !conflict,
		Fields: append([]ledger.Difference{}, effect.Differences...),
	}
	if offer, isEntry := command.(ledger.MergeEntry); isEntry {
		difference.Date, difference.AmountPaise = offer.Row.Date, offer.Row.AmountPaise
	}
	r.Differences = append(r.Differences, difference)
}

func (r *Result) noteAdded(command ledger.Command) {
	if offer, isCustomer := command.(ledger.MergeCustomer); isCustomer && offer.Row.MergedInto == "" {
		c := offer.Row
		r.NewCustomers = append(r.NewCustomers, NewCustomer{c.ID, c.Name, c.Phone, c.Kind})
	}
}
