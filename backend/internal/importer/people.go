package importer

import (
	"cmp"
	"slices"
	"strings"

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

// formerly gives a customer's present value of a field, and every earlier one. A file that is imported again
// still has the name and phone that the owner has since corrected.
func formerly(customer ledger.Customer, field, now string, key func(string) string) []string {
	keys := []string{key(now)}
	for _, change := range customer.History {
		if was, ok := change.Old[field].(string); ok && was != "" && !slices.Contains(keys, key(was)) {
			keys = append(keys, key(was))
		}
	}
	return keys
}

// match gives each mention its account, and lists the accounts. Names match unless their phones differ.
func (ms *mentions) match(khatas []ledger.Khata, iv *interview) (accounts []*account) {
	byName, byID := map[string][]*account{}, map[string]*account{"": {}}
	for _, khata := range khatas {
		byID[khata.ID] = &account{Khata: khata}
		for _, key := range formerly(khata.Customer, "name", khata.Name, cell.Key) {
			byName[key] = append(byName[key], byID[khata.ID])
		}
	}
	hasPhone := func(a *account, m *mention) bool {
		return slices.Contains(formerly(a.Customer, "phone", a.Phone, cell.PhoneKey), m.phoneKey)
	}
	newPhones := map[string]int{}
	for _, m := range ms.all {
		if m.phoneKey != "" && !slices.ContainsFunc(byName[m.nameKey], func(a *account) bool { return hasPhone(a, m) }) {
			newPhones[m.nameKey]++
		}
	}
	// Those with a phone go first, so that a row without one can join them.
	for _, withPhone := range []bool{true, false} {
		for _, m := range ms.all {
			if m.nameKey == "" {
				m.account = byID[""]
			}
			if m.nameKey == "" || withPhone != (m.phoneKey != "") {
				continue
			}
			candidates, contested := byName[m.nameKey], false
			if withPhone {
				if candidates = those(candidates, func(a *account) bool { return hasPhone(a, m) }); len(candidates) == 0 {
					candidates = those(byName[m.nameKey], func(a *account) bool { return cell.PhoneKey(a.Phone) == "" })
					contested = newPhones[m.nameKey] > 1
				}
			}
			if m.account = m.choose(candidates, contested, iv); m.account != nil {
				continue
			}
			id := customerID(m.nameKey, m.phoneKey)
			if byID[id] == nil {
				byID[id] = &account{Khata: ledger.Khata{Customer: ledger.Customer{ID: id, Name: m.name, Phone: m.phone}}, isNew: true}
				byName[m.nameKey] = append(byName[m.nameKey], byID[id])
			}
			m.account = byID[id]
		}
	}
	for _, m := range ms.all {
		if byID[m.account.ID] != nil {
			accounts = append(accounts, m.account)
			delete(byID, m.account.ID)
		}
	}
	return accounts
}

func those(accounts []*account, test func(*account) bool) []*account {
	return slices.DeleteFunc(slices.Clone(accounts), func(a *account) bool { return !test(a) })
}

// choose gives nil for someone new.
func (m *mention) choose(candidates []*account, contested bool, iv *interview) *account {
	if inUse := those(candidates, func(a *account) bool { return !a.Archived || a.Balance.Entries > 0 }); len(inUse) > 0 {
		candidates = inUse
	}
	switch {
	case len(candidates) == 0:
		return nil
	case len(candidates) == 1 && !contested:
		return candidates[0]
	}
	q := m.source
	q.ID, q.Kind, q.Name = "whichCustomer:"+m.nameKey+":"+m.phoneKey, "whichCustomer", strings.TrimSpace(m.name+" "+m.phone)
	for _, a := range candidates[:min(len(candidates), maxQuestions)] {
		label := filledCells([]string{a.Name, a.Phone, a.Address, a.Balance.Due().Rupees()})
		q.Choices = append(q.Choices, Choice{a.ID, strings.Join(label, " · ")})
	}
	q.Choices = append(q.Choices, Choice{Value: "new"})
	answer := iv.ask(q)
	if at := slices.IndexFunc(candidates, func(a *account) bool { return a.ID == answer }); at >= 0 {
		return candidates[at]
	}
	return nil
}
