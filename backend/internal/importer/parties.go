package importer

import (
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// partyAt gives whose a row is. An empty name is nobody's, unless the sheet's shape suggests otherwise.
func (r *reader) partyAt(row sheet.Row, named bool, amountColumn int) (p party, ok bool) {
	column := r.column(Name)
	if column < 0 {
		return r.ledgerOwner()
	}
	switch text := row.Cell(column); {
	case cell.IsDitto(text) || slices.Contains(row.Merged, column):
		return r.lastParty, true
	case !cell.IsNothing(text) && (named || !r.label(text).Has(cell.Opening|cell.Closing|cell.Previous)):
		r.sectionRow = sheet.Row{}
		if p, ok = r.namedParty(row); ok {
			r.lastParty = p
		}
		return p, ok
	case r.kind == CashBook:
		return party{}, true
	case r.sectionRow.Number > 0:
		return r.sectionParty(r.lastParty)
	case r.lastParty.name == "":
		return party{}, true
	}
	q, usual := r.aboutAll("blankName", row, amountColumn), nobody
	q.Choices = choices(nobody, above)
	if row.Cell(r.column(Date)) == "" {
		usual = ""
	}
	answer := r.assume(q, usual)
	if answer == above {
		p = r.lastParty
	}
	return p, answer != ""
}

func (r *reader) namedParty(row sheet.Row) (p party, ok bool) {
	column := r.column(Name)
	if !r.textAt(row, Name, ledger.MaxName, &p.name) || !r.textAt(row, Address, ledger.MaxAddress, &p.address) {
		return p, false
	}
	// Every Hindi name of one length would be the same customer.
	if isLost(p.name) && !r.mend(r.about("lostName", row, column), p.takeTyped) {
		return p, false
	}
	p.name = strings.Join(strings.Fields(p.name), " ")
	if p.phone = cell.ReadPhone(row.Cell(r.column(Phone))); len(p.phone) > ledger.MaxPhone || p.phone == "" && cell.HasDigit(row.Cell(r.column(Phone))) {
		p.phone = ""
		r.notices.add("badDetail", r.about("", row, r.column(Phone)))
	}
	if text := row.Cell(r.column(Email)); !cell.IsNothing(text) {
		if p.email, _ = ledger.CleanEmail(text); p.email == "" {
			r.notices.add("badDetail", r.about("", row, r.column(Email)))
		}
	}
	kind := r.meaning(row.Cell(r.column(PartyKind)))
	p.supplier = kind.Has(cell.Supplier) || r.context.Has(cell.Supplier) && !kind.Has(cell.Buyer)
	return p, true
}

func isLost(name string) bool {
	return strings.Contains(name, "??") && !strings.ContainsFunc(name, func(r rune) bool { return r > '@' }) || strings.ContainsRune(name, '\ufffd')
}

func (p *party) takeTyped(name string) bool {
	p.name, _ = ledger.CleanText("name", name, ledger.MaxName)
	return p.name != ""
}

// ledgerOwner gives whose a row is in a table with no column of names.
func (r *reader) ledgerOwner() (party, bool) {
	if r.kind == CashBook && !r.partyLabelled {
		return party{}, true
	}
	if r.sectionRow.Number > 0 {
		return r.sectionParty(r.owner)
	}
	if r.owner.name != r.party.name {
		return r.owner, true
	}
	q, usual := r.aboutAll("party", sheet.Row{}, -1), ""
	q.Choices, q.Typed = choices(nobody), true
	if r.Name != "" && cell.Meaning(r.Name) == cell.Unknown && !cell.HasDigit(r.Name) && r.Name != r.owner.name {
		q.Choices = append(q.Choices, Choice{"sheet", r.Name})
	}
	if r.owner.name != "" {
		q.Choices, usual = append(q.Choices, Choice{"title", r.owner.name}), "title"
	} else {
		q.Choices = append(q.Choices, r.titleNames...)
	}
	if r.kind == CashBook {
		usual = nobody
	}
	p := party{supplier: r.owner.supplier || r.context.Has(cell.Supplier)}
	switch answer := r.assume(q, usual); answer {
	case "", nobody:
		return party{}, answer != ""
	case "title":
		p.name, p.phone = r.owner.name, r.owner.phone
	case "sheet":
		p.name = r.Name
	default:
		p.name = strings.TrimPrefix(answer, typedPrefix)
	}
	if !p.takeTyped(p.name) {
		r.reopen(q)
	}
	return p, p.name != ""
}

func (r *reader) sectionParty(before party) (party, bool) {
	q := r.about("heading", r.sectionRow, -1)
	q.Value, q.Choices = filledCells(r.sectionRow.Cells)[0], choices("yes", nobody)
	if before.name != "" {
		q.Choices = append(q.Choices, Choice{above, before.name})
	}
	switch answer := r.ask(q); answer {
	case "yes":
		return party{name: shorten(q.Value)}, true
	case above:
		return before, true
	default:
		return party{}, answer != ""
	}
}
