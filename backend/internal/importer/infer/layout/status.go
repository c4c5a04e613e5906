package layout

import (
	"slices"

	"bahi/backend/internal/importer/read/cell"
	"bahi/backend/internal/ledger/money"
)

// holdsStatuses tells a column that says whether a bill is paid from one that says which way an amount went.
func (g *guess) holdsStatuses() bool {
	const statuses = cell.Payment | cell.Settled | cell.ToCollect | cell.Unpaid | cell.Succeeded | cell.Cancelled
	onesAndZeros := g.figures > 0 && g.above == 100*money.Paise(g.figures) && g.sense.Only(cell.Payment|cell.Settled)
	if onesAndZeros || g.sense.Has(cell.Payment|cell.Settled) && g.mostly(func(value string) bool { return slices.Contains(yesOrNo, cell.Key(value)) }) {
		return true
	}
	return (g.sense.Has(cell.Status) || g.said.Has(cell.Unpaid) && g.sense&^cell.Payment == 0) && g.said.Has(statuses) &&
		!g.said.Has(cell.Outward|cell.Credit|cell.Goods|cell.ToPay) && g.figures == 0
}

func (g *guess) holdsDates() bool {
	return g.mostly(func(value string) bool { return cell.IsDate(value) && !cell.IsFigure(value) })
}

// isDayOfPayment knows "Paid on", and a "Received" that has dates under it.
func (g *guess) isDayOfPayment() bool {
	const paying = cell.Payment | cell.Received | cell.Settled
	return g.sense.Has(paying) && g.sense.Only(paying|cell.Date) && g.holdsDates()
}

// yesOrNo has each word for yes before the word for no.
var yesOrNo = []string{
	"yes", "no", "y", "n", "true", "false", "haan", "nahi", "हाँ", "नहीं", "हां", "ना", "ਹਾਂ", "ਨਹੀਂ", "✓", "✗", "✔", "✘", "✅", "❌", "√", "x",
}

// SaysPaid tells whether a status means that nothing is left of a bill.
func SaysPaid(status string) bool {
	sense := cell.Meaning(status)
	return status == "1" || slices.Index(yesOrNo, cell.Key(status))%2 == 0 || sense.Has(cell.Payment|cell.Settled|cell.Received) &&
		sense.Only(cell.Payment|cell.Settled|cell.Received|cell.Cash|cell.UPI|cell.Bank)
}

// guessSales finds what else a register of sales says of each: its price, and that it was for cash and not on credit.
func (t *Table) guessSales(gs guesses) {
	quantities := gs.with(Ignore).where(func(g *guess) bool { return !g.chosen && g.figures > 0 }).headed("qty", "quantity", "kg", "litre", "ltr", "pcs", "मात्रा", "ਮਾਤਰਾ")
	rates := gs.with(Ignore).where(func(g *guess) bool { return !g.chosen && g.sense.Has(cell.Rate) && !g.sense.Has(cell.Part) })
	if len(quantities) > 0 && len(rates) > 0 && t.Kind != Balances && !gs.has(Day) {
		t.Priced = []int{quantities[0].index, rates[0].index}
	}
	if modes, moves := gs.with(Mode), gs.with(Given, Received, Amount); len(modes) > 0 && len(moves) == 1 && !gs.has(Paid, Unpaid, Status, Balance) {
		t.ModeSaysPaid = modes[0].said.Has(cell.Credit|cell.Given|cell.ToCollect) || moves[0].sense.Has(cell.Goods)
	}
}
