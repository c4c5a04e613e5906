package importer

import (
	"slices"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// agreesWithRows tells whether a row's figures are the sums of the rows above: all, or those since the last total.
func (r *reader) agreesWithRows(row sheet.Row) bool {
	given, received := r.sumAt(row, Given)+r.sumAt(row, ToCollect), r.sumAt(row, Received)+r.sumAt(row, ToPay)
	if r.has(Given, Received) && r.kind != Balances {
		given, received = r.sumAt(row, Given), r.sumAt(row, Received)
	}
	single := r.sumAt(row, Amount)
	if r.kind == Balances && r.has(Balance) {
		single = r.sumAt(row, Balance)
	}
	return slices.ContainsFunc([]sum{*r.checks.whole, r.checks.sinceTotal}, func(s sum) bool {
		if single > 0 {
			return slices.Contains([]ledger.Paise{s.given + s.received, s.due(), -s.due(), s.given, s.received}, single)
		}
		balanced := given == received && given == max(s.given, s.received)
		return balanced || (given == 0 || given == s.given) && (received == 0 || received == s.received)
	})
}

// readTotal only warns of a total that is off: totals go stale, and leave out opening balances.
func (r *reader) readTotal(row sheet.Row) {
	if !r.checks.isFresh() && !r.checks.whole.opened && !r.agreesWithRows(row) {
		r.notices.add("totalDiffers", r.about("", row, -1))
	}
	r.checks.sinceTotal = sum{}
}

// isUnlabelledTotal judges a row with figures but no date and no name. While a question is open it counts as a total.
func (r *reader) isUnlabelledTotal(row sheet.Row) bool {
	says := func(roles ...Role) bool {
		return slices.ContainsFunc(r.all(roles...), func(column int) bool {
			return row.Cell(column) != "" || slices.Contains(row.Merged, column)
		})
	}
	if !r.has(Date, Name) || says(Date, Name) {
		return false
	}
	at := slices.IndexFunc(r.money, func(column int) bool { return cell.HasDigit(row.Cell(column)) })
	agrees, hasWords, several := r.agreesWithRows(row), says(Note, Type, Category), r.checks.whole.entries > 1
	kind := ""
	switch {
	case at < 0:
		return !hasWords
	case hasWords && (!agrees || !several || r.sumAt(row, Given)+r.sumAt(row, Received)+r.sumAt(row, Amount) == 0):
		return false
	case hasWords && (r.sumAt(row, Given) == 0 || r.sumAt(row, Received) == 0):
		kind = "totalOrEntry"
	case !agrees && !r.checks.whole.closed:
		kind = "strayAmount"
	case !several && !r.checks.whole.closed:
		r.notices.add("takenAsTotal", r.about("", row, -1))
	}
	if kind != "" {
		q := r.about(kind, row, r.money[at])
		if q.Choices = choices(skip, "add"); r.ask(q) == "add" {
			return false
		}
	}
	r.checks.sinceTotal = sum{}
	return true
}
