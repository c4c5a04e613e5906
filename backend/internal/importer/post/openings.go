package post

import (
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
)

// openings keeps a debt from coming in twice, once as its entries and once as the opening balance that they come to.
type openings struct {
	*posting
	of map[*account]*start
}

// start is how an account begins, in the book and in the file.
type start struct {
	// inFile is the date of the file's opening balance. The book has dueThen before it, and entriesThen up to it.
	inFile      string
	dueThen     money.Paise
	entriesThen int

	// inBook is what the book's opening balances come to, and they count everything before countsUpTo.
	inBook     money.Paise
	countsUpTo string
	typed      bool
	// before and onTheDay have the file's lines that they may count.
	before, onTheDay rows
}

type rows struct {
	indexes []int
	due     money.Paise
	source  ask.Cell
}

func newOpenings(p *posting) *openings {
	o := &openings{p, map[*account]*start{}}
	for _, m := range p.People.all {
		if m.opening != nil && !m.account.isNew {
			o.of[m.account] = &start{inFile: p.dateOf(*m.opening)}
		}
	}
	return o
}

// isOpening also knows one from release 0.1.0 that has a note of its own, by its id.
func isOpening(entry ledger.Entry, kind string) bool {
	if means := entry.Meaning(kind); means == meaning.OpeningToCollect || means == meaning.OpeningToPay {
		return true
	}
	hasID := func(date string) bool {
		return entry.ID == firstID(entry.CustomerID, infer.Line{Opening: true, Date: date, Due: entry.Owing()})
	}
	return entry.Mode == ledger.ModeCredit && isDerived(entry.ID) && (hasID(entry.Date) || hasID(""))
}

func (o *openings) add(a *account, entry ledger.Entry) {
	s := o.of[a]
	if s != nil && entry.Date <= s.inFile {
		if s.entriesThen++; entry.Date < s.inFile {
			s.dueThen += entry.Owing()
		}
	}
	if a.ID == "" || !isOpening(entry, a.Kind) {
		return
	}
	if s == nil {
		s = &start{}
		o.of[a] = s
	}
	s.inBook, s.countsUpTo = s.inBook+entry.Owing(), max(s.countsUpTo, entry.Date)
	// One that was typed is the balance on the day of typing, whenever it is owed since.
	if at, ok := calendar.ParseInstant(entry.CreatedAt); ok && !isDerived(entry.ID) {
		s.typed, s.countsUpTo = true, max(s.countsUpTo, calendar.DateInIndia(at))
	}
}

// coversOpening keeps May's ledger from bringing in April's debt a second time. It gives true for a line that is left out.
func (o *openings) coversOpening(l matchedLine) bool {
	s, date := o.of[l.account], o.dateOf(l.Line)
	switch {
	case s == nil:
	case l.Opening && date == s.inFile && s.entriesThen > 0:
		q := about("openingDiffers", l.Source, l.account).Comparing(l.Due, s.dueThen)
		s.entriesThen, q.Choices = 0, []ask.Choice{ask.Adds("keep"), ask.Adds(ask.Add, l.Due)}
		if s.dueThen == l.Due || o.Assume(q, map[bool]string{true: "keep"}[o.importedBefore]) != ask.Add {
			o.statuses[l.index] = covered
			o.Note("broughtForward", l.Source)
			return true
		}
	case date < s.countsUpTo:
		s.before.add(l)
	case date == s.countsUpTo:
		s.onTheDay.add(l)
	}
	return false
}

func (r *rows) add(l matchedLine) {
	if r.indexes, r.due = append(r.indexes, l.index), r.due+l.Due; len(r.indexes) == 1 {
		r.source = l.Source
	}
}

// askAboutEarlierRows is the converse: April's rows come after May's opening balance, which already counts them.
func (o *openings) askAboutEarlierRows() {
	for _, a := range o.accounts {
		s := o.of[a]
		if s == nil {
			continue
		}
		earlier, usual := s.before, ""
		if s.onTheDay.due != 0 && earlier.due+s.onTheDay.due == s.inBook {
			earlier = rows{append(earlier.indexes, s.onTheDay.indexes...), s.inBook, s.onTheDay.source}
		}
		if len(earlier.indexes) == 0 {
			continue
		}
		if o.importedBefore || earlier.due == s.inBook && !s.typed && len(earlier.indexes) == len(s.before.indexes) {
			usual = "leaveEarlier"
		}
		q := about("earlierRows", earlier.source, a).Comparing(earlier.due, s.inBook)
		if o.Assume(q.Offering(ask.Leaves("leaveEarlier", a.due()), ask.Leaves("addEarlier", a.due()+earlier.due)), usual) != "addEarlier" {
			for _, index := range earlier.indexes {
				o.statuses[index] = covered
			}
		}
	}
}

// about starts a question about an account, and the others like it.
func about(kind string, at ask.Cell, a *account) ask.Question {
	return ask.Question{ID: kind + ":" + a.ID, Cause: kind, Kind: kind, Cell: at, Name: a.Name}
}
