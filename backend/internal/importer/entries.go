package importer

import (
	"cmp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// amountCell is a cell that holds more than nothing.
type amountCell struct {
	cell.Figure
	column int
	role   Role
}

func (r *reader) amountsAt(row sheet.Row, roles ...Role) (amounts []amountCell, ok bool) {
	ok = true
	for _, role := range roles {
		for _, column := range r.columns[role] {
			figure, read := r.figureAt(row, column)
			if ok = ok && read; figure.Paise > 0 {
				amounts = append(amounts, amountCell{figure, column, role})
			}
		}
	}
	return amounts, ok
}

func dueOf(way string, amount ledger.Paise) ledger.Paise {
	if way == ledger.Received {
		return -amount
	}
	return amount
}

// readEntries reads an ordinary row. One with both sides filled is two entries: goods, and what was paid for them.
func (r *reader) readEntries(row sheet.Row, opening, previous, named bool) error {
	if !opening && !previous && r.isUnlabelledTotal(row) {
		return nil
	}
	amounts, ok := r.amountsAt(row, Given, Received, Amount)
	if ok && r.rowsOpen && !opening && !previous {
		if err := r.readRowOpening(row, named); err != nil {
			return err
		}
	}
	if ok && len(amounts) == 0 && (opening || previous || r.opensWithoutLabel(row)) {
		opening = true
		amounts, ok = r.openingAt(row)
	}
	if !ok {
		return nil
	}
	if len(amounts) == 0 {
		r.passOver(row, opening, named)
		return nil
	}
	l := line{opening: opening, firstDate: r.firstDate}
	if l.party, ok = r.partyAt(row, named, amounts[0].column); !ok || !r.describe(row, &l) {
		return nil
	}
	l.opening = opening || previous && amounts[0].role == Given && r.checks.of(r.keyOf(l.party)).entries == 0
	for _, amount := range amounts {
		way := r.wayAt(row, amount, l)
		if way == "" {
			continue
		}
		l.due, l.source = dueOf(way, amount.Paise), r.sourceOf(row, amount.column)
		if err := cmp.Or(r.add(row, l, amount.column), r.addPaid(row, l, amount)); err != nil {
			return err
		}
	}
	r.noteRunningBalance(row, l.party)
	return nil
}

// opensWithoutLabel asks about a khata whose first row has a balance and no amount.
func (r *reader) opensWithoutLabel(row sheet.Row) bool {
	balance, name := r.sumAt(row, Balance), r.owner.name
	if r.has(Name) {
		name = row.Cell(r.column(Name))
	}
	whole := r.checks.whole.due()
	if r.rowsOpen || balance == 0 || balance == max(whole, -whole) || !r.checks.isFresh() && (!r.has(Name) || name == "" || r.checks.of(r.key(name)).entries > 0) {
		return false
	}
	q := r.about("bareBalance", row, r.column(Balance))
	q.Choices = choices(skip, "add")
	return r.ask(q) == "add"
}

// openingAt finds an opening balance in a column of balances, or else in its own label: "Opening Balance: 400 Dr".
func (r *reader) openingAt(row sheet.Row) (amounts []amountCell, ok bool) {
	if amounts, ok = r.amountsAt(row, Balance, ToCollect, ToPay); len(amounts) > 0 || !ok {
		return amounts, ok
	}
	for column, text := range row.Cells[:min(len(row.Cells), len(r.headings))] {
		label, value, _ := strings.Cut(text, ":")
		if figure, err := r.readFigure(strings.Trim(value, " )")); err == nil && figure.Paise > 0 && figure.Paise <= ledger.MaxAmount && r.label(label).Has(cell.Opening) {
			return []amountCell{{figure, column, Balance}}, true
		}
	}
	return nil, true
}

// sourceOf is lighter than about, which is too slow to call for every row.
func (r *reader) sourceOf(row sheet.Row, column int) Question {
	return Question{Sheet: r.Name, Row: row.Number, Value: row.Cell(column)}
}

// passOver leaves out a row with no money in it, though the rows below may take their date or name from it.
func (r *reader) passOver(row sheet.Row, opening, named bool) {
	text := row.Cell(r.column(Date))
	dated := text != "" && r.date(text).err == nil
	if dated {
		r.lastDate = r.date(text).date
	}
	if named {
		r.lastParty, _ = r.namedParty(row)
	}
	if !opening && (named || dated && len(filledCells(row.Cells)) > 1) {
		r.notices.add("noAmount", r.about("", row, -1))
	}
}

func (r *reader) describe(row sheet.Row, l *line) (ok bool) {
	text := row.Cell(r.column(Date))
	if !l.opening || !cell.IsNothing(text) && !r.label(text).Has(cell.Opening|cell.Previous) {
		if l.date, ok = r.dateAt(row); !ok {
			return false
		}
		if text == "" && r.has(Date) && !slices.Contains(row.Merged, r.column(Date)) {
			r.notices.add("noDate", r.about("", row, -1))
		}
	}
	mode := r.meaning(row.Cell(r.column(Mode)))
	if l.mode = modeOf(mode); l.mode == "" && mode.Only(cell.Credit|cell.Given) {
		l.mode = ledger.ModeCredit
	}
	return r.textAt(row, Note, ledger.MaxNote, &l.note) && r.textAt(row, Category, ledger.MaxCategory, &l.category) &&
		r.textAt(row, Reference, ledger.MaxNote, &l.reference)
}

// addPaid adds what was settled on the spot. A payment's own row repeats its amount in that column, and is no bill.
func (r *reader) addPaid(row sheet.Row, bill line, amount amountCell) error {
	if amount.role != Amount || !r.has(Paid) || bill.name == "" || bill.opening {
		return nil
	}
	sense := r.meaning(row.Cell(r.column(Type)))
	if !sense.Has(cell.Goods) && (bill.due < 0 || sense.Has(cell.Payment)) {
		return nil
	}
	paid, ok := r.figureAt(row, r.column(Paid))
	if !ok || paid.Paise == 0 {
		return nil
	}
	way := ledger.Given
	if bill.due > 0 {
		way = ledger.Received
	}
	if way = r.wayAt(row, amountCell{paid, r.column(Paid), roleOfWay[way]}, bill); way == "" {
		return nil
	}
	bill.due, bill.mode = dueOf(way, paid.Paise), cmp.Or(modeOf(r.meaning(row.Cell(r.column(Mode)))), ledger.ModeCash)
	r.checks.count(r.keyOf(bill.party), bill)
	return r.emit(bill)
}

func (r *reader) add(row sheet.Row, l line, column int) error {
	if l.opening && !r.isNewOpening(row, l, column) {
		return nil
	}
	sense := r.meaning(row.Cell(r.column(Type)))
	switch {
	case l.opening, l.name != "" && sense.Has(cell.Goods):
		l.mode = ledger.ModeCredit
	case l.mode == "" && column >= 0:
		l.mode = modeOf(r.meaning(r.headings[column]))
	}
	if l.mode == "" && r.kind == CashBook {
		l.mode = ledger.ModeCash
	}
	r.checks.count(r.keyOf(l.party), l)
	return r.emit(l)
}
