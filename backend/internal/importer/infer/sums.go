package infer

import (
	"errors"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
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
	// openMismatches counts the open questions that are about stated figures, and so leave no row out of the sums.
	openMismatches int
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
	run
}

func newSheetSums(columns int) sheetSums {
	b := sheetSums{now: snapshot{columns: make([]columnSum, columns)}, section: &account{}, byName: map[string]*account{}}
	b.startSubtotal()
	return b
}

func (s *sheetSums) startSubtotal() {
	if len(s.subtotalStarts) == 64 {
		s.subtotalStarts = slices.Delete(s.subtotalStarts, 1, 2)
	}
	if last := len(s.subtotalStarts) - 1; last < 0 || s.subtotalStarts[last].entries < s.now.entries {
		s.subtotalStarts = append(s.subtotalStarts, snapshot{s.now.sums, slices.Clone(s.now.columns)})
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

// pass passes a line on, unless its row is left out.
func (r *reader) pass(l Line) bool {
	if l.Due.Abs() > money.MaxAmount { // several cells were added together
		r.err = r.iv.Stop(l.Source.About("badAmount", -1))
	}
	if r.err != nil || r.leftOut {
		return false
	}
	r.err = r.emit(l)
	return true
}

// count passes a line on, and adds it to the sums.
func (r *reader) count(l Line) {
	if !r.pass(l) {
		return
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
}

func (r *reader) countColumns(row sheet.Row) {
	for column, text := range row.Cells[:min(len(row.Cells), len(r.now.columns))] {
		if text == "" || r.Roles[column] != layout.Part && !slices.Contains(layout.Money, r.Roles[column]) {
			continue
		}
		figure, err := r.ReadFigure(text)
		sum := &r.now.columns[column]
		if sum.plain, sum.sided = sum.plain+figure.Signed(), sum.sided+figure.Due(); errors.Is(err, cell.ErrThirdDecimal) {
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
		could = append(could, r.section.ends...)
	}
	return slices.ContainsFunc(could, func(sum money.Paise) bool {
		return (sum.Abs() - figure.Paise).Abs() <= slack
	})
}

// checkRow holds a row's own total to its amounts, and takes the balance that it states.
func (r *reader) checkRow(row sheet.Row, date string, effect rowEffect) {
	column, given, received, days := r.Column(layout.RowTotal), effect.given, effect.received, r.Sum(row, layout.Day)
	switch stated := r.Figure(row.Cell(column)); {
	case !stated.Written || stated.Paise+given+received == 0:
	case slices.Contains([]money.Paise{given, given + r.Sum(row, layout.Opening), days, days * r.Sum(row, layout.Rate) / 100, given + received, (given - received).Abs()}, stated.Paise):
		r.iv.Prove("total", 1, 0)
	default:
		r.askAboutMismatch("total", r.About("rowTotal", row, column), stated.Paise, max(given, received))
	}
	r.trackBalance(row, date, effect)
}

// askAboutMismatch asks about a figure that the rows do not bear out, where nothing but the rows can be imported.
func (r *reader) askAboutMismatch(proof string, q ask.Question, stated, found money.Paise) {
	r.iv.Prove(proof, 0, 1)
	r.iv.Choose(q.Comparing(stated, found), ask.ForFile("trustRows")...)
}
