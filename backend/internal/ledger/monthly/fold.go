// Package monthly reads an account by the month: deliveries folded into one line, and the month's bill. The app has the
// same rules, and sync/contract/bills.json holds the two together.
package monthly

import (
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// Of gives the YYYY-MM of a date.
func Of(date string) string { return date[:len("YYYY-MM")] }

// IsFoldable is true of a delivery that was made.
func IsFoldable(e ledger.Entry) bool { return e.IsDelivery() && !e.Deleted }

// Listed is a line of an account: one entry, or several deliveries.
type Listed struct {
	// Entries are oldest first, and never empty.
	Entries []ledger.Entry
	Amount  money.Paise
	// The balance after this line is the one after the entry whose id is At, less Less.
	At   string
	Less money.Paise
	// Unlisted had been delivered by then, and is in a fold that comes later. The balance counts it.
	Unlisted money.Paise
}

// Fold puts a month's folds together where its last delivery was. Every other entry keeps its place and the balance
// that it really left.
func Fold(oldestFirst []ledger.Entry) (lines []Listed) {
	for _, month := range groupBy(oldestFirst, func(e ledger.Entry) string { return Of(e.Date) }) {
		lines = append(lines, foldMonth(month)...)
	}
	return lines
}

func foldMonth(oldestFirst []ledger.Entry) (lines []Listed) {
	folds := groupBy(only(oldestFirst, IsFoldable), func(e ledger.Entry) string { return e.StandingOrderID })
	folds = slices.DeleteFunc(folds, func(fold []ledger.Entry) bool { return len(fold) == 1 })
	folded := map[string]bool{}
	for _, entry := range slices.Concat(folds...) {
		folded[entry.ID] = true
	}
	var unlisted money.Paise
	for _, at := range oldestFirst {
		if !folded[at.ID] {
			lines = append(lines, Listed{Entries: []ledger.Entry{at}, Amount: at.AmountPaise, At: at.ID, Unlisted: unlisted})
			continue
		}
		unlisted += at.AmountPaise
		if delete(folded, at.ID); len(folded) > 0 {
			continue
		}
		for _, fold := range folds {
			amount := effectOf(fold)
			unlisted -= amount
			lines = append(lines, Listed{Entries: fold, Amount: amount, At: at.ID, Less: unlisted})
		}
	}
	return lines
}

// effectOf is what entries add to the balance due.
func effectOf(entries []ledger.Entry) (sum money.Paise) {
	for _, entry := range entries {
		sum += entry.Owing()
	}
	return sum
}

func only(entries []ledger.Entry, isWanted func(ledger.Entry) bool) []ledger.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e ledger.Entry) bool { return !isWanted(e) })
}

// groupBy keeps the groups in the order of their first entries.
func groupBy[Key comparable](entries []ledger.Entry, keyOf func(ledger.Entry) Key) (groups [][]ledger.Entry) {
	places := map[Key]int{}
	for _, entry := range entries {
		key := keyOf(entry)
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], entry)
	}
	return groups
}
