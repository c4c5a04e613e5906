package infer

import (
	"regexp"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// readListed reads one person's row in a list of balances or of contacts.
func (r *reader) readListed(row sheet.Row) error {
	name := r.nameAt(row)
	if len(row.Filled()) == 1 && isFooter(name) {
		return r.readOutside(row, false)
	}
	r.countColumns(row)
	amounts, ok := r.amountsAt(row, slices.Concat(r.balances, r.Added)...)
	if !ok || r.isCancelled(row, amounts) || r.isOwnAccount(row, amounts) {
		return nil
	}
	l := Line{Listed: true, Contact: r.Kind == layout.Contacts, Source: r.At(row, slices.Concat(r.money, []int{-1})[0])}
	switch {
	case !cell.IsNothing(name):
		l.Party, ok = r.partyAt(row, -1)
	case len(amounts) > 0:
		ok = r.askToRetype("noName", row, amounts[0].column, func(typed string) bool { return takeName(&l.Party, typed) })
	default:
		if ok = false; l.Contact {
			r.iv.Note("noName", l.Source)
		}
	}
	if !ok {
		return nil
	}
	if l.Contact {
		return r.emit(l)
	}
	if l.Note, ok = r.textAt(row, layout.Note, ledger.MaxNote); ok && !cell.IsNothing(row.Cell(r.date)) {
		l.Date, ok = r.dateAt(row, r.date)
	}
	if !ok || !r.readBalance(row, amounts, &l) {
		return nil
	}
	l.Mode = ledger.ModeCredit
	return r.count(l)
}

// isOwnAccount asks about the capital and the furniture of a trial balance, once for each group of accounts.
func (r *reader) isOwnAccount(row sheet.Row, amounts []amount) bool {
	group := row.Cell(r.Column(layout.PartyKind))
	if len(amounts) == 0 || cell.IsNothing(group) || r.meaning(group).Has(cell.Buyer|cell.Supplier) {
		return false
	}
	q := r.About("notAParty", row, r.name)
	q.Cause += ":" + r.key(group)
	return r.iv.Ask(q.Offering(ask.Leaves(ask.Skip), ask.Leaves("party", r.roughDues(row)...))) != "party"
}

// readBalance adds up a row's sides, and holds them to its net balance and to what it says was given and received.
func (r *reader) readBalance(row sheet.Row, amounts []amount, l *Line) bool {
	// A balance of nothing is among no amounts, and may still be the row's last word.
	net := amount{r.looseFigure(row.Cell(r.Column(layout.Balance))), r.Column(layout.Balance)}
	net.Written = cell.HasDigit(row.Cell(net.column)) && r.sumAt(row, r.All(layout.ToCollect, layout.ToPay)...) > 0
	var onTop money.Paise
	for _, amount := range amounts {
		role := r.Role(amount.column)
		switch {
		case slices.Contains(r.Added, amount.column):
			onTop += amount.Signed() * signs[string(role)]
			continue
		case role == layout.Balance && slices.ContainsFunc(r.All(layout.ToCollect, layout.ToPay), func(at int) bool { return r.sumAt(row, at) > 0 }):
			net = amount
			continue
		}
		due := r.wayByRemark(row, amount, *l, r.balanceAt(row, amount, l.Party))
		if due == 0 {
			return false
		}
		l.Due, l.Source = l.Due+due, r.At(row, amount.column)
		r.countDue(amount.column, due)
		// Someone to pay is a supplier, unless the file calls them a customer or the money an advance.
		said := r.meaning(r.Headings[amount.column]) | r.meaning(row.Cell(r.kind))
		if due < 0 && said.Has(cell.ToPay) && !said.Has(cell.Advance) && !r.isBuyer(row) {
			l.Trade = cell.Purchase
		}
	}
	if net.Written && net.Paise != l.Due.Abs() {
		stated := net.Signed()
		if net.Way == ledger.Received {
			stated = -stated
		}
		q := r.About("rowTotal", row, net.column).Comparing(stated, l.Due)
		switch r.iv.Ask(q.Offering(ask.Leaves("trustBalance", stated), ask.Leaves("trustRows", l.Due), ask.Leaves("addUp", l.Due+stated))) {
		case "trustBalance":
			l.Due, l.Trade = stated, 0
		case "addUp":
			l.Due += stated
		}
	}
	if len(r.Added) == 0 && r.Has(layout.Given) && r.Has(layout.Received) && len(amounts) < 2 {
		r.checkMovement(row, l)
	}
	for _, stray := range r.strayFigures(row, l.Due, len(amounts) == 0) {
		onTop += r.askStray(row, stray)
	}
	if l.Due += onTop; l.Due != 0 {
		l.Due -= r.paidByRemark(row, l.Source, l.Due, true, false)
	}
	return true
}

// checkMovement compares sizes, since a list may leave out the signs of its opening and closing balances.
func (r *reader) checkMovement(row sheet.Row, l *Line) {
	net, opening := r.sumAt(row, r.All(layout.Given)...)-r.sumAt(row, r.All(layout.Received)...), r.sumAt(row, r.All(layout.Opening)...)
	if r.sumAt(row, r.moves...)+opening == 0 {
		return
	}
	if size := l.Due.Abs(); slices.Contains([]money.Paise{net + opening, net - opening, -net - opening, opening - net}, size) {
		r.iv.Prove("total", 1, 0)
		return
	}
	r.iv.Prove("total", 0, 1)
	q := r.About("rowTotal", row, r.balances[0]).Comparing(l.Due, net+opening)
	q.Value = l.Source.Value
	if r.iv.Ask(q.Offering(ask.Leaves("trustBalance", l.Due), ask.Leaves("trustRows", net+opening))) == "trustRows" {
		l.Due = net + opening
	}
}

var footerWords = regexp.MustCompile(`(?i):|\b20\d\d\b|\d[/.-]\d+[/.-]\d|^page\b|generated|printed|powered by|^[^\pL\d]+$`)

// isFooter knows a line such as "Generated on 02/04/2026" from a customer with nothing due.
func isFooter(text string) bool {
	return footerWords.MatchString(text) || cell.Meaning(text).Has(cell.Statement)
}

// readOpeningColumn reads a column of opening balances that stands beside the amounts. Only a party's first is an
// entry; a later one must repeat it, or bring forward the rows above.
func (r *reader) readOpeningColumn(row sheet.Row) error {
	amounts, ok := r.amountsAt(row, r.All(layout.Opening)...)
	if !ok || len(amounts) == 0 {
		return nil
	}
	column := amounts[0].column
	l := Line{Opening: true, FirstDate: r.FirstDate, Source: r.At(row, column)}
	if l.Party, ok = r.partyAt(row, column); ok && r.date >= 0 {
		l.Date, ok = r.dateAt(row, r.date)
	}
	if !ok {
		return nil
	}
	for _, amount := range amounts {
		l.Due += r.balanceAt(row, amount, l.Party)
	}
	r.countDue(column, l.Due)
	switch above := r.accountOf(l.Party); {
	case l.Due == 0 || l.Due == above.due() || l.Due == above.opening:
		return nil
	case above.entries == 0:
		return r.add(layout.Row{Row: row}, l, column)
	default:
		return r.iv.Stop(r.About("openingColumn", row, column).Comparing(l.Due, above.due()))
	}
}

// isNewOpening tells an opening balance from one that only brings forward the rows above it.
func (r *reader) isNewOpening(row sheet.Row, l Line, column int) bool {
	above := r.accountOf(l.Party)
	if l.Name == "" {
		above = r.section
	}
	newestFirst := l.Date != "" && l.Date <= above.firstDate || l.Date == "" && above.firstDate > r.lastDate
	if above.entries == 0 || newestFirst && above.opening == 0 && !above.closed {
		return true
	}
	// A page may bring forward each side's total.
	if above.due() == l.Due || r.sumAt(row, r.moves...) > l.Due.Abs() && r.agree(r.figuresIn(row)) {
		return false
	}
	q := r.About("laterOpening", row, column).Comparing(l.Due, above.due())
	q.Name = l.Name
	return r.iv.Ask(q.Offering(ask.Leaves(ask.Skip, above.due()), ask.Leaves(ask.Add, above.due()+l.Due))) == ask.Add
}
