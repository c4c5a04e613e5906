package layout

import (
	"fmt"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger/money"
)

// askAboutRunningTotals asks where a column headed as a total may count each person's earlier rows again.
// A column of balances would show that, and so would a price that the row's own amount fits.
func (t *Table) askAboutRunningTotals(gs guesses, iv *ask.Interview) {
	rows := slices.DeleteFunc(slices.Clone(t.sample), func(row sheet.Row) bool { return t.Has(Date) && t.dateIn(row) == "" && row.Cell(t.Column(Name)) == "" })
	if dated := slices.DeleteFunc(slices.Clone(rows), func(row sheet.Row) bool { return t.dateIn(row) == "" }); len(dated) > 0 {
		if t.NewestFirst = t.dateIn(dated[0]) > t.dateIn(dated[len(dated)-1]); t.NewestFirst {
			slices.Reverse(rows)
		}
	}
	if t.Program != "" || t.Kind != Entries && t.Kind != PartyLedger || t.Has(Balance, ToCollect, ToPay, Unpaid, Type, Day) {
		return
	}
	moves := gs.withRole(Given, Received, Amount)
	for _, g := range moves.filter(func(g *guess) bool { return g.sense.Has(cell.Total) && !slices.Contains(t.AtPrice, g.index) }) {
		last, steps := map[string]money.Paise{}, map[money.Paise]int{}
		for _, row := range rows {
			name, figure := cell.Key(row.Cell(t.Column(Name))), sumIn(row, guesses{g})
			if figure > 0 && last[name] > 0 {
				steps[(figure-last[name]).Sign()]++
			}
			if figure > 0 {
				last[name] = figure
			}
		}
		// A bill's total is its own, unless it only ever grows. A lone "Total udhar" falls with each payment.
		namesASide := g.sense.Has(cell.Movement &^ cell.Goods)
		if steps[-1] == 0 && steps[1] > 1 || namesASide && len(steps) > 0 && (steps[-1] == 0 || len(moves) == 1) {
			q := ask.Question{ID: fmt.Sprintf("runningTotal:%s:%d", t.Name, g.index), Kind: "runningTotal", Cell: g.first, Column: t.Heading(g.index)}
			if q.Choices = ask.ForFile("ownAmount", "soFar"); t.NewestFirst { // a row's own part is only known from the one before
				q.Kind, q.Choices = "totalsBackwards", q.Choices[:1]
			}
			if iv.Ask(q) == "soFar" {
				t.RunningTotals = append(t.RunningTotals, g.index)
			}
		}
	}
}

func (t *Table) dateIn(row sheet.Row) string {
	date, _ := t.Calendar.Read(row.Cell(t.Column(Date)))
	return date
}
