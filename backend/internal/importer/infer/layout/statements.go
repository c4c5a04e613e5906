package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// These match what cell.Words gives.
var (
	statementTotals = regexp.MustCompile(`^(opening|closing) bal(ance)?$|^(total |purchases )?(debit|credit|withdrawal|deposit)s?( amount)?$|` +
		`^money (paid|received) amount|^balance as on`)
	cardTotals = regexp.MustCompile(`^purchases debits$`)
	bankTitle  = regexp.MustCompile(`\b(ifsc?|micr|bank)\b`)
)

// asStatement reads the shop's own account. Its rows have no customer.
func (t *Table) asStatement(gs guesses, program, mode string, plain func(sheet.Row, *ask.Interview) Row) {
	t.Named = Named{Program: program, Mode: mode, Stated: statementTotals}
	t.Party, t.PartyLabelled = Party{}, false
	for _, g := range gs.withRole(Name) {
		if !g.chosen {
			g.role = Ignore
		}
	}
	t.reader = func(iv *ask.Interview) func(sheet.Row) Row {
		// A box of totals below the table has its labels in one row, and its figures under any of the table's headings.
		inBox := false
		return func(row sheet.Row) Row {
			boxed, date := inBox, row.Cell(t.Column(Date))
			inBox = !cell.Meaning(date).Has(cell.Date) && !slices.ContainsFunc(row.Cells, cell.IsFigure) &&
				slices.ContainsFunc(row.Cells, func(text string) bool { return statementTotals.MatchString(cell.Words(text)) })
			hasMoney := sumIn(row, gs.withRole(Money...)) > 0
			if boxed && !slices.ContainsFunc(row.Filled(), func(text string) bool { return cell.Words(text) != "" && !cell.IsFigure(text) }) || !hasMoney && !cell.IsDate(date) {
				return Row{Row: row, Is: OutsideTable}
			}
			read := plain(row, iv)
			if read.Is == Entry && !cell.IsDate(date) {
				read.Is = UnknownRow
			}
			return read
		}
	}
}

func asEntry(row sheet.Row, _ *ask.Interview) Row { return Row{Row: row, Is: Entry} }

func (t *Table) phonePe(gs guesses) bool {
	if !t.hasHeadings("date", "transaction details", "transaction type", "credit debit instrument", "amount") {
		return false
	}
	t.asStatement(gs, "phonePe", ledger.ModeUPI, asEntry)
	t.Kind, t.TypeWords = CashBook, cell.Debit|cell.Credit
	gs.assignByHeading(Type, "transaction type")
	gs.assignByHeading(Reference, "transaction id")
	gs.assignByHeading(Amount, "amount")
	return true
}

func (t *Table) isPaytm() bool {
	return t.hasHeadings("date", "transaction details", "your account", "amount")
}

// paytm has a minus on what was paid. A move between the owner's own accounts has no sign, and is in no total.
func (t *Table) paytm(gs guesses) bool {
	if !t.isPaytm() {
		return false
	}
	amount := gs.assignByHeading(Amount, "amount")
	gs.assignByHeading(Reference, "upi ref no")
	t.asStatement(gs, "paytm", ledger.ModeUPI, func(row sheet.Row, iv *ask.Interview) Row {
		text, all := row.Cell(amount), cell.Words(strings.Join(row.Cells, " "))
		switch {
		case strings.HasPrefix(text, "-"):
			return Row{Row: row.With(amount, text[1:]), Is: Entry, Way: ledger.Given}
		case !strings.HasPrefix(text, "+") && ownTransfer.MatchString(all):
			iv.Note("ownTransfer", t.At(row, amount))
			return Row{Is: SkippedRow}
		}
		return Row{Row: row, Is: Entry, Way: ledger.Received}
	})
	t.Kind = CashBook
	return true
}

var ownTransfer = regexp.MustCompile(`not included in total|added to upi lite|upi lite activation|self transfer|to self\b`)

// withoutPaytmSummary keeps the sheet of totals as the titles of the payments, to check them by.
func withoutPaytmSummary(tables []*Table) []*Table {
	payments := slices.IndexFunc(tables, (*Table).isPaytm)
	summary := slices.IndexFunc(tables, func(t *Table) bool { return t.Name == "Summary" })
	if payments < 0 || summary < 0 || summary == payments {
		return tables
	}
	rows, _ := tables[summary].Head(HeadRows) // it has just been read without fault
	// Below the totals the same labels head a row for each account.
	tables[payments].Titles = slices.DeleteFunc(rows, func(row sheet.Row) bool { return len(row.Filled()) != 2 })
	return slices.Delete(tables, summary, summary+1)
}

// cardStatement marks only the credits.
func (t *Table) cardStatement(gs guesses) bool {
	if !t.hasHeadings("transaction type", "date", "description", "amt", "debit credit") {
		return false
	}
	side := gs.assignByHeading(Type, "debit credit")
	gs.assignByHeading(Amount, "amt")
	t.asStatement(gs, "bank", ledger.ModeBank, func(row sheet.Row, _ *ask.Interview) Row {
		return Row{Row: row, Is: Entry, Way: cmp.Or(cell.Meaning(row.Cell(side)).Way(cell.Debit, false), ledger.Given)}
	})
	t.Kind, t.Stated = CashBook, cardTotals
	return true
}

// bankStatement knows any bank's by its running balance, beside a value date, withdrawals, or cheques under a bank's name.
func (t *Table) bankStatement(gs guesses) bool {
	withRole := func(parts ...string) guesses {
		return gs.filter(func(g *guess) bool {
			return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(g.words, part) })
		})
	}
	cheques := withRole("chq", "cheque")
	isBanks := len(withRole("value d")) > 0 || len(withRole("withdrawal")) > 0 && len(withRole("narration", "chq", "cheque")) > 0 ||
		len(cheques) > 0 && (t.titled(bankTitle) != "" || len(withRole("chqno", "tran date")) > 0)
	balances := gs.open(func(g *guess) bool { return g.sense.Has(cell.Balance) && !g.sense.Has(cell.Opening) })
	if !isBanks || len(balances) == 0 || !gs.has(Date) || gs.has(Name) {
		return false
	}
	if len(gs.headed("date")) == 0 {
		gs.assignByHeading(Date, "transaction date", "txn date", "tran date")
	}
	balances.assign(Balance, anyColumn)
	cheques.assign(Ignore, anyColumn)
	gs.assign(Ignore, func(g *guess) bool {
		return !g.sense.Has(cell.Amount|cell.Direction|cell.Type) || g.sense.Has(cell.Date) || g.words == "value dat"
	})
	t.asStatement(gs, "bank", ledger.ModeBank, func(row sheet.Row, _ *ask.Interview) Row { return Row{Row: row} })
	return true
}
