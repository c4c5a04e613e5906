package importer

import (
	"errors"
	"math"
	"regexp"
	"strconv"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// readListed reads one person's row in a list of balances.
func (r *reader) readListed(row sheet.Row) error {
	row = r.withoutRoundingDust(row)
	name := row.Cell(r.column(Name))
	if cell.IsNothing(name) && r.agreesWithRows(row) {
		r.checks.sinceTotal = sum{}
		return nil
	}
	if len(filledCells(row.Cells)) == 1 && isFooter(name) {
		return nil
	}
	amounts, ok := r.amountsAt(row, Balance, ToCollect, ToPay)
	if !ok {
		return nil
	}
	l := line{listed: true, mode: ledger.ModeCredit, source: r.sourceOf(row, r.money[0])}
	if cell.IsNothing(name) {
		ok = len(amounts) > 0 && r.mend(r.about("noName", row, amounts[0].column), l.takeTyped)
	} else {
		l.party, ok = r.partyAt(row, true, -1)
	}
	if !ok || !r.textAt(row, Note, ledger.MaxNote, &l.note) {
		return nil
	}
	if !cell.IsNothing(row.Cell(r.column(Date))) {
		if l.date, ok = r.dateAt(row); !ok {
			return nil
		}
	}
	for _, amount := range amounts {
		// Beside the two sides, a net balance only says the same again.
		if amount.role == Balance && len(amounts) > 1 {
			continue
		}
		way := r.balanceWay(row, amount, l.party)
		if way == "" {
			return nil
		}
		l.due, l.source = l.due+dueOf(way, amount.Paise), r.sourceOf(row, amount.column)
	}
	r.checks.count("", l)
	return r.emit(l)
}

var footerWords = regexp.MustCompile(`(?i):|\b20\d\d\b|\d[/.-]\d+[/.-]\d|^page\b|generated|printed|powered by`)

// isFooter knows a line such as "Generated on 02/04/2026" from a customer with nothing due.
func isFooter(text string) bool {
	return footerWords.MatchString(text) || cell.Meaning(text).Has(cell.Statement)
}

// withoutRoundingDust mends balances that formulas worked out: to a spreadsheet 1000.1 - 1000 is 0.100000000000023.
func (r *reader) withoutRoundingDust(row sheet.Row) sheet.Row {
	for _, column := range r.money {
		if figure, err := r.readFigure(row.Cell(column)); errors.Is(err, cell.ErrThirdDecimal) {
			number, err := strconv.ParseFloat(row.Cell(column), 64)
			if err == nil && math.Abs(math.Abs(number)*100-float64(figure.Paise)) < 1e-6 {
				row.Cells[column] = strconv.FormatInt(int64(math.Round(number*100)), 10) + "e-2"
			}
		}
	}
	return row
}

// balanceWay gives the type of the entry that would make a balance, or "" if it is to be left out.
func (r *reader) balanceWay(row sheet.Row, amount amountCell, p party) string {
	way := map[Role]string{ToCollect: ledger.Given, ToPay: ledger.Received}[amount.role]
	word := row.Cell(r.column(Type))
	if sense := r.meaning(word); way == "" && amount.Way == "" && !cell.IsNothing(word) && (r.kind == Balances || sense.Has(cell.Direction)) {
		if way = (sense &^ cell.Balance).Way(r.typeWords|cell.Debit, true); way == "" {
			if way = r.askType(row); way == "" {
				return ""
			}
		}
	}
	if way == "" {
		way = amount.Way
	}
	// Some programs give what is to pay a minus sign as well as its own column or word.
	if amount.Negative && way != "" || amount.Way != "" && amount.Way != way {
		q := r.about("negative", row, amount.column)
		q.Choices = choices(given, received, skip)
		if !amount.Negative {
			q.Kind, q.Other = "contradicts", q.Column
		}
		return wayOf[r.ask(q)]
	}
	if way != "" {
		return way
	}
	if net := r.netAt(row); net == amount.Paise && r.kind == Balances {
		return ledger.Given
	} else if net == -amount.Paise && r.kind == Balances {
		return ledger.Received
	}
	return r.bareWay(row, amount, p)
}

// bareWay reads a balance that has at most a sign. Above zero it is to collect, as in the book itself.
func (r *reader) bareWay(row sheet.Row, amount amountCell, p party) string {
	if p.name == "" { // cash in hand
		return opposedIf(amount.Negative, ledger.Received)
	}
	kind, usual := "balanceSign", "collect"
	switch {
	case p.supplier:
		kind, usual = "supplierSign", ""
	case amount.column >= 0 && r.meaning(r.headings[amount.column])&cell.Direction == cell.Credit:
		usual = "" // udhaar to a shopkeeper, and an advance to an accountant
	case r.hasSides && r.kind == Balances && !r.meaning(r.headings[amount.column]).Has(cell.ToCollect):
		q := r.about("noType", row, amount.column)
		q.Choices = choices(given, received, skip)
		return wayOf[r.ask(q)]
	}
	q := r.aboutAll(kind, row, amount.column)
	q.Name, q.Value, q.Choices = p.name, amount.Paise.Decimal(), choices("collect", "pay")
	return opposedIf(amount.Negative, map[string]string{"collect": ledger.Given, "pay": ledger.Received}[r.assume(q, usual)])
}

// netAt gives a row's given less its received.
func (r *reader) netAt(row sheet.Row) ledger.Paise {
	return r.sumAt(row, Given) - r.sumAt(row, Received)
}

func (r *reader) sumAt(row sheet.Row, role Role) (sum ledger.Paise) {
	for _, column := range r.columns[role] {
		figure, _ := r.readFigure(row.Cell(column)) // what cannot be read agrees with nothing
		sum += figure.Paise
	}
	return sum
}
