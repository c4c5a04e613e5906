package infer

import (
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// A column of balances can be read in many ways, and no heading says which. So every way is followed down the
// table at once, and the one that leaves the least unexplained is the one that the rows are held to.
//
// In each, the stated balance less what the rows come to is the same on every row. That offset gives the opening balance.
type order int

const (
	oldestFirst order = iota
	newestFirst
	// sameThroughout has the closing balance on every row.
	sameThroughout
)

// reading is one way. sign is -1 where a balance above zero is owed by the shop, or is its cash.
type reading struct {
	order order
	sign  money.Paise
}

var readings = [...]reading{{oldestFirst, 1}, {oldestFirst, -1}, {newestFirst, 1}, {newestFirst, -1}, {sameThroughout, 1}, {sameThroughout, -1}}

// run follows the balances of one account.
type run struct {
	// offsets is as the latest row has them, and firstOffsets as the first did.
	offsets, firstOffsets [len(readings)]money.Paise
	first, last           money.Paise
	firstAt               ask.Cell
	// date is that of a first row with a balance and no amount.
	date string
}

// ends gives the balances that may be the closing one.
func (r *run) ends() []money.Paise {
	if r == nil {
		return nil
	}
	return []money.Paise{r.first, r.last}
}

// breaks counts the rows that do not follow from the one before, and keeps the first.
type breaks struct {
	count         int
	at            ask.Cell
	stated, found money.Paise
}

func (b *breaks) add(at ask.Cell, stated, found money.Paise) {
	if b.count++; b.count == 1 {
		b.at, b.stated, b.found = at, stated, found
	}
}

type running struct {
	rows, column       int
	ofParty, ofSection [len(readings)]breaks
	// ofRow is for a balance that is only what is left of its own row.
	ofRow breaks
}

// rowEffect is what one row does.
type rowEffect struct {
	// partyBefore and sectionBefore are what had moved before it.
	partyBefore, sectionBefore money.Paise
	given, received            money.Paise
	// bill is the line for its goods, if it has any.
	bill       Line
	billColumn int
}

func (r *reader) startEffect(p layout.Party) rowEffect {
	return rowEffect{partyBefore: r.accountOf(p).moved(), sectionBefore: r.section.moved()}
}

// trackBalance takes the balance that a row states, once its entries are counted.
func (r *reader) trackBalance(row sheet.Row, l Line, s rowEffect) {
	column := r.Column(layout.Balance)
	stated := r.looseFigure(row.Cell(column))
	if r.Has(layout.ToCollect, layout.ToPay) {
		collect, pay := r.looseFigure(row.Cell(r.Column(layout.ToCollect))), r.looseFigure(row.Cell(r.Column(layout.ToPay)))
		column, stated = r.Column(layout.ToCollect), collect
		if stated.Way = ledger.Given; pay.Paise > 0 || !collect.Written {
			column, stated.Paise, stated.Written = r.Column(layout.ToPay), collect.Paise-pay.Paise, pay.Written
		}
	}
	if !stated.Written {
		return
	}
	balance, at := stated.Signed(), r.At(row, column)
	if stated.Way == ledger.Received {
		balance = -balance
	}
	r.running.rows, r.running.column = r.running.rows+1, column
	theirs := r.accountOf(l.Party)
	// A 0 on a row with no amount says that the party has settled, unless it is dated before their entries.
	settles := s.given+s.received == 0 && balance == 0 && theirs.due() != 0 && l.Date >= theirs.firstDate && r.Program == ""
	// A payment's row in a report of bills shows what is unused of it.
	if left := theirs.moved() - s.partyBefore; settles {
		r.running.ofRow.add(at, balance, theirs.due())
	} else if left.Abs() != balance.Abs() && (s.bill.Due != 0 || !r.Has(layout.Paid)) {
		r.running.ofRow.add(at, balance, left)
	}
	follow := func(a *account, before money.Paise, broken *[len(readings)]breaks) {
		isFirst := a.run == nil
		if isFirst {
			if a.run = (&run{first: balance, firstAt: at}); s.given+s.received == 0 {
				a.run.date = l.Date
			}
		}
		a.run.last = balance
		for i, way := range readings {
			moved := [...]money.Paise{oldestFirst: a.moved(), newestFirst: -before, sameThroughout: 0}[way.order]
			expected := way.sign * (a.run.offsets[i] + moved)
			if settles && way.order == newestFirst {
				expected = a.due()
			}
			// A balance that has crossed zero may still be written with no sign.
			if !isFirst && (expected == balance || expected == -balance && stated.Way == "" && balance > 0) {
				continue
			}
			if !isFirst || way.sign < 0 && stated.Way != "" && r.Kind != layout.CashBook {
				broken[i].add(at, balance, expected)
			}
			a.run.offsets[i] = way.sign*balance - moved
		}
		if isFirst {
			a.run.firstOffsets = a.run.offsets
		}
	}
	follow(theirs, s.partyBefore, &r.running.ofParty)
	follow(r.section, s.sectionBefore, &r.running.ofSection)
}

// unexplained gives the part of the opening balance that a reading implies and no row shows.
func (a *account) unexplained(reading int) money.Paise {
	if a.run == nil {
		return 0
	}
	if readings[reading].order == oldestFirst {
		return a.run.firstOffsets[reading] - a.opening
	}
	return a.run.offsets[reading] - a.due()
}

// beganWith tells whether an opening balance is the section's, or one that its running balances imply.
func (r *reader) beganWith(size money.Paise) bool {
	for i, broken := range r.running.ofSection {
		if opening := r.section.opening + r.section.unexplained(i); broken.count == 0 && opening.Abs() == size {
			return true
		}
	}
	return r.section.opening.Abs() == size && r.section.run == nil
}

// fit is how well one reading fits.
type fit struct {
	breaks
	reading  int
	accounts []*account
	// openings counts the accounts with an unexplained opening balance, and gap adds those up.
	openings int
	gap      money.Paise
}

func (r *reader) bestReading() fit {
	if r.running.ofRow.count == 0 {
		return fit{}
	}
	var fits []fit
	for i := range readings {
		if r.Kind != layout.CashBook {
			fits = append(fits, fit{breaks: r.running.ofParty[i], reading: i, accounts: r.accounts})
		}
		fits = append(fits, fit{breaks: r.running.ofSection[i], reading: i, accounts: []*account{r.section}})
	}
	for i := range fits {
		for _, a := range fits[i].accounts {
			if gap := a.unexplained(fits[i].reading); gap != 0 {
				fits[i].openings, fits[i].gap = fits[i].openings+1, fits[i].gap+gap.Abs()
			}
		}
	}
	rank := func(v fit) []int64 {
		return []int64{int64(v.count + v.openings), int64(v.count), int64(readings[v.reading].order), int64(v.gap)}
	}
	best := slices.MinFunc(fits, func(a, b fit) int { return slices.Compare(rank(a), rank(b)) })
	// On its own, a first row's balance is more likely to take in an opening balance than to be wrong.
	if r.running.ofRow.count < best.count+best.openings || r.running.ofRow.count == best.count+best.openings && r.Has(layout.Paid) {
		return fit{breaks: r.running.ofRow}
	}
	return best
}

func (r *reader) checkRunning() error {
	if r.running.rows == 0 || r.iv.Open() > r.openMismatches {
		return nil
	}
	defer func() { r.openMismatches = r.iv.Open() }()
	best := r.bestReading()
	for _, a := range best.accounts {
		switch gap := a.unexplained(best.reading); {
		// Nobody owes what a cash book or a bank account began with.
		case gap == 0 || best.count > 0 || r.Kind == layout.CashBook && a.opening == 0:
		case a == r.section || a.party.Name == "" || a.opening != 0:
			best.breaks = breaks{1, a.run.firstAt, a.run.first, a.run.first - readings[best.reading].sign*gap}
		default:
			q := a.run.firstAt.About("bareBalance", r.running.column).Comparing(gap, a.due())
			q.Name = a.party.Name
			if r.iv.Ask(q.Offering(ask.Leaves(ask.Skip, a.due()), ask.Leaves(ask.Add, a.due()+gap))) != ask.Add {
				r.iv.Prove("running", -1, 1)
			} else if err := r.addOpening(a, gap, a.run.date, q.Cell); err != nil {
				return err
			}
		}
	}
	r.iv.Prove("running", r.running.rows-best.count, max(best.count-1, 0))
	if best.count > 0 {
		at := ask.Question{Cell: best.at, Column: r.Heading(r.running.column), Count: best.count}
		r.askAboutMismatch("running", "running", at, r.running.column, best.stated, best.found)
	}
	return nil
}
