package ledger

import (
	"iter"
	"slices"
)

// Step is a change together with the values that it set, or wanted to.
type Step struct {
	Change
	Values Values
	// seen has what its sender saw: in the fields that an edit changes, or in all of an entry that is deleted.
	seen Values
	// replayed is set for a change that comes from another copy's history.
	replayed bool
}

// rewind undoes a history. It gives the row as it began, and the steps that lead back from there.
func (fs fields[R]) rewind(row R, history History) (R, []Step, error) {
	steps := make([]Step, len(history))
	for i, change := range slices.Backward(history) {
		steps[i] = Step{Change: change, Values: change.Lost}
		if change.Lost == nil {
			steps[i].Values = fs.pick(&row, change.Old)
		}
		if fs.set(&row, change.Old, false) != nil {
			return row, nil, Refuse(BadHistory)
		}
	}
	return row, steps, nil
}

// Rewind gives a row as it began, and the steps that lead from there to its present state.
func Rewind[R any](row R) (R, []Step, error) {
	d := declared[R]()
	return d.rewind(row, d.trail(&row).History)
}

// origin gives the row as it began.
func (fs fields[R]) origin(row R, history History) (R, error) { return fs.stateAfter(row, history, "") }

// stateAfter gives the row as one change of its history left it.
func (fs fields[R]) stateAfter(row R, history History, changeID string) (R, error) {
	for i := len(history) - 1; i >= 0 && history[i].ID != changeID; i-- {
		if fs.set(&row, history[i].Old, false) != nil {
			return row, Refuse(BadHistory)
		}
	}
	return row, nil
}

// earlier undoes a history, newest change first, and gives each change that took effect with the row as it was before.
func (fs fields[R]) earlier(row R, history History) iter.Seq2[Change, R] {
	return func(yield func(Change, R) bool) {
		for _, change := range slices.Backward(history) {
			if change.Lost != nil {
				continue
			}
			// A stored history has been checked, so set can only fail on one from a newer server.
			if fs.set(&row, change.Old, false) != nil || !yield(change, row) {
				return
			}
		}
	}
}

// Earlier gives each change to an entry, newest first, with the entry as it was before that change.
func (e Entry) Earlier() iter.Seq2[Change, Entry] { return declared[Entry]().earlier(e, e.History) }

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
func (e Entry) At(m Moment) Entry { return declared[Entry]().at(e, e.History, m) }

// At gives the customer as they stood just after a moment.
func (c Customer) At(m Moment) Customer { return declared[Customer]().at(c, c.History, m) }
