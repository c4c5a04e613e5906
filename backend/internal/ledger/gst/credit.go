package gst

import (
	"slices"

	"bahi/backend/internal/ledger/money"
)

// Slice takes value from a line of which taken has been credited. Each figure is a difference of two running shares,
// so the slices of a line add up to the line. A paisa that an earlier slice could not bear, or that a cancelled one
// has left over, is made up by the next.
func (a Amounts) Slice(taken Amounts, value money.Paise, pricesIncludeTax bool) Amounts {
	if value == 0 {
		return Amounts{}
	}
	share := func(figure, takenOfIt money.Paise) money.Paise {
		due := money.Portion(figure, int64(taken.Total), int64(a.Total))
		madeUp := min(max(due-takenOfIt, -1), 1)
		return max(money.Portion(figure, int64(taken.Total+value), int64(a.Total))-due+madeUp, 0)
	}
	half := min(share(a.CGST, taken.CGST), value/2)
	part := Amounts{
		LineDiscount: share(a.LineDiscount, taken.LineDiscount), BillDiscount: share(a.BillDiscount, taken.BillDiscount),
		CGST: half, SGST: half, IGST: min(share(a.IGST, taken.IGST), value), Total: value,
	}
	part.Taxable = value - part.tax()
	part.Gross = part.grossFrom(pricesIncludeTax)
	return part
}

func (a Amounts) grossFrom(pricesIncludeTax bool) money.Paise {
	if pricesIncludeTax {
		return a.Total + a.LineDiscount + a.BillDiscount
	}
	return a.Taxable + a.LineDiscount + a.BillDiscount
}

// IsFairCredit checks a credit note's line. It takes its share of the invoice's own tax, which
// rounding leaves within two paise of the tax on its value.
func (t Terms) IsFairCredit(line Line) bool {
	if figures := line.List(); slices.Min(figures) < 0 || slices.Max(figures) > 2*money.MaxAmount {
		return false
	}
	exact := Amounts{Gross: line.Total}.taxed(line.RateBp, t.InterState, true)
	head, exactHead, otherHead := line.CGST, exact.CGST, line.IGST
	if t.InterState {
		head, exactHead, otherHead = line.IGST, exact.IGST, line.CGST
	}
	isNear := head >= exactHead-2 && head <= exactHead+2 && (head == 0 || line.RateBp > 0)
	return isNear && otherHead == 0 && line.CGST == line.SGST && line.Total == line.Taxable+line.tax() &&
		line.Gross == line.grossFrom(t.PricesIncludeTax)
}
