package ledger

import (
	"strings"
	"time"
)

// A Command is one change to a book. Each checks its own input, so no caller can forget to.
type Command interface {
	// Name is what the journal calls it.
	Name() string
	// Rows lists what must be in the working set if it exists; the first is the row that the command is about.
	// The rows that those name are loaded too.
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

func (s Signature) newTrail() Trail { return Trail{CreatedAt: Instant(s.At), CreatedBy: s.By} }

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

func (d *declaration[R]) created(row *R) Effect {
	return Effect{Written: []Ref{d.Ref(row)}, After: d.unlike(new(R), row)}
}

func (d *declaration[R]) changed(from, to *R) Effect {
	return Effect{Written: []Ref{d.Ref(to)}, Before: d.unlike(to, from), After: d.unlike(from, to)}
}

// Creates tells whether a command makes a row, and so cannot depend on an earlier change to it.
func Creates(command Command) bool { return strings.HasSuffix(command.Name(), ".add") }

// ExtraBytes is about how many bytes a command stores beyond the values in its Effect.
func ExtraBytes(command Command) int {
	if large, is := command.(interface{ extraBytes() int }); is {
		return large.extraBytes()
	}
	return 0
}
