package infer

import (
	"cmp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// readEntries reads an ordinary row. One with both sides filled is two entries: goods, and what was paid for them.
func (r *reader) readEntries(row layout.Row) error {
	r.countColumns(row.Row)
	opening := row.Is == layout.OpeningBalance
	amounts, ok := r.amountsAt(row.Row, r.moves...)
	if ok && r.Priced != nil {
		row.Row, amounts = r.withPrice(row.Row, amounts)
	}
	if ok = ok && !r.isCancelled(row.Row, amounts); ok {
		amounts, ok = r.withoutRepeatedBill(row.Row, amounts)
	}
	if !ok {
		r.skipRow(row.Row)
		return nil
	}
	// A lone running total of nothing says that all has been paid.
	if len(amounts) == 0 && len(r.moves) == 1 && len(r.RunningTotals) == 1 && cell.HasDigit(row.Cell(r.moves[0])) {
		amounts = []amount{{column: r.moves[0]}}
	}
	if !opening {
		if err := r.readOpeningColumn(row.Row); err != nil {
			return err
		}
	}
	if len(amounts) == 0 {
		if amounts, ok = r.amountsElsewhere(row); !ok {
			return nil
		} else if len(amounts) == 0 {
			return r.settleByRemark(row)
		}
	}
	l, ok := r.describe(row, amounts[0].column)
	if !ok {
		return nil
	}
	if r.isCounterSale(row.Row, l.Name) {
		l.Party, row.Mode = layout.Party{}, ledger.ModeCash
		// The sale and its payment are one sum coming in.
		if paid := slices.IndexFunc(amounts, func(a amount) bool { return r.Role(a.column) == layout.Received }); paid >= 0 {
			amounts = amounts[paid : paid+1]
		}
		row.Reversed = r.Role(amounts[0].column) == layout.Given && !r.meaning(r.Heading(amounts[0].column)).Has(cell.Outward)
	}
	effect := r.startEffect(l.Party)
	hasAmount := slices.ContainsFunc(amounts, func(a amount) bool { return !slices.Contains(r.Remarks, a.column) && r.Role(a.column) != layout.Paise })
	for _, amount := range amounts {
		if err := r.readAmount(row, l, amount, &effect); err != nil {
			return err
		}
	}
	if opening {
		return r.settleByRemark(row)
	}
	if hasAmount {
		for _, stray := range r.strayFigures(row.Row, r.accountOf(l.Party).due(), false) {
			if err := r.readAmount(row, l, stray, &effect); err != nil {
				return err
			}
		}
	}
	r.checkRowTotal(row.Row, effect.given, effect.received)
	r.trackBalance(row.Row, l, effect)
	return r.addPaidByRemark(row.Row, effect)
}

func (r *reader) readAmount(row layout.Row, l Line, amount amount, effect *rowEffect) (err error) {
	ok, days := true, r.All(layout.Day)
	switch {
	case r.Role(amount.column) == layout.Day:
		l.Date, ok = r.dayOf(amount.column)
	case len(days) > 0 && r.date < 0 && !l.Opening: // what was paid for the month
		first, _ := r.dayOf(days[0])
		l.Date, ok = r.dayOf(days[len(days)-1])
		l.Date = max(l.Date, first)
	}
	if amount.Paise = r.multiplied(row.Row, amount); !ok {
		return nil
	}
	if amount.Paise > 0 {
		if l.Due = r.dueAt(row, amount, l); l.Name != "" && slices.Contains(r.money, amount.column) {
			l.Due = r.wayByRemark(row.Row, amount, l, l.Due)
		}
	}
	if slices.Contains(r.RunningTotals, amount.column) && (l.Due != 0 || amount.Paise == 0) {
		l.Due = r.sinceLastTotal(l, amount.column)
	}
	if l.Due == 0 {
		return nil
	}
	r.countDue(amount.column, l.Due)
	if row.Reversed {
		l.Due = -l.Due
	}
	effect.given, effect.received = effect.given+max(l.Due, 0), effect.received+max(-l.Due, 0)
	l.Source = r.At(row.Row, amount.column)
	if err := r.add(row, l, amount.column); err != nil || l.Opening {
		return err
	}
	return r.addPaid(row, l, amount.column, effect)
}

type partyColumn struct {
	account *account
	column  int
}

// sinceLastTotal gives what a running total has moved by.
func (r *reader) sinceLastTotal(l Line, column int) money.Paise {
	key := partyColumn{r.accountOf(l.Party), column}
	last := r.totalsSoFar[key]
	r.totalsSoFar[key] = l.Due
	return l.Due - last
}

// multiplied gives a day's quantity its price, and an amount its tax, if the owner says that they lack them.
func (r *reader) multiplied(row sheet.Row, amount amount) money.Paise {
	column, kind, asItIs, times := r.Column(layout.TaxRate), "beforeTax", "withTax", "addTax"
	if r.Role(amount.column) == layout.Day {
		column, kind, asItIs, times = r.Column(layout.Rate), "quantities", "rupees", "timesRate"
	}
	if column < 0 {
		return amount.Paise
	}
	factor, whole := r.looseFigure(strings.TrimRight(row.Cell(column), " %")).Paise, money.Paise(100)
	if kind == "beforeTax" {
		if factor < 100 { // a spreadsheet stores 18% as 0.18
			factor *= 100
		}
		factor, whole = 10_000+factor, 10_000
	}
	product := money.Paise(min(float64(amount.Paise)*float64(factor)/float64(whole)+0.5, float64(money.MaxAmount)))
	q := r.AboutAll(kind, row, amount.column)
	q.Column = r.Heading(column)
	return map[string]money.Paise{asItIs: amount.Paise, times: product}[r.iv.Ask(q.Offering(ask.Adds(asItIs, amount.Paise), ask.Adds(times, product)))]
}

// amountsElsewhere explains the figures of a row that has no amount. An opening balance may be in a column of
// balances or in its own label, any other balance must follow from the rows above, and a stray figure is a question.
func (r *reader) amountsElsewhere(row layout.Row) (amounts []amount, ok bool) {
	opening := row.Is == layout.OpeningBalance
	if opening {
		if amounts, ok = r.amountsAt(row.Row, r.balances...); len(amounts) > 0 || !ok {
			return amounts, ok
		}
	}
	for _, found := range r.figuresIn(row.Row) {
		role := r.Role(found.column)
		isStray := slices.Contains([]layout.Role{"", layout.Note, layout.Paid, layout.Type, layout.Paise}, role)
		if (isStray || opening && role != layout.Date && role != layout.Reference) && found.Paise.FitsAnEntry() {
			return []amount{found}, true
		}
	}
	dated := r.skipRow(row.Row)
	if strays := r.strayFigures(row.Row, 0, true); opening {
		return nil, true
	} else if len(strays) > 0 && (dated || r.isNamed(row.Row)) {
		return strays, true
	}
	if r.isNamed(row.Row) && !r.Has(layout.Day, layout.Opening) || dated && len(row.Filled()) > 1 {
		r.iv.Note("noAmount", r.At(row.Row, -1))
	}
	r.checkRowTotal(row.Row, 0, 0)
	isNil := cell.HasDigit(row.Cell(r.Column(layout.Balance))) && (r.isNamed(row.Row) || r.name < 0 && dated) && !r.Has(layout.Opening)
	if isNil || r.sumAt(row.Row, r.balances...) > 0 {
		l := Line{Party: r.lastParty, Date: r.lastDate}
		if r.name < 0 {
			l.Party, _ = r.ledgerOwner()
		}
		r.trackBalance(row.Row, l, r.startEffect(l.Party))
	}
	return nil, true
}

// skipRow leaves out a row, though the rows below may take their date or name from it.
func (r *reader) skipRow(row sheet.Row) (dated bool) {
	if read := r.readDate(row.Cell(r.date)); read.err == nil {
		r.lastDate, dated = read.date, true
	}
	if r.isNamed(row) {
		r.lastParty, _ = r.namedParty(row)
	}
	return dated
}

func (r *reader) describe(row layout.Row, amountColumn int) (l Line, ok bool) {
	l = Line{Opening: row.Is == layout.OpeningBalance, FirstDate: r.FirstDate, Trade: row.Trade, MonthFirst: r.Calendar.Order == cell.MonthFirst}
	if l.Party, ok = r.partyAt(row.Row, amountColumn); !ok {
		return l, false
	}
	text := row.Cell(r.date)
	if !l.Opening || !cell.IsNothing(text) && !r.label(text).Has(cell.Opening|cell.Previous) {
		if l.Date, ok = r.dateAt(row.Row, r.date); !ok {
			return l, false
		}
		if text == "" && r.date >= 0 && r.Program == "" && !slices.Contains(row.Merged, r.date) {
			r.iv.Note("noDate", r.At(row.Row, -1))
		}
	}
	mode := r.meaning(row.Cell(r.Column(layout.Mode)))
	if l.Stated.Mode = mode.Mode(); l.Stated.Mode == "" && mode.Only(cell.Credit|cell.Given) {
		l.Stated.Mode = ledger.ModeCredit
	}
	var note, category, reference bool
	l.Stated.Note, note = r.textAt(row.Row, layout.Note, ledger.MaxNote)
	l.Stated.Category, category = r.textAt(row.Row, layout.Category, ledger.MaxCategory)
	l.Reference, reference = r.textAt(row.Row, layout.Reference, ledger.MaxNote)
	return l, note && category && reference
}

// add fills in a line's details. What a layout or a heading implies is kept out of Stated, so that ids do not move.
func (r *reader) add(row layout.Row, l Line, column int) error {
	if l.Opening && !r.isNewOpening(row.Row, l, column) {
		return nil
	}
	heading := r.headingOf(column)
	switch {
	case l.Opening, l.Name != "" && r.Role(column) == layout.Amount && r.meaning(row.Cell(r.kind)).Has(cell.Goods):
		l.Stated.Mode = ledger.ModeCredit
	case l.Stated.Mode == "":
		l.Stated.Mode = heading.Mode()
	}
	if l.Stated.Mode == "" && r.InCash {
		l.Stated.Mode = ledger.ModeCash
	}
	l.Details = Details{cmp.Or(l.Stated.Note, ask.Shorten(row.Note)), l.Stated.Category, cmp.Or(r.Mode, row.Mode, l.Stated.Mode)}
	switch {
	case l.Opening:
		l.Mode = ledger.ModeCredit
	case l.Name == "" && l.Mode == ledger.ModeCredit && row.Mode != "":
		l.Mode = ledger.ModeCash
	case l.Name != "" && heading.Has(cell.Discount):
		l.Mode, l.Category = ledger.ModeCredit, ledger.DiscountCategory
	case l.Name != "" && (heading.Has(cell.Return) || r.isSaleWithMode(row.Row, column)):
		l.Mode = ledger.ModeCredit
	}
	return r.count(l)
}

// withoutRepeatedSheets asks about the rows that an earlier sheet of the same workbook has too. An opening balance
// that only brings the earlier sheets forward is left out.
func withoutRepeatedSheets(iv *ask.Interview, emit func(Line) error) func(Line) error {
	type seen struct {
		sheet string
		count int
	}
	type likeness struct {
		name, date string
		due        money.Paise
	}
	type standing struct {
		firstSheet string
		due        money.Paise
	}
	earlier, standings := map[likeness]seen{}, map[string]standing{}
	pass := emit
	emit = func(l Line) error {
		if name := cell.Key(l.Name); name != "" && !l.Listed {
			standings[name] = standing{cmp.Or(standings[name].firstSheet, l.Source.Sheet), standings[name].due + l.Due}
		}
		return pass(l)
	}
	return func(l Line) error {
		if above := standings[cell.Key(l.Name)]; l.Opening && above.firstSheet != "" && above.firstSheet != l.Source.Sheet {
			q := l.Source.About("laterOpening", 0).Comparing(l.Due, above.due)
			if q.Name = l.Name; l.Due == above.due || iv.Ask(q.Offering(ask.Leaves(ask.Skip, above.due), ask.Leaves(ask.Add, above.due+l.Due))) != ask.Add {
				return nil
			}
		}
		if l.Date == "" || l.Listed || l.Opening {
			return emit(l)
		}
		key := likeness{cell.Key(l.Name), l.Date, l.Due}
		switch first := earlier[key]; {
		case first.count > 0 && first.sheet != l.Source.Sheet:
			earlier[key] = seen{first.sheet, first.count - 1}
			q := l.Source.About("repeatedSheet", 0)
			if q.Name, q.Other = l.Name, first.sheet; iv.Ask(q.Offering(ask.Adds(ask.Skip), ask.Adds(ask.Add, l.Due))) != ask.Add {
				return nil
			}
		case len(earlier) < 1_000_000:
			earlier[key] = seen{l.Source.Sheet, first.count + 1}
		}
		return emit(l)
	}
}
