package infer

import (
	"cmp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/read/cell"
	"bahi/backend/internal/importer/read/sheet"
	"bahi/backend/internal/ledger"
)

// addPaid adds what the row says was paid of a bill: in a column of its own, by what is left, or by its status.
func (r *reader) addPaid(row layout.Row, bill Line, column int, step *step) error {
	if !r.isBill(row.Row, bill, column) {
		return nil
	}
	step.isBill = true
	whole, sign := max(bill.Due, -bill.Due), min(max(bill.Due, -1), 1)
	paid, ok := r.figureAt(row.Row, r.Column(layout.Paid))
	if r.Has(layout.Unpaid) {
		paid.Paise, ok = r.paidByUnpaid(row.Row, bill, whole)
	}
	if !ok {
		return nil
	}
	due := -sign * paid.Paise
	if paid.Negative || paid.Way != "" {
		if due = r.askWay("negative", row.Row, amount{paid, r.Column(layout.Paid)}, ""); due == 0 {
			return nil
		}
	}
	if left := bill.Due + due; left*sign > 0 && !slices.ContainsFunc(r.moves, func(other int) bool { return other != column && r.sumAt(row.Row, other) > 0 }) {
		due -= r.paidByStatus(row.Row, bill.Source, left, due == 0)
	}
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
	if l.Name == "" || r.Role(column) == layout.Day || !r.Has(layout.Paid, layout.Unpaid, layout.Status) && len(r.moves) > 1 {
		return false
	}
	sense := r.meaning(row.Cell(r.kind))
	return sense.Has(cell.Goods) || !sense.Has(cell.Payment) && (l.Due > 0) != (l.Supplier && !r.Has(layout.Paid))
}

func (r *reader) paidByUnpaid(row sheet.Row, bill Line, whole ledger.Paise) (ledger.Paise, bool) {
	column := r.Column(layout.Unpaid)
	left, ok := r.figureAt(row, column)
	switch {
	case !ok:
		return 0, false
	case row.Cell(column) == "":
		q := r.About("unpaidBlank", row, column)
		q.Value = bill.Source.Value
		return map[string]ledger.Paise{"paid": whole}[r.iv.Ask(q.Offering(ask.Leaves("paid"), ask.Leaves("unpaid", bill.Due)))], true
	case left.Paise > whole:
		r.trustRows("rowTotal", "total", r.About("", row, column), column, left.Paise, whole)
		return 0, true
	}
	return whole - left.Signed(), true
}

// paidByStatus asks where a row is marked as paid, or as partly paid, and shows no payment. It gives the part of left
// that was paid.
func (r *reader) paidByStatus(row sheet.Row, source ask.Cell, left ledger.Paise, nothingPaid bool) (paid ledger.Paise) {
	columns := r.All(layout.Status, layout.Note)
	if r.Kind == layout.Balances && r.kind >= 0 {
		columns = append(columns, r.kind)
	}
	for _, column := range columns {
		status := row.Cell(column)
		sense := r.meaning(status)
		partly := nothingPaid && r.Role(column) == layout.Status && strings.HasPrefix(cell.Key(status), "part")
		// A note such as "Cash received" describes a payment, where "Paid" alone describes a bill.
		if !partly && (r.Role(column) != layout.Status && !sense.Only(cell.Payment|cell.Settled) || !layout.SaysPaid(status)) {
			continue
		}
		q := r.About("status", row, column)
		q.Value, q.Other, q.Cause = source.Value, status, "status:"+r.key(status)
		if partly {
			q.Accept = func(typed string) bool {
				figure, err := cell.ReadFigure(typed, cell.Point)
				paid = figure.Paise * min(max(left, -1), 1)
				return err == nil && figure.Paise <= max(left, -left)
			}
		}
		if answer := r.iv.Ask(q.Offering(ask.Leaves("paid"), ask.Leaves("unpaid", left))); !strings.HasPrefix(answer, ask.Typed) {
			return map[string]ledger.Paise{"paid": left}[answer]
		}
		break
	}
	return paid
}
