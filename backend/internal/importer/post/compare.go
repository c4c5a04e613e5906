package post

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer"
	"bahi/backend/internal/ledger"
)

// status is what becomes of one line.
type status uint8

const (
	added status = iota
	addedAsAlternate
	// known is in the book already, and covered is counted by an opening balance, or is one that the book makes up.
	known
	covered
)

// matchedLine is a line with what it takes to find it in the book. index counts the file's entries from 0.
type matchedLine struct {
	infer.Line
	lineIDs
	index   int
	account *account
}

// comparison lays a file against a book that has entries.
type comparison struct {
	*posting
	// from and to are the dates of the lines that no id has found.
	from, to  string
	unmatched int
	// sameSheet has the undated lines whose ids an earlier import took.
	sameSheet []lookalike
}

// isImported tells whether an earlier import brought an entry. What the owner has done to it since is left as it is.
func isImported(held map[string]book.VersionedEntry, id string) bool {
	entry, exists := held[id]
	return exists && !entry.History.EndsInUndo()
}

// compare gives each line its status: first by its id, and then by its likeness to what no id has claimed.
func (p *posting) compare(ctx context.Context) (err error) {
	if p.compared, err = p.reader.HasHadEntries(ctx); err != nil || !p.compared {
		return err
	}
	c := &comparison{posting: p}
	err = p.eachBatch(ctx, func(batch []matchedLine) error {
		var ids []string
		for _, l := range batch {
			if !l.account.isNew {
				ids = append(ids, l.own, l.alternate)
			}
		}
		held, err := p.reader.EntriesByID(ctx, slices.DeleteFunc(ids, func(id string) bool { return id == "" }))
		for _, l := range batch {
			p.statuses, p.owners = append(p.statuses, c.statusByID(l, held)), append(p.owners, l.account)
		}
		return err
	})
	if err != nil {
		return err
	}
	c.askAboutUndated()
	if c.unmatched > 0 {
		return c.compareUnmatched(ctx)
	}
	return nil
}

func (c *comparison) statusByID(l matchedLine, held map[string]book.VersionedEntry) status {
	entry, result := held[l.own], added
	switch {
	case isImported(held, l.alternate):
		c.held = append(c.held, held[l.alternate].Version)
		return known
	case !isImported(held, l.own):
	case l.alternate != "" && l.Reference != "" && isAnotherBill(entry.Entry, l.Line):
		result = addedAsAlternate
	case l.alternate != "" && l.Reference == "":
		c.sameSheet = append(c.sameSheet, lookalikeOf(l, candidate{version: entry.Version}))
		return known
	default:
		c.held = append(c.held, entry.Version)
		return known
	}
	date := c.dateOf(l.Line)
	c.from, c.to, c.unmatched = min(cmp.Or(c.from, date), date), max(c.to, date), c.unmatched+1
	return result
}

func isAnotherBill(entry ledger.Entry, l infer.Line) bool {
	note := firstNote(entry)
	theirs := referenceIn(note)
	return theirs != "" && note != l.Note && theirs != referenceIn(noteOf(l))
}

// firstNote is the note that an entry was made with.
func firstNote(entry ledger.Entry) string {
	for _, change := range entry.History {
		if was, changed := change.Old["note"].(string); changed {
			return was
		}
	}
	return entry.Note
}

var endsInReference = regexp.MustCompile(`#([^#]+)$`)

// referenceIn gives the key of the bill number that an import put at the end of a note, or "".
func referenceIn(note string) string {
	if found := endsInReference.FindStringSubmatch(note); found != nil {
		return cell.Key(found[1])
	}
	return ""
}

// askAboutUndated asks about undated rows that the book has from another file: Tuesday's ₹60 is not Monday's.
func (c *comparison) askAboutUndated() {
	// Without a fingerprint, a file is known by its name and by bringing nothing else. Nor does a backup keep its imports.
	isThisFile := c.importedBefore || c.unmatched == 0 && !slices.ContainsFunc(c.sameSheet, func(s lookalike) bool {
		return slices.ContainsFunc(c.imports, func(earlier book.Import) bool {
			return wrote(earlier, s.candidate.version) && (earlier.Fingerprint != "" || earlier.FileName != c.FileName)
		})
	})
	for _, s := range c.sameSheet {
		if isThisFile || !c.isAnother("sameSheet", s) {
			c.held = append(c.held, s.candidate.version)
		} else {
			c.statuses[s.index] = addedAsAlternate
		}
	}
}

// compareUnmatched reads what the book has near the lines that no id has found, and then those lines again.
func (c *comparison) compareUnmatched(ctx context.Context) error {
	slices.Sort(c.held)
	candidates, openings := newCandidateIndex(), newOpenings(c.posting)
	accounts, ids := accountsByCustomer(c.accounts)
	repeated := slices.DeleteFunc(slices.Clone(c.imports), func(earlier book.Import) bool {
		at, _ := slices.BinarySearch(c.held, earlier.AfterVersion+1)
		return at == len(c.held) || !wrote(earlier, c.held[at])
	})
	// A few rows gone from a file that repeats an earlier one were more likely corrected. Many are an earlier period.
	gone, mostGone := []book.VersionedEntry{}, max(1, len(c.held)/4)
	err := c.reader.EachEntryNear(ctx, ids, c.from, c.to, func(entry book.VersionedEntry) {
		a := accounts[entry.CustomerID]
		if _, claimed := slices.BinarySearch(c.held, entry.Version); !claimed {
			candidates.add(a, entry, c.from, c.to)
			if a != nil && len(gone) <= mostGone && slices.ContainsFunc(repeated, func(earlier book.Import) bool { return wrote(earlier, entry.Version) }) {
				gone = append(gone, entry)
			}
		}
		if a != nil {
			openings.add(a, entry.Entry)
		}
	})
	if len(gone) <= mostGone {
		for _, entry := range gone {
			candidates.index(anyDate, accounts[entry.CustomerID], "", entry)
		}
	}
	if err != nil || len(candidates.like) == 0 && len(openings.of) == 0 {
		return err
	}
	err = c.eachBatch(ctx, func(batch []matchedLine) error {
		for _, l := range batch {
			if c.statuses[l.index] < known && !openings.coversOpening(l) && !l.Opening {
				candidates.lookalike(l, c.dateOf(l.Line))
			}
		}
		return nil
	})
	if err == nil {
		openings.askAboutEarlierRows()
		c.askAboutLookalikes(candidates)
	}
	return err
}

// accountsByCustomer leaves out the accounts that the import would open.
func accountsByCustomer(accounts []*account) (byID map[string]*account, ids []string) {
	byID = map[string]*account{}
	for _, a := range accounts {
		for _, id := range a.IDs() {
			if !a.isNew {
				byID[id], ids = a, append(ids, id)
			}
		}
	}
	return byID, ids
}

// isAnother asks whether a line is more than the entry that it looks like. The same file was asked this before.
func (c *comparison) isAnother(kind string, s lookalike) bool {
	q := s.source.About(kind, 0)
	q.Cause, q.Name, q.Other = kind, s.account.Name, s.candidate.reference
	if kind == "otherAmount" {
		q.Other = s.candidate.due.Abs().Rupees()
	}
	return c.Assume(q.Offering(ask.Adds(ask.Skip), ask.Adds(ask.Add, s.due)), map[bool]string{true: ask.Skip}[c.importedBefore]) == ask.Add
}
