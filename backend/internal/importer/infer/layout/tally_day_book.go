package layout

import (
	"regexp"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// These match what cell.Words gives. A firm names its own voucher types and ledgers.
var (
	dayBookTitle = regexp.MustCompile(`(^day ?book|register)$`)
	movesNoMoney = regexp.MustCompile(`\b(orders?|po|delivery|dc|challan|stock|rejections?|contra|quotation|proforma|memorandum|` +
		`receipt note|material (in|out)|attendance)\b`)
	ownAccount = regexp.MustCompile(`\b(bank|cash|exp|expenses?|charges|fees?|rent|salary|salaries|wages|conv|conveyance|travell?ing|` +
		`repairs?|welfare|interest|tax|[csi]?gst|tds|suspense|stationery|stationary|electricity|drawings|capital|discount|round off|` +
		`as per details)\b|^(sales|purchases?)\b`)
	// A quantity has its unit in its number format, and shares a column with the amounts.
	quantity = regexp.MustCompile(`^-?[\d.,]+ \pL`)
)

// dayBook reads Tally's Day Book, and its registers of the same columns. Particulars is the party.
type dayBook struct {
	vouchers
	meaning func(string) cell.Sense
	words   func(string) string
	// trades has the names that bought or sold goods. They are parties, whatever they are called.
	trades map[string]bool
}

func (t *Table) tallyDayBook(gs guesses) bool {
	if !t.hasVouchers() || t.PartyLabelled || t.titled(dayBookTitle) == "" && !t.hasHeadings("debit amount") ||
		len(gs.withRole(Name).filter(func(g *guess) bool { return g.words != "particulars" })) > 0 {
		return false
	}
	t.Program, t.Kind, t.Context = "tallyDayBook", Entries, 0
	gs.assignByHeading(Reference, "vch no", "voucher no")
	gs.assignByHeading(Name, "particulars")
	d := dayBook{t.findVouchers(gs, Given, Received), cell.Memoize(cell.Meaning), cell.Memoize(cell.Words), map[string]bool{}}
	// The scan of the columns comes first, so trades is whole by the time that an answer counts.
	t.reader = func(iv *ask.Interview) func(sheet.Row) Row {
		var voucher sheet.Row
		return func(row sheet.Row) Row {
			if kind := row.Cell(d.kind); kind == t.Headings[d.kind] {
				return Row{Is: SkippedRow}
			} else if kind == "" || cell.IsFigure(kind) {
				return d.belowVoucher(row, voucher, iv)
			}
			voucher = row
			return d.read(row, iv)
		}
	}
	return true
}

func (d dayBook) read(row sheet.Row, iv *ask.Interview) Row {
	column, sign := d.debit, money.Paise(1)
	if figure, err := cell.ReadFigure(row.Cell(column), cell.Point); err == nil && figure.Paise == 0 {
		column, sign = d.credit, -1
	}
	figure, err := cell.ReadFigure(row.Cell(column), cell.Point)
	kind, name := d.words(row.Cell(d.kind)), row.Cell(d.particulars)
	if movesNoMoney.MatchString(kind) || err != nil && quantity.MatchString(row.Cell(column)) || cell.IsNothing(row.Cell(column)) {
		iv.Note("noMoney", d.At(row, column))
		return Row{Row: row, Is: SkippedRow}
	}
	plain, sense := d.entry(row, 0), d.meaning(kind)
	if strings.Contains(kind, "supply") {
		plain.Trade = map[money.Paise]cell.Sense{1: cell.Sale, -1: cell.Purchase}[sign]
	}
	if plain.Trade == 0 && !sense.Has(cell.Goods|cell.Payment|cell.Received) {
		q := d.About("voucherType", row, d.kind)
		q.ID, q.Cause, q.Name = "voucherType:"+cell.Key(q.Value), "", name
		if iv.Ask(q.Offering(ask.Adds(ask.Add, sign*figure.Paise), ask.Adds(ask.Skip))) != ask.Add {
			return Row{Row: row, Is: SkippedRow}
		}
	}
	if plain.Trade != 0 && !d.trades[name] && len(d.trades) < 1_000_000 {
		d.trades[strings.Clone(name)] = true
	}
	own := d.meaning(name)
	if name == "" && plain.Trade != 0 {
		own = cell.Cash
	}
	if own != cell.Cash {
		if d.trades[name] || !ownAccount.MatchString(d.words(name)) {
			return plain
		}
		q := d.About("notAParty", row, d.particulars)
		q.ID = "notAParty:" + cell.Key(name)
		if iv.Ask(q.Offering(ask.Leaves(ask.Nobody), ask.Leaves("party", sign*figure.Paise))) == "party" {
			return plain
		}
		// A journal with no party is nothing to a khata.
		if plain.Mode == ledger.ModeCredit {
			return Row{Row: row, Is: SkippedRow}
		}
	}
	// A debit to the shop's own cash or bank is money that came in.
	if plain.Row = row.With(d.particulars, ""); own == cell.Cash || own.Has(cell.Bank) && sense.Has(cell.Received) == (sign > 0) {
		plain.Mode, plain.Reversed = own.Mode(), true
	}
	plain.Note = name
	return plain
}

// tallyRegister reads a columnar register. Gross Total is what is owed, and the other columns are its parts.
func (t *Table) tallyRegister(gs guesses) bool {
	if !t.hasHeadings("date", "particulars", "gross total") {
		return false
	}
	t.Program, t.Kind = "tallyRegister", Entries
	t.TypeWords = cell.Sale | cell.Purchase
	gs.assignByHeading(Reference, "vch no", "voucher no")
	name, kind, amount := gs.assignByHeading(Name, "particulars"), gs.assignByHeading(Type, "vch type", "voucher type"), gs.assignByHeading(Amount, "gross total")
	gs.assign(Part, func(g *guess) bool { return g.index > amount || g.words == "value" })
	registerOf := cell.Meaning(t.titled(dayBookTitle)) & (cell.Goods | cell.Return)
	t.Context = 0
	t.reader = func(*ask.Interview) func(sheet.Row) Row {
		meaning := cell.Memoize(cell.Meaning)
		return func(row sheet.Row) Row {
			sense := meaning(row.Cell(kind)) & (cell.Goods | cell.Return)
			if sense == 0 {
				sense = registerOf
			}
			if sense == 0 || !cell.HasDigit(row.Cell(t.Column(Date))) && row.Cell(kind) == "" {
				return Row{Row: row}
			}
			plain := Row{Row: row, Is: Entry, Mode: ledger.ModeCredit, Way: sense.Way(t.TypeWords, true)}
			switch {
			case meaning(row.Cell(name)).Has(cell.Cancelled):
				return Row{Is: SkippedRow}
			case meaning(row.Cell(name)) == cell.Cash || row.Cell(name) == "":
				plain.Row, plain.Mode, plain.Reversed = row.With(name, ""), ledger.ModeCash, true
			case !sense.Has(cell.Return):
				plain.Trade = sense
			}
			return plain
		}
	}
	return true
}
