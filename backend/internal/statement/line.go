package statement

import (
	"slices"
	"strings"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/words"
)

// maxEarlier bounds what one entry with a long history adds to a page.
const maxEarlier = 4

// line is an entry as its customer reads it.
type line struct {
	ID, Name, Date, Note, TakenBy string
	Amount, DueAfter              money.Paise
	IncreasesDue                  bool
	// EditedOn is the date of the last change that the customer could notice, or "".
	EditedOn string
	// Earlier has what the entry said before, oldest first.
	Earlier []string
	Files   []file
	// Working says how deliveries come to the Amount, and several have a Calendar.
	Working  string
	Calendar *monthGrid
	// Unlisted is as in monthly.Listed.
	Unlisted money.Paise
}

func lineOf(entry book.StatementLine, account balances.Account, w words.Words, showsNotes bool) line {
	nameOf := func(e ledger.Entry) string { return w.Say("meanings." + string(e.Meaning(account.Kind))) }
	// The owner agreed to show this customer's notes, not those of a customer who was merged into them.
	showsNotes = showsNotes && entry.CustomerID == account.ID
	l := line{
		ID: entry.ID, Name: nameOf(entry.Entry), Date: entry.Date, Note: entry.Note, TakenBy: entry.TakenBy,
		Amount: entry.AmountPaise, DueAfter: entry.DueAfter, IncreasesDue: entry.Type == ledger.Given,
	}
	// The note of a bill's own entry, or a cheque's, is only its number.
	if !showsNotes && !entry.IsDerived() || strings.EqualFold(l.Note, l.Name) {
		l.Note = ""
	}
	for change, was := range ledger.Earlier(entry.Entry) {
		if was.IsDelivery() && was.Deleted { // a skipped or unmarked day charged nothing
			continue
		}
		// What an entry said while it was someone else's is none of this customer's business.
		moved := !account.Holds(was.CustomerID)
		differs := nameOf(was) != l.Name || was.AmountPaise != l.Amount || was.Date != l.Date
		if at, ok := calendar.ParseInstant(change.At); ok && l.EditedOn == "" && (moved || differs || was.TakenBy != entry.TakenBy || showsNotes && was.Note != entry.Note) {
			l.EditedOn = calendar.DateInIndia(at)
		}
		if moved {
			break
		}
		description := was.AmountPaise.Rupees()
		if nameOf(was) != l.Name {
			description = nameOf(was) + " " + description
		}
		if was.Date != l.Date {
			description += " (" + w.Date(was.Date) + ")"
		}
		if differs && !slices.Contains(l.Earlier, description) {
			// The oldest takes the last place, since it is the one that the customer was first told.
			l.Earlier = append(l.Earlier[:min(len(l.Earlier), maxEarlier-1)], description)
		}
	}
	slices.Reverse(l.Earlier)
	return l
}
