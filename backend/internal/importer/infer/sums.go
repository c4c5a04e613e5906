package infer

import (
	"errors"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// sheetSums adds up what has been read, to hold the file's own figures to.
type sheetSums struct {
	now snapshot
	// subtotalStarts has the snapshot at the start and at the last totals, since a subtotal counts from one of them.
	subtotalStarts []snapshot
	// section is everything since the last ledger began, and accounts is each party's part of it, in order.
	section  *account
	accounts []*account
	byName   map[string]*account
	// deferred has the figures that came before their rows, as in a title or a statement with the newest first.
	deferred []statedFigures
	running  running
}

// sums is what some lines come to.
type sums struct {
	given, received money.Paise
	// opening is the opening balance among them.
	opening money.Paise
	entries int
}

func (s sums) due() money.Paise { return s.given - s.received }

// moved is what the lines come to without the opening balance.
func (s sums) moved() money.Paise { return s.due() - s.opening }

func (s *sums) add(l Line, opens bool) {
	s.given, s.received, s.entries = s.given+max(l.Due, 0), s.received+max(-l.Due, 0), s.entries+1
	if opens {
		s.opening += l.Due
	}
}

// snapshot is the sums of a table's lines, and of each of its columns.
type snapshot struct {
	sums
	columns []columnSum
}

// columnSum adds up a column as a spreadsheet would, with Cr below zero, and as its lines were read.
type columnSum struct {
	plain, sided, due money.Paise
	// slack counts the cells that were rounded to a paisa.
	slack money.Paise
}

type account struct {
	sums
	party     layout.Party
	firstDate string
	// closed says that a closing balance has come since the last entry.
	closed bool
	run    *run
}

func newSheetSums(columns int) sheetSums {
	start := snapshot{columns: make([]columnSum, columns)}
	return sheetSums{now: start.copy(), subtotalStarts: []snapshot{start}, section: &account{}, byName: map[string]*account{}}
}

func (t snapshot) copy() snapshot { return snapshot{t.sums, slices.Clone(t.columns)} }

// startSubtotal starts a subtotal.
func (b *sheetSums) startSubtotal() {
	if len(b.subtotalStarts) == 64 {
		b.subtotalStarts = slices.Delete(b.subtotalStarts, 1, 2)
	}
	if b.subtotalStarts[len(b.subtotalStarts)-1].entries < b.now.entries {
		b.subtotalStarts = append(b.subtotalStarts, b.now.copy())
	}
}

func (r *reader) accountOf(p layout.Party) *account {
	key := r.key(p.Name)
	found := r.byName[key]
	if found == nil {
		found = &account{party: p}
		r.byName[key], r.accounts = found, append(r.accounts, found)
	}
	return found
}

// count passes a line on, and adds it to the sums.
func (r *reader) count(l Line) error {
	if l.Due.Abs() > money.MaxAmount { // several cells were added together
		return r.iv.Stop(l.Source.About("badAmount", -1))
	}
	theirs := r.accountOf(l.Party)
	opens := l.Opening && theirs.opening == 0
	r.now.add(l, opens)
	for _, a := range []*account{r.section, theirs} {
		if a.add(l, opens); a.entries == 1 {
			a.firstDate, a.party = l.Date, l.Party
		}
		a.closed = false
	}
	return r.emit(l)
}

func (r *reader) countColumns(row sheet.Row) {
	for column, text := range row.Cells[:min(len(row.Cells), len(r.now.columns))] {
		if text == "" || r.Roles[column] != layout.Part && !slices.Contains(layout.Money, r.Roles[column]) {
			continue
		}
		figure, err := r.ReadFigure(text)
		sum := &r.now.columns[column]
		if sum.plain += figure.Signed(); figure.Way == ledger.Received {
			sum.sided -= figure.Signed()
		} else {
			sum.sided += figure.Signed()
		}
		if errors.Is(err, cell.ErrThirdDecimal) {
			sum.slack++
		}
	}
}

func (r *reader) countDue(column int, due money.Paise) {
	if column < len(r.now.columns) {
		r.now.columns[column].due += due
	}
}

// agree tells whether a row's figures are all sums of the same rows: those since the start or an earlier total, or
// the last party's.
func (r *reader) agree(figures []amount) bool {
	agreeWith := func(s sums, since []columnSum) bool {
		return s.entries > 0 && !slices.ContainsFunc(figures, func(figure amount) bool { return !r.isSum(figure, s, since, len(figures) == 1) })
	}
	return slices.ContainsFunc(r.subtotalStarts, func(m snapshot) bool {
		return agreeWith(sums{r.now.given - m.given, r.now.received - m.received, r.now.opening - m.opening, r.now.entries - m.entries}, m.columns)
	}) || r.byName[r.key(r.lastParty.Name)] != nil && agreeWith(r.accountOf(r.lastParty).sums, nil)
}

// isSum compares by size, since books differ on signs. A figure that is alone in its row may be under any heading.
func (r *reader) isSum(figure amount, s sums, since []columnSum, alone bool) bool {
	var could []money.Paise
	var slack money.Paise
	role := r.Role(figure.column)
	if since != nil && (role == layout.Part || slices.Contains(layout.Money, role)) {
		now, then := r.now.columns[figure.column], since[figure.column]
		could, slack = append(could, now.plain-then.plain, now.sided-then.sided), now.slack-then.slack
		if now.due != then.due {
			could = append(could, now.due-then.due)
		}
	}
	// A total may leave out the opening balance, or take in the closing one that makes the sides agree.
	given, received, balanced := []money.Paise{s.given, s.given - max(s.opening, 0)}, []money.Paise{s.received, s.received + min(s.opening, 0)}, max(s.given, s.received)
	switch {
	case role == layout.Part || role == layout.Day || role == layout.Paid || role == layout.Opening:
	case since != nil && (figure.Paise == 0 && alone && slices.Contains(layout.Money, role) || !alone && r.Kind == layout.Balances && (role == layout.ToCollect || role == layout.ToPay)):
	case !alone && role == layout.Given:
		could = append(append(could, given...), balanced)
	case !alone && role == layout.Received:
		could = append(append(could, received...), balanced)
	default:
		could = append(slices.Concat(could, given, received), s.due(), s.moved(), s.given+s.received)
		could = append(could, r.section.run.ends()...)
	}
	return slices.ContainsFunc(could, func(sum money.Paise) bool {
		return (sum.Abs() - figure.Paise).Abs() <= slack
	})
}

// checkRowTotal holds a column that says a row's amounts again to those amounts.
func (r *reader) checkRowTotal(row sheet.Row, given, received money.Paise) {
	column := r.Column(layout.RowTotal)
	stated := r.looseFigure(row.Cell(column))
	if !stated.Written || stated.Paise+given+received == 0 {
		return
	}
	days := r.sumAt(row, r.All(layout.Day)...)
	priced, opening := days*r.sumAt(row, r.All(layout.Rate)...)/100, r.sumAt(row, r.All(layout.Opening)...)
	if slices.Contains([]money.Paise{given, given + opening, days, priced, given + received, given - received, received - given}, stated.Paise) {
		r.iv.Prove("total", 1, 0)
		return
	}
	r.askAboutMismatch("rowTotal", "total", r.About("", row, column), column, stated.Paise, max(given, received))
}

// askAboutMismatch asks about a figure that the rows do not bear out, where nothing but the rows can be imported.
func (r *reader) askAboutMismatch(kind, proof string, at ask.Question, column int, stated, found money.Paise) {
	r.iv.Prove(proof, 0, 1)
	q := at.Cell.About(kind, column).Comparing(stated, found)
	q.Column, q.Count = at.Column, at.Count
	r.iv.Ask(q.Offering(ask.ForFile("trustRows")...))
}
