package importer

import (
	"errors"
	"slices"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// checks adds up what has been read, to compare with the file's own totals and closing balances.
type checks struct {
	whole   *sum
	parties map[string]*sum
	// stated has the closing balances that came before their rows, as in a statement with the newest first.
	stated []statedBalance
	// firstRunning and lastRunning are the ends of a ledger's column of running balances.
	firstRunning, lastRunning statedBalance
	// sinceTotal restarts at each total, for subtotals.
	sinceTotal sum
}

type sum struct {
	given, received ledger.Paise
	entries         int
	firstDate       string
	closed, opened  bool
	// opening is the balance that a column of opening balances began with.
	opening ledger.Paise
}

func (s sum) due() ledger.Paise { return s.given - s.received }

type statedBalance struct {
	cell.Figure
	question Question
	// sums has what it may be the balance of.
	sums []*sum
}

func newChecks() checks { return checks{whole: &sum{}, parties: map[string]*sum{}} }

func (c *checks) isFresh() bool { return c.whole.entries == 0 }

func (c *checks) of(key string) *sum {
	if c.parties[key] == nil {
		c.parties[key] = &sum{}
	}
	return c.parties[key]
}

func (c *checks) count(key string, l line) {
	for _, s := range []*sum{c.whole, c.of(key), &c.sinceTotal} {
		s.given, s.received = s.given+max(l.due, 0), s.received+max(-l.due, 0)
		if s.entries++; s.entries == 1 {
			s.firstDate = l.date
		}
		s.closed, s.opened = false, s.opened || l.opening
	}
}

func (r *reader) keyOf(p party) string { return r.key(p.name) }

// holds compares by size alone unless the figure says Dr or Cr: books differ on the sign, and Tally puts a debit
// balance in the Credit column to make the two sides agree.
func (b statedBalance) holds() bool {
	return slices.ContainsFunc(b.sums, func(s *sum) bool {
		if b.Way != "" {
			return s.due() == dueOf(b.Way, b.Paise)
		}
		return max(s.due(), -s.due()) == b.Paise
	})
}

// stateAt takes the figure that a row gives as a balance.
func (r *reader) stateAt(row sheet.Row, roles ...Role) (stated statedBalance) {
	at := -1
	for _, column := range r.all(roles...) {
		figure, err := r.readFigure(row.Cell(column))
		if figure.Written && (err == nil || errors.Is(err, cell.ErrThirdDecimal)) && stated.Paise == 0 {
			stated.Figure, at = figure, column
			if slices.Contains(r.columns[Balance], column) {
				break
			}
		}
	}
	if r.kind == CashBook {
		stated.Way = "" // to an accountant cash in hand is Dr
	}
	stated.question = r.sourceOf(row, at)
	return stated
}

func (r *reader) readClosing(row sheet.Row, named bool) {
	stated := r.stateAt(row, Balance, ToCollect, ToPay, Given, Received, Amount)
	if net := r.netAt(row); r.sumAt(row, Given) > 0 && r.sumAt(row, Received) > 0 && !r.stateAt(row, Balance).Written {
		stated.Paise = max(net, -net)
	}
	if !stated.Written {
		return
	}
	whose := r.lastParty
	if named {
		whose.name = row.Cell(r.column(Name))
	}
	stated.sums, stated.question.Name = []*sum{r.checks.of(r.keyOf(whose))}, whose.name
	if !named && (len(r.checks.parties) > 1 || whose.name == "") {
		stated.sums, stated.question.Name = append([]*sum{r.checks.whole}, stated.sums...), r.owner.name
	}
	stated.sums[0].closed, r.checks.whole.closed = true, true
	if stated.sums[0].entries == 0 {
		r.checks.stated = append(r.checks.stated, stated)
		return
	}
	r.check(stated)
}

func (r *reader) check(stated statedBalance) {
	if !stated.holds() {
		q := r.about("closing", sheet.Row{Number: stated.question.Row}, -1)
		q.Name, q.Value, q.Choices = stated.question.Name, stated.question.Value, choices("trustRows")
		q.Found = new(Rupees(stated.sums[0].due()))
		r.ask(q)
	}
}

// noteRunningBalance is for one party's ledger, whose last balance is a closing balance in all but name.
func (r *reader) noteRunningBalance(row sheet.Row, p party) {
	if r.has(Name) {
		return
	}
	r.lastParty = p
	if r.kind != PartyLedger || r.has(Paid) || r.sectionRow.Number > 0 {
		return
	}
	stated := r.stateAt(row, Balance)
	stated.sums, stated.question.Name = []*sum{r.checks.whole}, p.name
	if r.checks.lastRunning = stated; r.checks.firstRunning.sums == nil {
		r.checks.firstRunning = stated
	}
}

// finishChecks ends a table, or one party's part of it.
func (r *reader) finishChecks() {
	for _, stated := range r.checks.stated {
		r.check(stated)
	}
	if first, last := r.checks.firstRunning, r.checks.lastRunning; last.Written && !r.checks.whole.closed && (!first.Written || !first.holds()) {
		r.check(last)
	}
	r.checks = newChecks()
}

// isNewOpening tells an opening balance from one that only brings forward the rows above it.
func (r *reader) isNewOpening(row sheet.Row, l line, column int) bool {
	above := r.checks.of(r.keyOf(l.party))
	if l.name == "" {
		above = r.checks.whole
	}
	newestFirst := l.date != "" && l.date <= above.firstDate || l.date == "" && above.firstDate > r.lastDate
	if above.entries == 0 || newestFirst && !above.opened && !above.closed {
		return true
	}
	if above.due() == l.due {
		return false
	}
	q := r.about("laterOpening", row, column)
	q.Name, q.Found, q.Choices = l.name, new(Rupees(above.due())), choices(skip, "add")
	return r.ask(q) == "add"
}

// readTitleBalances reads the opening and closing balances that some apps put above the header.
func (r *reader) readTitleBalances() error {
	if r.has(Name) && r.kind != CashBook {
		return nil
	}
	if row, text := r.titleBalance(cell.Closing); text != "" {
		if figure, err := r.readFigure(text); err == nil {
			question := Question{Row: row.Number, Value: text, Name: r.owner.name}
			r.checks.stated = append(r.checks.stated, statedBalance{figure, question, []*sum{r.checks.whole}})
		}
	}
	row, text := r.titleBalance(cell.Opening)
	if text == "" || slices.ContainsFunc(r.sample, func(row sheet.Row) bool {
		return slices.ContainsFunc(row.Cells, func(text string) bool { return r.label(text).Has(cell.Opening) })
	}) {
		return nil
	}
	row = sheet.Row{Number: row.Number, Cells: []string{text}}
	figure, ok := r.figureAt(row, 0)
	l := line{opening: true, firstDate: r.firstDate, source: r.sourceOf(row, 0)}
	if ok && figure.Paise > 0 && !r.has(Name) {
		l.party, ok = r.ledgerOwner()
	}
	if !ok || figure.Paise == 0 {
		return nil
	}
	way := r.balanceWay(sheet.Row{Number: row.Number}, amountCell{figure, -1, Balance}, l.party)
	if l.due = dueOf(way, figure.Paise); way == "" {
		return nil
	}
	return r.add(row, l, -1)
}
