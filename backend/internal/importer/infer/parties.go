package infer

import (
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

const above = "above"

// partyAt gives whose a row is.
func (r *reader) partyAt(row sheet.Row, amountColumn int) (p layout.Party, ok bool) {
	switch text := r.nameAt(row); {
	case r.name < 0:
		r.lastParty, ok = r.ledgerOwner()
		return r.lastParty, ok
	case cell.IsDitto(text) || slices.Contains(row.Merged, r.name):
		return r.lastParty, true
	case text != "" && strings.HasPrefix(r.Program, "tally"), !cell.IsNothing(text) && (r.isNamed(row) || !r.label(text).Has(cell.Opening|cell.Closing|cell.Previous)):
		r.sectionRow = sheet.Row{}
		if p, ok = r.namedParty(row); ok {
			r.lastParty = p
		}
		return p, ok
	case r.Kind == layout.CashBook || r.Program != "":
		return p, true
	case r.sectionRow.Number > 0:
		return r.sectionParty(r.lastParty)
	case r.lastParty.Name == "":
		return p, true
	}
	// An empty name may be the one above, unless the sheet writes names again or calls the row an expense.
	usual, dues := "", r.roughDues(row)
	if row.Cell(r.date) != "" && (r.RepeatsNames || r.TypeWords.Has(cell.CashOut)) {
		usual = ask.Nobody
	}
	answer := r.iv.Assume(r.AboutAll("blankName", row, amountColumn).Offering(ask.Leaves(ask.Nobody), ask.Leaves(above, dues[0]+dues[1])), usual)
	if answer == above {
		p = r.lastParty
	}
	return p, answer != ""
}

// isCounterSale asks about the "Cash" that a register of sales has in place of a customer's name.
func (r *reader) isCounterSale(row sheet.Row, name string) bool {
	if sense := r.label(name); !sense.Has(cell.Cash) || !sense.Only(cell.Cash|cell.Sale|cell.Voucher) ||
		r.name < 0 || r.Program != "" || r.ofSuppliers || r.Kind != layout.Entries {
		return false
	}
	q, dues := r.About("notAParty", row, r.name), r.roughDues(row)
	q.ID, q.Value = "notAParty:"+r.key(name), name
	return r.iv.Ask(q.Offering(ask.Leaves(ask.Nobody), ask.Leaves("party", dues[0]+dues[1]))) == ask.Nobody
}

func (r *reader) namedParty(row sheet.Row) (p layout.Party, ok bool) {
	if p.Name, ok = r.textAt(row, layout.Name, ledger.MaxName); !ok {
		return p, false
	}
	// Every Hindi name of one length would be the same customer.
	if isLost(p.Name) {
		typed := p
		if ok = r.askToRetype("lostName", row, r.name, func(name string) bool { return takeName(&typed, name) }); !ok {
			return p, false
		}
		p = typed
	}
	if p.Name = strings.Join(strings.Fields(p.Name), " "); len(r.All(layout.Name)) > 1 {
		p.FirstName = row.Cell(r.name)
	}
	for _, column := range r.All(layout.Phone) {
		if p.Phone = cell.ReadPhone(row.Cell(column)); len(p.Phone) > ledger.MaxPhone || p.Phone == "" && cell.HasDigit(row.Cell(column)) {
			p.Phone = ""
			r.iv.Note("badDetail", r.At(row, column))
		} else if p.Phone != "" {
			break
		}
	}
	if text, _, _ := strings.Cut(row.Cell(r.Column(layout.Email)), " ::: "); !cell.IsNothing(text) {
		if p.Email, _ = ledger.CleanEmail(text); p.Email == "" {
			r.iv.Note("badDetail", r.At(row, -1))
		}
	}
	kind := r.meaning(row.Cell(r.Column(layout.PartyKind)))
	p.Supplier = kind.Has(cell.Supplier) || r.ofSuppliers && !kind.Has(cell.Buyer)
	p.Address, ok = r.textAt(row, layout.Address, ledger.MaxAddress)
	return p, ok
}

// readGroupHeading deals with a list that has its customers, and then under a heading its suppliers, or those who have paid.
func (r *reader) readGroupHeading(row sheet.Row) bool {
	texts := row.Filled()
	if len(texts) != 1 || r.name < 0 || cell.HasDigit(texts[0]) {
		return false
	}
	theirs, ours := cell.Supplier, cell.Buyer
	if r.Kind == layout.Balances && !r.Context.Has(cell.Supplier) {
		theirs, ours = theirs|cell.ToPay, ours|cell.ToCollect
	}
	switch sense, label := r.meaning(texts[0]), r.label(texts[0]); {
	case sense.Has(theirs|ours) && sense.Only(cell.Party|cell.Standing|cell.Statement):
		r.ofSuppliers, r.groupRemark = sense.Has(theirs), ""
	case r.Kind != layout.Contacts && len(texts[0]) > 2 && !sense.Has(cell.Total|cell.Closing|cell.Opening) &&
		(label.Has(cell.Settled|cell.Payment|cell.Cancelled|cell.Unpaid) || label.Has(cell.Direction) && !sense.Has(cell.Unknown) ||
			row.Number > r.above.Number+1 && sense.Has(cell.Direction)) &&
		slices.Contains([]string{row.Cell(0), row.Cell(r.name), row.Cell(r.date)}, texts[0]):
		r.groupRemark = texts[0]
	default:
		return false
	}
	return true
}

func (r *reader) isBuyer(row sheet.Row) bool {
	heading := r.headingOf(r.name)
	return r.meaning(row.Cell(r.Column(layout.PartyKind))).Has(cell.Buyer) || heading&(cell.Buyer|cell.Supplier) == cell.Buyer
}

// Saved in a code page, each Indian letter becomes a question mark. Opened in one, it becomes three Latin ones.
var garbled = regexp.MustCompile(`^[^\pL]*\?\?[^\pL]*$|\x{fffd}|à[¤¥¨©]`)

func isLost(name string) bool {
	return strings.ContainsAny(name, "?\ufffdà") && garbled.MatchString(name)
}

func takeName(p *layout.Party, name string) bool {
	p.Name, _ = ledger.CleanText("name", name, ledger.MaxName)
	return p.Name != ""
}

// ledgerOwner gives whose a row is in a table with no column of names.
func (r *reader) ledgerOwner() (layout.Party, bool) {
	switch {
	case r.Kind == layout.CashBook && !r.PartyLabelled:
		return layout.Party{}, true
	case r.sectionRow.Number > 0:
		return r.sectionParty(r.owner)
	case r.owner.Name != r.Party.Name:
		p := r.owner
		ok := takeName(&p, ask.Shorten(p.Name))
		return p, ok
	case r.titleOwner == nil:
		r.titleOwner = new(r.askOwner())
	}
	return r.titleOwner.Party, r.titleOwner.answered
}

type titleOwner struct {
	layout.Party
	answered bool
}

// askOwner asks once for all the sheets that are named alike, such as each after its customer.
func (r *reader) askOwner() titleOwner {
	p := layout.Party{Supplier: r.owner.Supplier || r.Context.Has(cell.Supplier)}
	q, usual := r.AboutAll("party", sheet.Row{}, -1).Offering(ask.ForFile(ask.Nobody)...), ""
	q.Example, q.Accept = ask.Typed+"Someone", func(typed string) bool { return takeName(&p, typed) }
	if r.Name != "" && cell.Meaning(r.Name) == cell.Unknown && !cell.HasDigit(r.Name) && r.Name != r.owner.Name {
		q.Choices, q.Cause = append(q.Choices, ask.Choice{Value: "sheet", Label: r.Name}), "party:sheet"
	}
	if r.owner.Name != "" {
		q.Choices, q.Cause, usual = append(q.Choices, ask.Choice{Value: "title", Label: r.owner.Name}), "party:title", "title"
	} else {
		q.Choices = append(q.Choices, r.TitleNames...)
	}
	if r.Kind == layout.CashBook {
		usual = ask.Nobody
	}
	switch answer := r.iv.Assume(q, usual); answer {
	case "", ask.Nobody:
		return titleOwner{answered: answer != ""}
	case "title":
		p.Name, p.Phone = r.owner.Name, r.owner.Phone
	case "sheet":
		p.Name = r.Name
	default:
		p.Name = strings.TrimPrefix(answer, ask.Typed)
	}
	answered := takeName(&p, ask.Shorten(p.Name))
	return titleOwner{p, answered}
}

func (r *reader) sectionParty(before layout.Party) (layout.Party, bool) {
	if r.sectionAnswer.row != r.sectionRow.Number {
		q := r.About("heading", r.sectionRow, -1).Offering(ask.ForFile("yes", ask.Nobody, above)...)
		q.Value = r.sectionRow.Filled()[0]
		r.sectionAnswer.row, r.sectionAnswer.answer = r.sectionRow.Number, r.iv.Ask(q)
	}
	switch answer := r.sectionAnswer.answer; answer {
	case "yes":
		return layout.Party{Name: ask.Shorten(r.sectionRow.Filled()[0])}, true
	case above:
		return before, true
	default:
		return layout.Party{}, answer != ""
	}
}
