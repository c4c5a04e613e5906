package infer

import (
	"cmp"
	"hash/maphash"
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

// settleByRemark asks where a row has no bill, and says that an opening balance or the whole account has been paid.
func (r *reader) settleByRemark(row layout.Row) error {
	opens := row.Is == layout.OpeningBalance || r.sumAt(row.Row, r.All(layout.Opening)...) > 0
	m, found := r.firstRemark(row.Row, func(m remark) bool {
		return m.Claim == cell.PaidUp && m.text != r.groupRemark || opens && m.isMark && m.Claim != cell.StillOwed
	})
	if !found || r.Kind == layout.CashBook || r.Program != "" {
		return nil
	}
	l, ok := r.describe(row, m.column)
	if !ok || l.Name == "" {
		return nil
	}
	left := r.accountOf(l.Party).due()
	if opens {
		left = r.accountOf(l.Party).opening
	} else if r.NewestFirst { // what was paid is in the rows below
		r.iv.Ask(r.aboutRemark("status", row.Row, m, l.Name).Offering(ask.ForFile("unpaid")...))
		return nil
	}
	if left == 0 {
		return nil
	}
	m.isMark, l.Opening = true, false
	r.remarks, l.Source = []remark{m}, ask.Cell{Sheet: r.Name, Row: row.Number, Value: left.Abs().Decimal()}
	return r.addPayment(row.Row, l, -r.paidByRemark(row.Row, l.Source, left, true, false))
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
// rate's column, where it is asked about. So is an amount that is not their product, where the other rows' are.
func (r *reader) withPrice(row sheet.Row, amounts []amount) (sheet.Row, []amount) {
	price := r.Price(row)
	for i, a := range amounts {
		if price > 0 && slices.Contains(r.AtPrice, a.column) && !layout.FitsPrice(a.Paise, price) {
			side := money.Paise(1)
			if r.Role(a.column) == layout.Received || r.roughDues(row)[0] == 0 {
				side = -1
			}
			q := r.About("rowTotal", row, a.column).Comparing(a.Paise, price)
			if r.iv.Ask(q.Offering(ask.Adds("asItIs", side*a.Paise), ask.Adds("atPrice", side*price))) == "atPrice" {
				amounts[i].Paise = price
			}
		}
	}
	goods, quantity, rate := r.All(layout.Given, layout.Amount), row.Cell(r.Priced[0]), row.Cell(r.Priced[1])
	if r.Context.Has(cell.Supplier) || r.Kind == layout.CashBook {
		goods = r.moves
	}
	if slices.ContainsFunc(goods, func(column int) bool { return cell.HasDigit(row.Cell(column)) }) {
		return row, amounts
	}
	// Beside a column for goods, the same sum on the other side is goods that came back.
	if price == 0 || len(goods) > 0 && slices.ContainsFunc(amounts, func(a amount) bool { return a.Paise == price }) {
		return row, amounts
	}
	return row.With(r.Priced[1], quantity+" × "+rate), slices.Insert(amounts, 0, amount{cell.Figure{Paise: price, Written: true}, r.Priced[1]})
}

// withoutRepeatedBill asks about a bill's total that is written again: beside each of its items, where the whole row
// repeats, or beside a later payment, which still counts. It gives false if nothing is left of the row.
func (r *reader) withoutRepeatedBill(row sheet.Row, amounts []amount) ([]amount, bool) {
	number := row.Cell(r.Column(layout.Reference))
	if len(amounts) == 0 || r.Program != "" || !cell.HasDigit(number) {
		return amounts, true
	}
	bill, date := amounts[0], maphash.String(r.seed, row.Cell(r.date))
	key := maphash.Comparable(r.seed, struct {
		number, name, kind string
		amount
	}{number, row.Cell(r.name), row.Cell(r.kind), bill})
	first, seen := r.bills[key]
	if !seen && len(r.bills) < 1_000_000 {
		r.bills[key] = date
	}
	isItem := first == date && number == r.above.Cell(r.Column(layout.Reference)) && row.Cell(bill.column) == r.above.Cell(bill.column)
	if !seen || !isItem && len(amounts) == 1 || isItem && r.Priced != nil && r.Price(row) == bill.Paise {
		return amounts, true
	}
	left := slices.DeleteFunc(slices.Clone(amounts[1:]), func(a amount) bool { return isItem && row.Cell(a.column) == r.above.Cell(a.column) })
	repeated := row
	for _, a := range left {
		repeated = repeated.With(a.column, "")
	}
	q := r.About("sameBill", row, bill.column)
	if q.Other = number; r.iv.Ask(q.Offering(ask.Adds(ask.Skip), ask.Adds(ask.Add, r.roughDues(repeated)...))) == ask.Add {
		return amounts, true
	}
	return left, len(left) > 0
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
