package importer

import (
	"slices"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// settleDoubt gives false for a row that is to be left out.
func (r *reader) settleDoubt(row sheet.Row, is labels) (labels, bool) {
	if column := r.disputedLabel(row, is); is.doubt == "" && column >= 0 {
		is.doubt, is.doubted = "labelOrEntry", column
	}
	if is.doubt == "" || !slices.ContainsFunc(r.money, func(column int) bool { return cell.HasDigit(row.Cell(column)) }) {
		return is, true
	}
	q := r.about(is.doubt, row, is.doubted)
	q.Choices = choices(skip, "add")
	return labels{named: is.named}, r.ask(q) == "add"
}

// disputedLabel gives the column of a word that says one thing where the row's figures say another, or -1.
func (r *reader) disputedLabel(row sheet.Row, is labels) int {
	column := r.column(Name)
	if column < 0 {
		column = r.column(Note)
	}
	text := row.Cell(column)
	switch sense := r.meaning(text); {
	case cell.IsNothing(text) || is.total || is.opening:
	case is.closing:
		// Bal is a surname too.
		if r.kind == Balances && !is.named && !sense.Has(cell.Total|cell.Closing) && !r.sumsUp(row) {
			return column
		}
	// "April total" has a word too many to be sure of, and "Sum" or "Net" may be a name.
	case sense.Has(cell.Total), r.has(Name) && sense&^cell.Amount == 0 && !cell.HasDigit(text):
		if r.checks.whole.entries > 1 && r.sumsUp(row) {
			return column
		}
	}
	return -1
}

// sumsUp tells whether a row holds the totals of the rows above, or the difference between them.
func (r *reader) sumsUp(row sheet.Row) bool {
	net := r.checks.whole.due()
	sides := r.sumAt(row, Given) + r.sumAt(row, Received) + r.sumAt(row, ToCollect) + r.sumAt(row, ToPay)
	return r.agreesWithRows(row) || sides == max(net, -net) && net != 0
}
