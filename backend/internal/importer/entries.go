package importer

import (
	"cmp"
	"slices"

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
	if ok && len(amounts) == 0 && (opening || previous) {
		opening = true
		amounts, ok = r.amountsAt(row, Balance, ToCollect, ToPay)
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

// wayAt gives the type of an entry, or "" if it is to be left out.
func (r *reader) wayAt(row sheet.Row, amount amountCell, l line) string {
	way, word := map[Role]string{Given: ledger.Given, Received: ledger.Received}[amount.role], r.heading(amount.column)
	if amount.role != Given && amount.role != Received && amount.role != Amount {
		return r.balanceWay(row, amount, l.party)
	}
	if typeText := row.Cell(r.column(Type)); amount.role == Amount && !cell.IsNothing(typeText) {
		sense := r.meaning(typeText)
		way, word = sense.Way(r.typeWords|r.typeContext(l.party), l.name != ""), typeText
		if way == "" && l.opening {
			return r.balanceWay(row, amount, l.party)
		}
		if way == "" && amount.Way == "" {
			if way = r.askType(row); way == "" {
				return ""
			}
		}
	}
	kind := ""
	switch {
	case way == "" && amount.Way == "" && l.opening:
		return r.balanceWay(row, amount, l.party)
	case way == "" && amount.Way == "" && (r.has(Type) || r.hasSides):
		kind = "noType"
	case way == "" && amount.Way == "":
		q := r.aboutAll("direction", row, amount.column)
		q.Choices = choices(given, received)
		return opposedIf(amount.Negative, wayOf[r.ask(q)])
	case amount.Negative:
		kind = "negative"
	case way != "" && amount.Way != "" && way != amount.Way:
		kind = "contradicts"
	default:
		return cmp.Or(way, amount.Way)
	}
	q := r.about(kind, row, amount.column)
	if q.Other, q.Choices = word, choices(given, received, skip); kind == "noType" && r.has(Type) {
		q.Column = r.heading(r.column(Type))
	}
	return wayOf[r.ask(q)]
}

func (r *reader) typeContext(p party) (context cell.Sense) {
	if p.supplier {
		context |= cell.Supplier
	}
	if r.has(Paid) { // an accounting program's own words, which are the shop's side of things
		context |= cell.Supplier | cell.Payment
	}
	return context
}

func (r *reader) askType(row sheet.Row) string {
	q := r.about("type", row, r.column(Type))
	q.ID, q.Choices = "type:"+r.key(q.Value), choices(given, received, skip)
	return wayOf[r.ask(q)]
}

func opposedIf(opposed bool, way string) string {
	if !opposed {
		return way
	}
	return map[string]string{ledger.Given: ledger.Received, ledger.Received: ledger.Given}[way]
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
