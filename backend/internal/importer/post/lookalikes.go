package post

import (
	"slices"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/ledger/money"
)

// A candidate is an entry of the book that no line's id has claimed.
type candidate struct {
	version         int64
	due             money.Paise
	reference, note string
}

// A lookalike is a line that looks like a candidate.
type lookalike struct {
	index           int
	account         *account
	source          ask.Cell
	due             money.Paise
	date            string
	monthFirst      bool
	reference, note string
	candidate       candidate
}

func lookalikeOf(l matchedLine, like candidate) lookalike {
	s := lookalike{index: l.index, account: l.account, source: l.Source, due: l.Due, note: cell.Key(noteOf(l.Line)), candidate: like}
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

type candidateIndex struct {
	like       map[matchKey][]candidate
	taken      map[int64]bool
	lookalikes []lookalike
}

func newCandidateIndex() *candidateIndex {
	return &candidateIndex{like: map[matchKey][]candidate{}, taken: map[int64]bool{}}
}

func (ix *candidateIndex) index(like likeness, a *account, date string, entry book.VersionedEntry) {
	key := like.key(a, date, entry.Owing())
	ix.like[key] = append(ix.like[key], candidate{entry.Version, entry.Owing(), referenceIn(entry.Note), cell.Key(firstNote(entry.Entry))})
}

// add indexes an entry in the ways that it could match a line between two dates.
func (ix *candidateIndex) add(a *account, entry book.VersionedEntry, from, to string) {
	if swapped := entry.Date[:5] + entry.Date[8:] + entry.Date[4:7]; a != nil && swapped >= from && swapped <= to {
		ix.index(dayAndMonthSwapped, a, swapped, entry)
	}
	for _, like := range []likeness{sameDayAndAmount, anyAmount, anyName} {
		if entry.Date >= from && entry.Date <= to && (a != nil || like == anyName) && (isDerived(entry.ID) || like == sameDayAndAmount) {
			ix.index(like, a, entry.Date, entry)
		}
	}
}

func (ix *candidateIndex) lookalike(l matchedLine, date string) {
	for like := range anyName + 1 {
		if ix.like[like.key(l.account, date, l.Due)] != nil && (l.Date != "" || like == sameDayAndAmount) && (l.MonthFirst || like != dayAndMonthSwapped) {
			s := lookalikeOf(l, candidate{})
			s.date, s.monthFirst = date, l.MonthFirst && l.Date != ""
			ix.lookalikes = append(ix.lookalikes, s)
			return
		}
	}
}

// pair gives a candidate of its own to each lookalike that has one which fits, and takes those lookalikes out.
func (ix *candidateIndex) pair(by likeness, fits func(lookalike, candidate) bool) (paired []lookalike) {
	ix.lookalikes = slices.DeleteFunc(ix.lookalikes, func(s lookalike) bool {
		key := by.key(s.account, s.date, s.due)
		like := ix.like[key]
		for len(like) > 0 && ix.taken[like[0].version] {
			like = like[1:]
			ix.like[key] = like
		}
		// The search is bounded, since thousands of rows can be alike.
		at := slices.IndexFunc(like[:min(len(like), 200)], func(t candidate) bool { return !ix.taken[t.version] && fits(s, t) })
		if at >= 0 {
			s.candidate, ix.taken[like[at].version] = like[at], true
			paired = append(paired, s)
		}
		return at >= 0
	})
	return paired
}

// askAboutLookalikes pairs the closest likenesses first, and asks once about each degree of likeness.
func (c *comparison) askAboutLookalikes(ix *candidateIndex) {
	ix.lookalikes = slices.DeleteFunc(ix.lookalikes, func(s lookalike) bool { return c.statuses[s.index] >= known })
	anyCandidate := func(lookalike, candidate) bool { return true }
	same := ix.pair(sameDayAndAmount, func(s lookalike, t candidate) bool { return s.reference != "" && s.note == t.note })
	alike := ix.pair(sameDayAndAmount, func(s lookalike, t candidate) bool { return s.reference != "" && s.reference == t.reference })
	alike = append(alike, ix.pair(sameDayAndAmount, func(s lookalike, t candidate) bool { return s.reference == "" || t.reference == "" })...)
	renumbered, swapped := ix.pair(sameDayAndAmount, anyCandidate), ix.pair(dayAndMonthSwapped, func(s lookalike, _ candidate) bool { return s.monthFirst })
	// A file that repeats an earlier one's rows, all but this, has more likely corrected it than added to it.
	var corrected []lookalike
	if len(c.held)+len(same)+len(alike) > 0 || slices.ContainsFunc(c.imports, func(made book.Import) bool { return !made.Undone && made.FileName == c.FileName && c.FileName != "" }) {
		corrected = ix.pair(anyAmount, func(s lookalike, t candidate) bool { return s.reference == t.reference })
	}
	corrected = append(corrected, ix.pair(anyAmount, func(s lookalike, t candidate) bool {
		// An import that passed over a column of paise brought the rupees alone.
		return s.reference != "" && s.note == t.note || t.due == s.due-s.due%100
	})...)
	redated := ix.pair(anyDate, func(s lookalike, t candidate) bool { return s.note == t.note })
	elsewhere := ix.pair(anyName, anyCandidate)
	// Another bill number is another bill, unless the file looks like a second export of rows that Tally has renumbered.
	if len(c.held)+len(same)+len(alike) == 0 && len(renumbered) == 1 {
		renumbered = nil
	}
	// One amount on one day is chance, unless most of the file is like that.
	if len(elsewhere) < 2 && !c.importedBefore || 2*(len(elsewhere)+len(alike)+len(same)) <= c.unmatched {
		elsewhere = nil
	}
	for i, lookalikes := range [][]lookalike{same, alike, renumbered, swapped, corrected, redated, elsewhere} {
		slices.SortFunc(lookalikes, func(a, b lookalike) int { return a.index - b.index })
		for _, s := range lookalikes {
			if kind := [...]string{"", "lookalike", "renumbered", "swappedDate", "otherAmount", "otherDate", "otherName"}[i]; kind == "" || !c.isAnother(kind, s) {
				c.statuses[s.index], c.held = known, append(c.held, s.candidate.version)
			}
		}
	}
}
