package importer

import (
	"cmp"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/ledger"
)

// mention is everyone in a file with one name and one phone.
type mention struct {
	party
	nameKey, phoneKey string
	source            Question
	// opening is the first opening balance, and listed the balance that a list gives.
	opening, listed *line
	account         *account
}

// account is one page of the book, as the import will leave it. Its id is "" for the entries with no customer.
type account struct {
	ledger.Khata
	isNew bool
	// added counts the entries that the import adds, and change is what they come to.
	added  int
	change ledger.Paise
	// broughtForward is an opening balance that the book's own entries already make up.
	broughtForward string
	// coveredBefore is the date of an opening balance in the book that stands for the file's earlier rows.
	coveredBefore string
}

// mentions keeps a file's people in the order that they appear.
type mentions struct {
	all   []*mention
	byKey map[[2]string]*mention
	key   func(string) string
}

func newMentions() *mentions { return &mentions{byKey: map[[2]string]*mention{}, key: memo(cell.Key)} }

func (ms *mentions) of(l line) *mention {
	key := [2]string{ms.key(l.name), cell.PhoneKey(l.phone)}
	m := ms.byKey[key]
	if m == nil {
		m = &mention{party: l.party, nameKey: key[0], phoneKey: key[1], source: l.source}
		ms.byKey[key], ms.all = m, append(ms.all, m)
	}
	return m
}

func (ms *mentions) note(l line, iv *interview) {
	m := ms.of(l)
	m.email, m.address, m.supplier = cmp.Or(m.email, l.email), cmp.Or(m.address, l.address), m.supplier || l.supplier
	switch {
	case l.opening && m.opening == nil:
		m.opening = new(l)
	case l.listed:
		m.listed = addListed(m.listed, new(l), iv)
	}
}

func addListed(first, next *line, iv *interview) *line {
	if first == nil || first.due == 0 {
		return next
	}
	if next.due == 0 {
		return first
	}
	q := next.source
	q.ID, q.Kind, q.Name, q.Choices = "listedTwice:"+cell.Key(next.name), "listedTwice", next.name, choices("add", "first", "last")
	switch iv.ask(q) {
	case "add":
		first.due += next.due
	case "last":
		return next
	}
	return first
}
