package post

import (
	"slices"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/read/cell"
	"bahi/backend/internal/ledger/money"
)

// A twin is an entry of the book that no line's id has claimed.
type twin struct {
	version         int64
	due             money.Paise
	reference, note string
}

// A suspect is a line that looks like a twin.
type suspect struct {
	index           int
	account         *account
	source          ask.Cell
	due             money.Paise
	date            string
	monthFirst      bool
	reference, note string
	twin            twin
}

func suspectOf(l placed, like twin) suspect {
	s := suspect{index: l.index, account: l.account, source: l.Source, due: l.Due, note: cell.Key(noteOf(l.Line, "")), twin: like}
	if l.Reference != "" {
		s.reference = referenceIn(s.note)
	}
	return s
}

// likeness is what a line must share with an entry to be taken for it.
type likeness uint8

const (
	sameDayAndAmount likeness = iota
	// dayAndMonthSwapped is for a short export with the month first, which proved nothing and was read day first.
	dayAndMonthSwapped
	// anyAmount and anyDate are for a row that was corrected in the file.
	anyAmount
	anyDate
	// anyName is for what an earlier import read under another name, or the other way round.
	anyName
)

type matchKey struct {
	likeness
	account *account
	date    string
	due     money.Paise
}

func (like likeness) key(a *account, date string, due money.Paise) matchKey {
	switch like {
	case anyAmount:
		due = due.Sign()
	case anyDate:
		date = ""
	case anyName:
		a, due = nil, due.Abs()
	}
	return matchKey{like, a, date, due}
}

type twins struct {
	like     map[matchKey][]twin
	taken    map[int64]bool
	suspects []suspect
}

func newTwins() *twins { return &twins{like: map[matchKey][]twin{}, taken: map[int64]bool{}} }

func (ts *twins) index(like likeness, a *account, date string, entry book.VersionedEntry) {
	key := like.key(a, date, dueOf(entry.Entry))
	ts.like[key] = append(ts.like[key], twin{entry.Version, dueOf(entry.Entry), referenceIn(entry.Note), cell.Key(firstNote(entry.Entry))})
}

// add indexes an entry in the ways that it could match a line between two dates.
func (ts *twins) add(a *account, entry book.VersionedEntry, from, to string) {
	if swapped := entry.Date[:5] + entry.Date[8:] + entry.Date[4:7]; a != nil && swapped >= from && swapped <= to {
		ts.index(dayAndMonthSwapped, a, swapped, entry)
	}
	for _, like := range []likeness{sameDayAndAmount, anyAmount, anyName} {
		if entry.Date >= from && entry.Date <= to && (a != nil || like == anyName) && (isDerived(entry.ID) || like == sameDayAndAmount) {
			ts.index(like, a, entry.Date, entry)
		}
	}
}

func (ts *twins) suspect(l placed, date string) {
	for like := range anyName + 1 {
		if ts.like[like.key(l.account, date, l.Due)] != nil && (l.Date != "" || like == sameDayAndAmount) && (l.MonthFirst || like != dayAndMonthSwapped) {
			s := suspectOf(l, twin{})
			s.date, s.monthFirst = date, l.MonthFirst && l.Date != ""
			ts.suspects = append(ts.suspects, s)
			return
		}
	}
}

// pair gives a twin of its own to each suspect that has one which fits, and takes those suspects out.
func (ts *twins) pair(by likeness, fits func(suspect, twin) bool) (paired []suspect) {
	ts.suspects = slices.DeleteFunc(ts.suspects, func(s suspect) bool {
		key := by.key(s.account, s.date, s.due)
		like := ts.like[key]
		for len(like) > 0 && ts.taken[like[0].version] {
			like = like[1:]
			ts.like[key] = like
		}
		// The search is bounded, since thousands of rows can be alike.
		at := slices.IndexFunc(like[:min(len(like), 200)], func(t twin) bool { return !ts.taken[t.version] && fits(s, t) })
		if at >= 0 {
			s.twin, ts.taken[like[at].version] = like[at], true
			paired = append(paired, s)
		}
		return at >= 0
	})
	return paired
}

// settleTwins pairs the closest likenesses first, and asks once about each degree of likeness.
func (c *comparison) settleTwins(ts *twins) {
	ts.suspects = slices.DeleteFunc(ts.suspects, func(s suspect) bool { return c.fates[s.index] >= known })
	anyTwin := func(suspect, twin) bool { return true }
	same := ts.pair(sameDayAndAmount, func(s suspect, t twin) bool { return s.reference != "" && s.note == t.note })
	alike := ts.pair(sameDayAndAmount, func(s suspect, t twin) bool { return s.reference != "" && s.reference == t.reference })
	alike = append(alike, ts.pair(sameDayAndAmount, func(s suspect, t twin) bool { return s.reference == "" || t.reference == "" })...)
	renumbered, swapped := ts.pair(sameDayAndAmount, anyTwin), ts.pair(dayAndMonthSwapped, func(s suspect, _ twin) bool { return s.monthFirst })
	// A file that repeats an earlier one's rows, all but this, has more likely corrected it than added to it.
	var corrected []suspect
	if len(c.held)+len(same)+len(alike) > 0 || slices.ContainsFunc(c.imports, func(made book.Import) bool { return !made.Undone && made.FileName == c.FileName && c.FileName != "" }) {
		corrected = ts.pair(anyAmount, func(s suspect, t twin) bool { return s.reference == t.reference })
	}
	corrected = append(corrected, ts.pair(anyAmount, func(s suspect, t twin) bool {
		// An import that passed over a column of paise brought the rupees alone.
		return s.reference != "" && s.note == t.note || t.due == s.due-s.due%100
	})...)
	redated := ts.pair(anyDate, func(s suspect, t twin) bool { return s.note == t.note })
	elsewhere := ts.pair(anyName, anyTwin)
	// Another bill number is another bill, unless the file looks like a second export of rows that Tally has renumbered.
	if len(c.held)+len(same)+len(alike) == 0 && len(renumbered) == 1 {
		renumbered = nil
	}
	// One amount on one day is chance, unless most of the file is like that.
	if len(elsewhere) < 2 && !c.importedBefore || 2*(len(elsewhere)+len(alike)+len(same)) <= c.unfound {
		elsewhere = nil
	}
	for i, suspects := range [][]suspect{same, alike, renumbered, swapped, corrected, redated, elsewhere} {
		slices.SortFunc(suspects, func(a, b suspect) int { return a.index - b.index })
		for _, s := range suspects {
			if kind := [...]string{"", "lookalike", "renumbered", "swappedDate", "otherAmount", "otherDate", "otherName"}[i]; kind == "" || !c.isAnother(kind, s) {
				c.fates[s.index], c.held = known, append(c.held, s.twin.version)
			}
		}
	}
}
