package importer

import (
	"slices"

	"bahi/backend/internal/importer/sheet"
)

// readRowOpening reads a column of opening balances that stands beside the amounts. Only a party's first is an entry;
// a later one must repeat it, or bring forward the rows above.
func (r *reader) readRowOpening(row sheet.Row, named bool) error {
	amounts, ok := r.amountsAt(row, Balance, ToCollect, ToPay)
	if !ok || len(amounts) == 0 {
		return nil
	}
	column := amounts[0].column
	l := line{opening: true, firstDate: r.firstDate, source: r.sourceOf(row, column)}
	if l.party, ok = r.partyAt(row, named, column); !ok {
		return nil
	}
	if l.date, ok = r.dateAt(row); !ok {
		return nil
	}
	// A row's type is that of its amount.
	untyped := sheet.Row{Number: row.Number, Cells: slices.Clone(row.Cells)}
	if at := r.column(Type); row.Cell(at) != "" {
		untyped.Cells[at] = ""
	}
	for _, amount := range amounts {
		way := r.balanceWay(untyped, amount, l.party)
		if way == "" {
			return nil
		}
		l.due += dueOf(way, amount.Paise)
	}
	above := r.checks.of(r.keyOf(l.party))
	switch {
	case l.due == above.due() || l.due == above.opening:
		return nil
	case above.entries == 0:
		above.opening = l.due
		return r.add(row, l, column)
	}
	q := r.about("openingColumn", row, column)
	q.Found = new(Rupees(above.due()))
	return r.stop(q)
}
