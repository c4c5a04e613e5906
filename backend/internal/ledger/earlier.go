package ledger

import (
	"iter"
	"slices"
)

// earlier undoes a history, newest change first, and gives each change that took effect with the row as it was before.
func (fs fields[R]) earlier(row R, history History) iter.Seq2[Change, R] {
	return func(yield func(Change, R) bool) {
		for _, change := range slices.Backward(history) {
			if change.Lost != nil {
				continue
			}
			// A stored history has been checked, so patch can only fail on one from a newer server.
			if _, err := fs.patch(&row, change.Old); err != nil || !yield(change, row) {
				return
			}
		}
	}
}

// Earlier gives each change to an entry, newest first, with the entry as it was before that change.
func (e Entry) Earlier() iter.Seq2[Change, Entry] { return entryFields.earlier(e, e.History) }

// Moment is a record of the journal, as a point in the histories of the rows that it concerns.
type Moment struct {
	// ChangeID finds the point exactly in a history that has the change. At, an instant, does in any other.
	ChangeID, At string
	// Creates says that the record made the row.
	Creates bool
}

func (fs fields[R]) at(row R, history History, m Moment) R {
	_, isListed := history.find(m.ChangeID)
	for change, before := range fs.earlier(row, history) {
		if !m.Creates && (change.ID == m.ChangeID || !isListed && change.At <= m.At) {
			break
		}
		row = before
	}
	return row
}

// At gives the entry as it stood just after a moment.
func (e Entry) At(m Moment) Entry { return entryFields.at(e, e.History, m) }

// At gives the customer as they stood just after a moment.
func (c Customer) At(m Moment) Customer { return customerFields.at(c, c.History, m) }
