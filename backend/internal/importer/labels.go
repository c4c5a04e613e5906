package importer

import (
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

const (
	owing = cell.Balance | cell.Standing
	// The words of a row that sums up others, and of one that states a balance.
	totalWords   = owing | cell.Total | cell.Closing | cell.Amount | cell.Currency | cell.Direction | cell.Cash | cell.Party
	balanceWords = owing | cell.Total | cell.Closing | cell.Amount | cell.Currency | cell.Debit | cell.Credit | cell.Cash |
		cell.Opening | cell.Previous
)

// labels is what a row's words say that it is.
type labels struct {
	// named says that the name column holds someone's name, and not a label.
	named                   bool
	opening, closing, total bool
	// previous is "Old dues", which is an opening balance at the top of a khata and a payment further down.
	previous bool
	// doubt is the question to ask of a row that only its words set apart from an entry, and doubted is their column.
	doubt   string
	doubted int
}

// Without its stroke, b/f or c/d may as well begin "C.D. Gupta" or "CD player".
var (
	initials  = regexp.MustCompile(`(?i)^[bc][. ]*[df]\b`)
	linkWords = regexp.MustCompile(`(?i)\b(to|from|as on|as at|balance)\b`)
)

// labelsOf is wary of a row with a date or a name: "Total Gas Agency" is a customer, and "Balance" can be a note.
func (r *reader) labelsOf(row sheet.Row, dated bool) (is labels) {
	dateColumn, nameColumn, typeColumn := r.column(Date), r.column(Name), r.column(Type)
	is.named = r.label(row.Cell(nameColumn)).Has(^(totalWords | balanceWords))
	is.named = is.named && !r.statesBalance(row.Cell(nameColumn))
	for _, column := range r.texts {
		text := row.Cell(column)
		if text == "" || dated && column == dateColumn {
			continue
		}
		label := r.label(text)
		if label.Has(cell.Balance) && label.Has(cell.Unknown) && initials.MatchString(text) && !linkWords.MatchString(text) {
			if dated || column == nameColumn {
				continue
			}
			is.doubt, is.doubted = "labelOrEntry", column
		}
		if label == cell.Unknown|cell.Cancelled {
			is.doubt, is.doubted = "cancelledRow", column
		}
		isAside := !dated && (!is.named || column == dateColumn) && column != typeColumn
		// "Opening balance as on 1 April" may go on with any words, but "Opening stock" may not.
		if label.Only(balanceWords) || label.Has(cell.Balance) && label.Only(balanceWords|cell.Unknown|cell.Other|cell.Date) {
			is.opening = is.opening || label.Has(cell.Opening)
			is.previous = is.previous || label.Has(cell.Previous) && label.Has(owing)
			if label.Has(cell.Closing) && (label.Has(owing) || !dated) || isAside && label.Has(owing) && !label.Has(cell.Unknown) {
				// "Closing balance cleared" is more likely the payment that cleared it.
				if is.closing = true; dated && label.Has(cell.Settled) {
					is.doubt, is.doubted = "labelOrEntry", column
				}
				continue
			}
		}
		// "Total for April" is a total, and "Colgate Total" is toothpaste.
		if isAside && r.meaning(text).Has(cell.Total) && r.meaning(text).Has(cell.Unknown) && slices.Contains(r.columns[Note], column) &&
			r.kind != Balances && (r.sumAt(row, Given) == 0 || r.sumAt(row, Received) == 0) && !r.agreesWithRows(row) {
			is.doubt, is.doubted = "labelOrEntry", column
		}
		is.total = is.total || isAside && r.meaning(text).Has(cell.Total) || column == nameColumn && r.isSubtotal(text) ||
			label.Has(cell.Total) && label.Only(totalWords) && (!dated || !is.named && (nameColumn >= 0 || label == cell.Total))
	}
	return is
}

// statesBalance knows "Opening balance as on 1 April" from a name, whatever words it ends in.
func (r *reader) statesBalance(text string) bool {
	label := r.label(text)
	return label.Has(cell.Balance) && label.Has(cell.Opening|cell.Closing) && linkWords.MatchString(text)
}

// isSubtotal knows the "Asha Rani Total" that a spreadsheet puts below Asha Rani's rows.
func (r *reader) isSubtotal(name string) bool {
	if !r.meaning(name).Has(cell.Total) {
		return false
	}
	before, after, found := strings.Cut(r.key(name), r.key(r.lastParty.name))
	return r.lastParty.name != "" && found && cell.Meaning(strings.TrimSuffix(before, "for")+" "+after) == cell.Total
}
