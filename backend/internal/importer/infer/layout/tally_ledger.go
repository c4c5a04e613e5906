package layout

import (
	"regexp"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

var (
	ledgerTitle   = regexp.MustCompile(`^ledger( |$)`)
	cashBookTitle = regexp.MustCompile(`(cash|bank).* book$`)
)

// vouchers has the columns that Tally's ledger and its Day Book share.
type vouchers struct {
	*Table
	date, particulars, kind, debit, credit int
}

func (t *Table) hasVouchers() bool {
	return (t.hasHeadings("date", "particulars", "vch type") || t.hasHeadings("date", "particulars", "voucher type")) &&
		(t.hasHeadings("debit", "credit") || t.hasHeadings("debit amount", "credit amount"))
}

func (t *Table) isTallyLedger() bool {
	particulars := slices.IndexFunc(t.Headings, func(heading string) bool { return cell.Words(heading) == "particulars" })
	return t.hasVouchers() && (t.titled(ledgerTitle) != "" ||
		slices.ContainsFunc(t.sample, func(row sheet.Row) bool { return IsToOrBy(row.Cell(particulars)) }))
}

func (t *Table) findVouchers(gs guesses, debit, credit Role) vouchers {
	return vouchers{
		t, gs.assignByHeading(Date, "date"), gs.headed("particulars")[0].index, gs.assignByHeading(Type, "vch type", "voucher type"),
		gs.assignByHeading(debit, "debit", "debit amount"), gs.assignByHeading(credit, "credit", "credit amount"),
	}
}

// tallyLedger reads one or more parties' ledgers, or the ledger of the shop's own cash or bank account.
func (t *Table) tallyLedger(gs guesses) bool {
	if !t.isTallyLedger() {
		return false
	}
	debit, credit := Given, Received
	t.Program, t.Kind = "tallyLedger", PartyLedger
	if own := cell.Meaning(t.titled(cashBookTitle)); own != 0 || cell.Meaning(t.Party.Name) == cell.Cash {
		debit, credit = Received, Given
		t.Kind, t.PartyLabelled, t.InCash, t.Mode = CashBook, false, true, own.Mode()
	}
	v := t.findVouchers(gs, debit, credit)
	gs.assignByHeading(Balance, "balance")
	t.reader = func(iv *ask.Interview) func(sheet.Row) Row {
		var voucher, above sheet.Row
		return func(row sheet.Row) Row {
			defer func() { above = row }()
			switch label := v.label(row); {
			case cell.Key(row.Filled()[0]) == "ledgeraccount" && len(above.Cells) > 0:
				return Row{Row: sheet.Row{Number: row.Number, Cells: []string{"Ledger:", above.Filled()[0]}}}
			case cell.Words(row.Cell(0)) == "ledger" || len(row.Filled()) == 1 && ledgerTitle.MatchString(cell.Words(row.Cell(0))):
				return Row{Row: row}
			case row.Cell(v.kind) == t.Headings[v.kind]:
				return Row{Is: SkippedRow}
			case row.Cell(v.kind) != "" && !cell.IsFigure(row.Cell(v.kind)) && (row.Cell(v.date) != "" || !IsToOrBy(row.Cell(v.kind))):
				voucher = row
				return v.entry(row, label)
			case label.Has(cell.Opening) && label.Only(cell.Opening|cell.Balance):
				return v.balance(row, OpeningBalance)
			case label == cell.Closing|cell.Balance && cell.Key(row.Filled()[0]) != "carriedover":
				return v.balance(row, ClosingBalance)
			}
			return v.belowVoucher(row, voucher, iv)
		}
	}
	return true
}

// label gives the meaning of a row's first words after To or By.
func (v vouchers) label(row sheet.Row) cell.Sense {
	for column, text := range row.Cells {
		if text != "" && !v.isExtra(column) && !IsToOrBy(text) && !cell.IsFigure(text) && !cell.IsDate(text) {
			return cell.Meaning(text)
		}
	}
	return 0
}

// isExtra tells a column that someone has added to Tally's.
func (v vouchers) isExtra(column int) bool {
	return (v.Role(column) == Ignore || v.Role(column) == Note) && v.Headings[column] != "" && column != v.particulars
}

// entry takes a payment's mode from the ledger on its other side. A journal, like goods, moves no money.
func (v vouchers) entry(row sheet.Row, otherSide cell.Sense) Row {
	kind := cell.Meaning(row.Cell(v.kind))
	plain := Row{Row: row, Is: Entry, Mode: ledger.ModeCredit}
	switch {
	case kind.Has(cell.Goods) && !kind.Has(cell.Return):
		plain.Trade = kind & cell.Goods
	case kind.Has(cell.Payment|cell.Received) && (otherSide == 0 || otherSide.Has(cell.Cash)):
		plain.Mode = ledger.ModeCash
	case kind.Has(cell.Payment|cell.Received) && otherSide.Has(cell.UPI):
		plain.Mode = ledger.ModeUPI
	case kind.Has(cell.Payment | cell.Received):
		plain.Mode = ledger.ModeBank
	}
	return plain
}

// withSides moves each figure under Debit or Credit. A debit in the footer lies in a merged cell that begins far to
// the left, even under Date.
func (v vouchers) withSides(row sheet.Row, from int) sheet.Row {
	for column := from; column < min(v.debit, len(row.Cells)); column++ {
		if text := row.Cells[column]; cell.IsFigure(text) && row.Cell(v.debit) == "" {
			row = row.With(column, "").With(v.debit, text)
		}
	}
	return row
}

// balance goes by To or By, which is right where a figure stands under the wrong heading.
func (v vouchers) balance(row sheet.Row, is RowKind) Row {
	from := v.date + 1
	if is == ClosingBalance && len(row.Cells) <= v.debit && !slices.ContainsFunc(row.Cells[from:], cell.IsFigure) {
		from = v.date
	}
	row = v.withSides(row, from)
	debit, credit := row.Cell(v.debit), row.Cell(v.credit)
	if cell.IsNothing(debit) == cell.IsNothing(credit) || cell.Meaning(debit+credit).Has(cell.Debit|cell.Credit) && is == ClosingBalance {
		return Row{Row: row, Is: is}
	}
	figure, side, marker := debit, v.debit, cell.Key(row.Cell(v.particulars))
	if cell.IsNothing(debit) {
		figure, side = credit, v.credit
	}
	if marked, is := map[string]int{"to": v.debit, "by": v.credit}[marker]; is {
		side = marked
	}
	// A closing balance is written on the lighter side, to make the two agree.
	if is == ClosingBalance && IsToOrBy(marker) {
		figure += map[int]string{v.debit: " Cr", v.credit: " Dr"}[side]
	}
	return Row{Row: row.With(v.debit, "").With(v.credit, "").With(side, figure), Is: is}
}

// belowVoucher reads a row with no type: totals, which have no words, or a voucher's narration or breakdown.
func (v vouchers) belowVoucher(row, voucher sheet.Row, iv *ask.Interview) Row {
	label, column := v.label(row), v.debit
	if !cell.IsFigure(row.Cell(column)) {
		column = v.credit
	}
	figure, _ := cell.ReadFigure(row.Cell(column), cell.Point)
	switch dated := cell.IsDate(row.Cell(v.date)); {
	case label == 0 && (!dated || cell.IsFigure(row.Cell(v.date))) && !IsToOrBy(row.Cell(v.particulars)) &&
		!slices.ContainsFunc(row.Cells[:min(len(row.Cells), v.debit)], func(text string) bool { return text == "Dr" || text == "Cr" }), label.Only(cell.Total):
		return Row{Row: v.withSides(row, 0), Is: Total}
	case label.Only(cell.Opening | cell.Closing | cell.Balance | cell.Total): // carried over a page
		return Row{Row: v.withSides(row, v.date+1), Is: Total}
	case figure.Paise == 0:
		return Row{Is: SkippedRow}
	case dated:
		return Row{Row: row, Is: Entry}
	case figure.Way != "" || cell.IsNothing(voucher.Cell(column)) && len(voucher.Cells) > 0,
		slices.ContainsFunc(voucher.Cells, func(text string) bool { return cell.Words(text) == "as per details" }),
		slices.ContainsFunc(row.Cells, func(text string) bool { return billReference.MatchString(text) }):
		return Row{Is: SkippedRow}
	}
	due := map[int]money.Paise{v.debit: figure.Paise, v.credit: -figure.Paise}[column]
	q := v.About("breakdown", row, column)
	if q.Cause = "breakdown"; iv.Ask(q.Offering(ask.Adds(ask.Skip), ask.Adds(ask.Add, due))) == ask.Add {
		return Row{Row: row, Is: Entry}
	}
	return Row{Is: SkippedRow}
}

var billReference = regexp.MustCompile(`^(New Ref|Agst Ref|On Account|Advance)\b`)
