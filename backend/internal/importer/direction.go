package importer

import (
	"cmp"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// wayAt gives the type of an entry, or "" if it is to be left out.
func (r *reader) wayAt(row sheet.Row, amount amountCell, l line) string {
	way, word := map[Role]string{Given: ledger.Given, Received: ledger.Received}[amount.role], r.heading(amount.column)
	if amount.role != Given && amount.role != Received && amount.role != Amount {
		return r.balanceWay(row, amount, l.party)
	}
	if typeText := row.Cell(r.column(Type)); amount.role == Amount && !cell.IsNothing(typeText) {
		sense := r.meaning(typeText)
		way, word = sense.Way(r.typeWords|r.typeContext(l.party), l.name != ""), typeText
		if way == "" && l.opening {
			return r.balanceWay(row, amount, l.party)
		}
		if way == "" && amount.Way == "" {
			if way = r.askType(row); way == "" {
				return ""
			}
		}
	}
	kind := ""
	switch {
	case way == "" && amount.Way == "" && l.opening:
		return r.balanceWay(row, amount, l.party)
	case way == "" && amount.Way == "" && (r.has(Type) || r.hasSides):
		kind = "noType"
	case way == "" && amount.Way == "":
		q := r.aboutAll("direction", row, amount.column)
		q.Choices = choices(given, received)
		return opposedIf(amount.Negative, wayOf[r.ask(q)])
	case amount.Negative:
		kind = "negative"
	case way != "" && amount.Way != "" && way != amount.Way:
		kind = "contradicts"
	default:
		return cmp.Or(way, amount.Way)
	}
	q := r.about(kind, row, amount.column)
	if q.Other, q.Choices = word, choices(given, received, skip); kind == "noType" && r.has(Type) {
		q.Column = r.heading(r.column(Type))
	}
	return wayOf[r.ask(q)]
}

func (r *reader) typeContext(p party) (context cell.Sense) {
	if p.supplier {
		context |= cell.Supplier
	}
	if r.has(Paid) { // an accounting program's own words, which are the shop's side of things
		context |= cell.Supplier | cell.Payment
	}
	return context
}

func (r *reader) askType(row sheet.Row) string {
	q := r.about("type", row, r.column(Type))
	q.ID, q.Choices = "type:"+r.key(q.Value), choices(given, received, skip)
	return wayOf[r.ask(q)]
}

func opposedIf(opposed bool, way string) string {
	if !opposed {
		return way
	}
	return map[string]string{ledger.Given: ledger.Received, ledger.Received: ledger.Given}[way]
}
