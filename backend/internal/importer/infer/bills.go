package infer

import (
	"cmp"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// addPaid adds what the row says was paid of a bill, in a column of its own or by what is left.
func (r *reader) addPaid(row layout.Row, bill Line, column int, effect *rowEffect) error {
	if r.Role(column) == layout.Day && bill.Due > 0 {
		effect.bill, effect.billColumn = bill, column
	}
	if effect.bill.Due != 0 || !r.isBill(row.Row, bill, column) {
		return nil
	}
	effect.bill, effect.billColumn = bill, column
	paid, ok := r.figureAt(row.Row, r.Column(layout.Paid))
	if r.Has(layout.Unpaid) {
		paid.Paise, ok = r.paidByUnpaid(row.Row, bill, bill.Due.Abs())
	}
	switch {
	case !ok:
		return nil
	case paid.Negative || paid.Way != "":
		return r.addPayment(row.Row, bill, r.askWay("negative", row.Row, amount{paid, r.Column(layout.Paid)}, ""))
	}
	return r.addPayment(row.Row, bill, -bill.Due.Sign()*paid.Paise)
}

// addPaidByRemark settles what a row leaves of its bill, if a remark and the owner say so.
func (r *reader) addPaidByRemark(row sheet.Row, effect rowEffect) error {
	bill := effect.bill
	if bill.Due == 0 || len(r.remarks) == 0 && !r.ModeSaysPaid {
		return nil
	}
	left := r.accountOf(bill.Party).moved() - effect.partyBefore
	if left.Sign() != bill.Due.Sign() {
		return nil
	}
	if left != bill.Due {
		bill.Source.Value = left.Abs().Decimal()
	}
	nothingPaid := left.Abs() == effect.given+effect.received
	return r.addPayment(row, bill, -r.paidByRemark(row, bill.Source, left, nothingPaid, r.isSaleWithMode(row, effect.billColumn)))
}

func (r *reader) addPayment(row sheet.Row, bill Line, due money.Paise) error {
	if due == 0 {
		return nil
	}
	bill.Due, bill.Trade = due, 0
	bill.Stated.Mode = cmp.Or(r.meaning(row.Cell(r.Column(layout.Mode))).Mode(), ledger.ModeCash)
	bill.Details = bill.Stated
	return r.count(bill)
}

// isBill tells goods from a payment, whose own row repeats its amount under Paid.
func (r *reader) isBill(row sheet.Row, l Line, column int) bool {
	if l.Name == "" || r.Role(column) == layout.Day {
		return false
	}
	sense := r.meaning(row.Cell(r.kind))
	return sense.Has(cell.Goods) || !sense.Has(cell.Payment) && (l.Due > 0) != (l.Supplier && !r.Has(layout.Paid))
}

// isSaleWithMode tells goods, whose mode is how they were paid for, from money that was lent in cash.
func (r *reader) isSaleWithMode(row sheet.Row, column int) bool {
	if !r.ModeSaysPaid || r.kind >= 0 {
		return r.ModeSaysPaid && r.meaning(row.Cell(r.kind)).Has(cell.Goods)
	}
	return r.Role(column) != layout.Received && !r.headingOf(column).Has(cell.Outward) || r.headingOf(column).Has(cell.Goods)
}

// withPrice gives a row that has a quantity and a rate, and no amount for them, their product. It stands in the
// rate's column, where it is asked about.
func (r *reader) withPrice(row sheet.Row, amounts []amount) (sheet.Row, []amount) {
	goods, quantity, rate := r.All(layout.Given, layout.Amount), row.Cell(r.Priced[0]), row.Cell(r.Priced[1])
	if r.Context.Has(cell.Supplier) || r.Kind == layout.CashBook {
		goods = r.moves
	}
	if slices.ContainsFunc(goods, func(column int) bool { return cell.HasDigit(row.Cell(column)) }) {
		return row, amounts
	}
	price := money.Paise(min(float64(r.looseFigure(quantity).Paise)*float64(r.looseFigure(rate).Paise)/100+0.5, float64(money.MaxAmount)))
	// Beside a column for goods, the same sum on the other side is goods that came back.
	if price == 0 || len(goods) > 0 && slices.ContainsFunc(amounts, func(a amount) bool { return a.Paise == price }) {
		return row, amounts
	}
	return row.With(r.Priced[1], quantity+" × "+rate), slices.Insert(amounts, 0, amount{cell.Figure{Paise: price, Written: true}, r.Priced[1]})
}

// repeatsBill asks about a bill's total that is written again beside each of its items.
func (r *reader) repeatsBill(row sheet.Row, amounts []amount) bool {
	number := r.Column(layout.Reference)
	if len(amounts) == 0 || r.Program != "" || !cell.HasDigit(row.Cell(number)) || r.Priced != nil && r.sumAt(row, r.Priced[0])*r.sumAt(row, r.Priced[1]) == 100*amounts[0].Paise ||
		slices.ContainsFunc([]int{number, r.name, r.date, r.kind, amounts[0].column}, func(column int) bool { return row.Cell(column) != r.above.Cell(column) }) {
		return false
	}
	q := r.About("sameBill", row, amounts[0].column)
	q.Other = row.Cell(number)
	return r.iv.Ask(q.Offering(ask.Adds(ask.Skip), ask.Adds(ask.Add, r.roughDues(row)...))) != ask.Add
}

func (r *reader) paidByUnpaid(row sheet.Row, bill Line, whole money.Paise) (money.Paise, bool) {
	column := r.Column(layout.Unpaid)
	left, ok := r.figureAt(row, column)
	switch {
	case !ok:
		return 0, false
	case row.Cell(column) == "":
		q := r.About("unpaidBlank", row, column)
		q.Value = bill.Source.Value
		return map[string]money.Paise{"paid": whole}[r.iv.Ask(q.Offering(ask.Leaves("paid"), ask.Leaves("unpaid", bill.Due)))], true
	case left.Paise > whole:
		r.askAboutMismatch("rowTotal", "total", r.About("", row, column), column, left.Paise, whole)
		return 0, true
	}
	return whole - left.Signed(), true
}
