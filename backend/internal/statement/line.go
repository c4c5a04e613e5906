package statement

import (
	"slices"
	"strings"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/words"
)

// maxEarlier bounds what one entry with a long history adds to a page.
const maxEarlier = 4

// line is an entry as its customer reads it.
type line struct {
	Name, Date, Note string
	Amount, DueAfter money.Paise
	IncreasesDue     bool
	// EditedOn is the date of the last change that the customer could notice, or "".
	EditedOn string
	// Earlier has what the entry said before, oldest first.
	Earlier []string
}

func lineOf(entry book.StatementLine, account ledger.Account, w words.Words, showsNotes bool) line {
	nameOf := func(e ledger.Entry) string { return w.Say("meanings." + string(e.Meaning(account.Kind))) }
	// The owner agreed to show this customer's notes, not those of a customer who was merged into them.
	showsNotes = showsNotes && entry.CustomerID == account.ID
	l := line{
		Name: nameOf(entry.Entry), Date: entry.Date, Note: entry.Note,
		Amount: entry.AmountPaise, DueAfter: entry.DueAfter, IncreasesDue: entry.Type == ledger.Given,
	}
	// The note of an invoice's own entry is only its number.
	if !showsNotes && entry.InvoiceID == "" || strings.EqualFold(l.Note, l.Name) {
		l.Note = ""
	}
	for change, was := range ledger.Earlier(entry.Entry) {
		// What an entry said while it was someone else's is none of this customer's business.
		moved := !account.Holds(was.CustomerID)
		differs := nameOf(was) != l.Name || was.AmountPaise != l.Amount || was.Date != l.Date
		if at, ok := ledger.ParseInstant(change.At); ok && l.EditedOn == "" && (moved || differs || showsNotes && was.Note != entry.Note) {
			l.EditedOn = ledger.DateInIndia(at)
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
