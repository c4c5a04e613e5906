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
	date, swapped   string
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

// likeness has no account, and no sign, for what an earlier import may have read under another name or the other way round.
type likeness struct {
	account *account
	date    string
	due     money.Paise
	// anyAmount keeps only the sign of due, for a row whose amount may have been corrected in the file.
	anyAmount bool
}

type twins struct {
	like     map[likeness][]twin
	taken    map[int64]bool
	suspects []suspect
}

func newTwins() *twins { return &twins{like: map[likeness][]twin{}, taken: map[int64]bool{}} }

func (ts *twins) isEmpty() bool { return len(ts.like) == 0 }

// swapDayAndMonth is how a short export with the month first was read, since it proved nothing.
func swapDayAndMonth(date string) string { return date[:5] + date[8:] + date[4:7] }

func (ts *twins) add(a *account, entry book.VersionedEntry, from, to string) {
	found, swapped := twin{entry.Version, dueOf(entry.Entry), referenceIn(entry.Note), cell.Key(entry.Note)}, swapDayAndMonth(entry.Date)
	inRange := entry.Date >= from && entry.Date <= to
	if key := (likeness{a, entry.Date, found.due, false}); a != nil && (inRange || swapped >= from && swapped <= to) {
		ts.like[key] = append(ts.like[key], found)
	}
	if key := (likeness{nil, entry.Date, entry.AmountPaise, false}); inRange && isDerived(entry.ID) {
		ts.like[key] = append(ts.like[key], found)
	}
	if key := (suspect{account: a, date: entry.Date, due: found.due}).withAnyAmount(); a != nil && inRange && isDerived(entry.ID) {
		ts.like[key] = append(ts.like[key], found)
	}
}

// addOnAnyDate is for an entry whose date may have been corrected in the file.
func (ts *twins) addOnAnyDate(a *account, entry book.VersionedEntry) {
	found := twin{entry.Version, dueOf(entry.Entry), referenceIn(entry.Note), cell.Key(firstNote(entry.Entry))}
	key := suspect{account: a, due: found.due}.onAnyDate()
	ts.like[key] = append(ts.like[key], found)
}

func (ts *twins) suspect(l placed, date string) {
	s := suspectOf(l, twin{})
	if s.date = date; l.MonthFirst && l.Date != "" {
		s.swapped = swapDayAndMonth(date)
	}
	if ts.like[s.theirs()] != nil || ts.like[s.onSwappedDate()] != nil || l.Date != "" && (ts.like[s.anyones()] != nil || ts.like[s.withAnyAmount()] != nil || ts.like[s.onAnyDate()] != nil) {
		ts.suspects = append(ts.suspects, s)
	}
}

func (s suspect) theirs() likeness        { return likeness{s.account, s.date, s.due, false} }
func (s suspect) onSwappedDate() likeness { return likeness{s.account, s.swapped, s.due, false} }
func (s suspect) onAnyDate() likeness     { return likeness{s.account, "any", s.due, false} }
func (s suspect) anyones() likeness       { return likeness{nil, s.date, max(s.due, -s.due), false} }
func (s suspect) withAnyAmount() likeness {
	return likeness{s.account, s.date, min(max(s.due, -1), 1), true}
}

// pair gives a twin of its own to each suspect that has one which fits, and takes those suspects out.
func (ts *twins) pair(key func(suspect) likeness, fits func(suspect, twin) bool) (paired []suspect) {
	ts.suspects = slices.DeleteFunc(ts.suspects, func(s suspect) bool {
		like := ts.like[key(s)]
		for len(like) > 0 && ts.taken[like[0].version] {
			like = like[1:]
			ts.like[key(s)] = like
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
	same := ts.pair(suspect.theirs, func(s suspect, t twin) bool { return s.reference != "" && s.note == t.note })
	alike := ts.pair(suspect.theirs, func(s suspect, t twin) bool { return s.reference != "" && s.reference == t.reference })
	alike = append(alike, ts.pair(suspect.theirs, func(s suspect, t twin) bool { return s.reference == "" || t.reference == "" })...)
	renumbered, swapped := ts.pair(suspect.theirs, anyTwin), ts.pair(suspect.onSwappedDate, anyTwin)
	// A file that repeats an earlier one's rows, all but this, has more likely corrected it than added to it.
	var corrected []suspect
	if len(c.held)+len(same)+len(alike) > 0 || slices.ContainsFunc(c.imports, func(made book.Import) bool { return !made.Undone && made.FileName == c.FileName && c.FileName != "" }) {
		corrected = ts.pair(suspect.withAnyAmount, func(s suspect, t twin) bool { return s.reference == t.reference })
	}
	corrected = append(corrected, ts.pair(suspect.withAnyAmount, func(s suspect, t twin) bool {
		// An import that passed over a column of paise brought the rupees alone.
		return s.reference != "" && s.note == t.note || t.due == s.due-s.due%100
	})...)
	redated := ts.pair(suspect.onAnyDate, func(s suspect, t twin) bool { return s.note == t.note })
	elsewhere := ts.pair(suspect.anyones, anyTwin)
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
