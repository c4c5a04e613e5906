package ledger

import "time"

// Kind is a kind of row.
type Kind string

// The kinds of row, parents before their children.
const (
	KindProfile  Kind = "profile"
	KindCustomer Kind = "customer"
	KindReport   Kind = "report"
	KindInvoice  Kind = "invoice"
	KindEntry    Kind = "entry"
)

// Ref names one row of a shop. The profile has no id.
type Ref struct {
	Kind Kind
	ID   string
}

// A Command is one change to a book. Each checks its own input, so no caller can forget to.
type Command interface {
	// Name is what the journal calls it.
	Name() string
	// Rows lists what must be in the working set if it exists; the first is the row that the command is about.
	// An entry or an invoice brings its customer along.
	Rows() []Ref
	// apply changes the working set only by the effect that it gives.
	apply(*WorkingSet, Signature) (Effect, error)
}

// Signature says which change a command is, who typed it and when.
type Signature struct {
	ID string
	By string
	At time.Time
	// Today is the date of an entry that names none.
	Today string
}

func (s Signature) trail() Trail { return Trail{CreatedAt: Instant(s.At), CreatedBy: s.By} }

func (s Signature) change(op Op, old Values) Change {
	return Change{ID: s.ID, Op: op, By: s.By, At: Instant(s.At), Old: old}
}

// Effect is what a command did, for the audit record.
type Effect struct {
	// Written lists the rows that changed. It is empty for a repeat.
	Written []Ref
	// Before and After have the fields that changed in the command's own row. Before is nil for a new row.
	Before, After Values
	Why           string
	// Lost lists the changes that a merge kept in the history but could not apply.
	Lost []Loss
	// Differences lists the fields in which the offered copy and the book disagree.
	Differences []Difference
}

// Changed tells whether the book is any different.
func (e Effect) Changed() bool { return len(e.Written) > 0 }

// Created tells whether the command's row is new.
func (e Effect) Created() bool { return e.Changed() && e.Before == nil }

func (fs fields[R]) created(ref Ref, row *R) Effect {
	return Effect{Written: []Ref{ref}, After: fs.unlike(new(R), row)}
}

func (fs fields[R]) changed(ref Ref, from, to *R) Effect {
	return Effect{Written: []Ref{ref}, Before: fs.unlike(to, from), After: fs.unlike(from, to)}
}

// WorkingSet holds the few rows of a book that a batch of commands works on.
type WorkingSet struct {
	Profile   Profile
	Customers map[string]Customer
	Entries   map[string]Entry
	Invoices  map[string]Invoice
	Reports   map[string]Report
}

// Apply runs one command. A refused command leaves the working set as it was, with one exception: an edit of a customer or the
// profile that clashes in some fields still sets the others, and gives both an effect and EditConflict.
func (ws *WorkingSet) Apply(command Command, signature Signature) (Effect, error) {
	return command.apply(ws, signature)
}

// rowID gives an id as the working set holds it, or "" if it is no id at all.
func rowID(text string) string {
	id, _ := cleanID(text)
	return id
}
