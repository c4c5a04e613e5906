package importer

import (
	"cmp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/ledger"
)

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

// directory finds accounts by their keys.
type directory struct {
	byID    map[string]*account
	byName  map[string][]*account
	byPhone map[[2]string][]*account
}

func (d directory) add(a *account) *account {
	d.byID[a.ID] = a
	for _, name := range formerly(a.Customer, "name", a.Name, cell.Key) {
		d.byName[name] = append(d.byName[name], a)
		for _, phone := range formerly(a.Customer, "phone", a.Phone, cell.PhoneKey) {
			d.byPhone[[2]string{name, phone}] = append(d.byPhone[[2]string{name, phone}], a)
		}
	}
	return a
}

func (d directory) withPhone(nameKey, phoneKey string) []*account {
	return d.byPhone[[2]string{nameKey, phoneKey}]
}

// settle gives a mention one of the candidates, or else a new account.
func (d directory) settle(m *mention, candidates []*account, contested bool, iv *interview) {
	id := customerID(m.nameKey, m.phoneKey)
	if m.account = cmp.Or(m.choose(candidates, contested, iv), d.byID[id]); m.account == nil {
		m.account = d.add(&account{Khata: ledger.Khata{Customer: ledger.Customer{ID: id, Name: m.name, Phone: m.phone}}, isNew: true})
	}
}

// match gives each mention its account, and lists the accounts. Names match unless their phones differ.
func (ms *mentions) match(khatas []ledger.Khata, iv *interview) (accounts []*account) {
	d := directory{map[string]*account{"": {}}, map[string][]*account{}, map[[2]string][]*account{}}
	for _, khata := range khatas {
		d.add(&account{Khata: khata})
	}
	newPhones := map[string]int{}
	for _, m := range ms.all {
		if m.phoneKey != "" && len(d.withPhone(m.nameKey, m.phoneKey)) == 0 {
			newPhones[m.nameKey]++
		}
	}
	// Those with a phone go first, so that a row without one can join them.
	for _, m := range ms.all {
		switch same := d.withPhone(m.nameKey, m.phoneKey); {
		case m.nameKey == "":
			m.account = d.byID[""]
		case m.phoneKey != "" && len(same) > 0:
			d.settle(m, same, false, iv)
		case m.phoneKey != "":
			d.settle(m, d.withPhone(m.nameKey, ""), newPhones[m.nameKey] > 1, iv)
		}
	}
	listed := map[*account]bool{}
	for _, m := range ms.all {
		if m.account == nil {
			d.settle(m, d.byName[m.nameKey], false, iv)
		}
		if !listed[m.account] {
			accounts, listed[m.account] = append(accounts, m.account), true
		}
	}
	return accounts
}

// choose gives nil for someone new.
func (m *mention) choose(candidates []*account, contested bool, iv *interview) *account {
	isUnused := func(a *account) bool { return a.Archived && a.Balance.Entries == 0 }
	if inUse := slices.DeleteFunc(slices.Clone(candidates), isUnused); len(inUse) > 0 {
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
