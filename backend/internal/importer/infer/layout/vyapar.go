package layout

import (
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// vyaparParties reads the party report. The firm's own fields follow its columns, and are no money.
func (t *Table) vyaparParties(gs guesses) bool {
	if !t.hasHeadings("name", "gstin", "receivable balance", "payable balance") {
		return false
	}
	t.Program, t.Kind = "vyaparParties", Balances
	gs.assignByHeading(ToCollect, "receivable balance")
	gs.assignByHeading(ToPay, "payable balance")
	return true
}

func (t *Table) isVyaparReport() bool {
	return t.hasHeadings("date", "party name", "transaction type", "total amount", "received paid amount")
}

// vyaparSales reads the sale report, and the purchase report, which has the same columns.
func (t *Table) vyaparSales(gs guesses) bool {
	if !t.isVyaparReport() {
		return false
	}
	t.Program, t.Kind, t.Context = "vyaparSales", Entries, 0
	kind := gs.assignByHeading(Type, "transaction type")
	gs.assignByHeading(Reference, "invoice no", "ref no")
	gs.assignByHeading(Amount, "total amount")
	gs.assignByHeading(Paid, "received paid amount")
	gs.assignByHeading(Balance, "balance due")
	t.reader = func(iv *ask.Interview) func(sheet.Row) Row {
		meaning, words := cell.Memoize(cell.Meaning), cell.Memoize(cell.Words)
		return func(row sheet.Row) Row {
			switch sense := meaning(row.Cell(kind)); {
			case sense.Has(cell.Cancelled) || movesNoMoney.MatchString(words(row.Cell(kind))):
				iv.Note("noMoney", t.At(row, kind))
				return Row{Is: SkippedRow}
			case sense.Only(cell.Goods):
				return Row{Row: row, Trade: sense}
			}
			return Row{Row: row}
		}
	}
	return true
}

// withoutItemDetails leaves out the sheet that has a report's sales again, item by item.
func withoutItemDetails(tables []*Table) []*Table {
	if !slices.ContainsFunc(tables, (*Table).isVyaparReport) {
		return tables
	}
	return slices.DeleteFunc(tables, func(t *Table) bool { return t.hasHeadings("party name", "item name") && !t.isVyaparReport() })
}
