package post

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/money"
)

// account is one page of the book, as the import will leave it. Its id is "" for the entries with no customer.
type account struct {
	balances.Account
	isNew bool
	// wanted says that the file brings something for it.
	wanted bool
	// added counts the entries that the import adds, and change is what they come to.
	added  int
	change money.Paise
}

// customer is one row of the book, and the account that shows its entries, which after a merge is another's.
type customer struct {
	ledger.Customer
	account *account
}

// pastKeys gives the keys of a field's present value, and of every earlier one. A file that is imported again
// still has the name and phone that the owner has since corrected.
func (c *customer) pastKeys(field, now string, keysOf func(string) []string) []string {
	keys := keysOf(now)
	for _, change := range c.History {
		if was, ok := change.Old[field].(string); ok && was != "" {
			keys = append(keys, keysOf(was)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

func (c *customer) places() []string {
	return c.pastKeys("address", c.Address, func(address string) []string { return []string{placeKey(address)} })
}

// directory finds customers by their keys.
type directory struct {
	*posting
	byID    map[string]*customer
	byName  map[string][]*customer
	byPhone map[[2]string][]*customer
}

func (d directory) add(c *customer) {
	d.byID[c.ID] = c
	for _, name := range c.pastKeys("name", c.Name, cell.NameKeys) {
		d.byName[name] = append(d.byName[name], c)
		for _, phone := range c.pastKeys("phone", c.Phone, cell.PhoneKeys) {
			d.byPhone[[2]string{name, phone}] = append(d.byPhone[[2]string{name, phone}], c)
		}
	}
}

func (d directory) withPhone(m *person) (found []*customer) {
	for _, key := range cell.PhoneKeys(m.Phone) {
		found = append(found, d.byPhone[[2]string{m.nameKey, key}]...)
	}
	return found
}

// match gives each person its account, and lists the accounts. Names match unless their phones or places differ.
func (p *posting) match(ctx context.Context, inBook []balances.Account) error {
	d := directory{p, map[string]*customer{"": {account: &account{}}}, map[string][]*customer{}, map[[2]string][]*customer{}}
	for _, stored := range inBook {
		a := &account{Account: stored}
		for _, member := range append([]ledger.Customer{stored.Customer}, stored.Merged...) {
			d.add(&customer{member, a})
		}
	}
	newPhones := map[string]int{}
	for _, m := range p.People.all {
		if m.phoneKey != "" && len(d.withPhone(m)) == 0 {
			newPhones[m.nameKey]++
		}
	}
	// Those with a phone or a namesake go first, so that a row with neither can join them.
	vagueness := func(m *person) int { return slices.Index([]bool{m.phoneKey != "", m.hasNamesakes, true}, true) }
	for _, m := range slices.SortedStableFunc(slices.Values(p.People.all), func(a, b *person) int { return vagueness(a) - vagueness(b) }) {
		found, err := d.find(ctx, m, newPhones[m.nameKey] > 1)
		if err != nil {
			return err
		}
		if id := m.derivedID(); found == nil && d.byID[id] == nil {
			fresh := ledger.Customer{ID: id, Name: m.Name, Phone: m.Phone, Address: m.Address}
			d.add(&customer{fresh, &account{Account: balances.Account{Customer: fresh}, isNew: true}})
		}
		found = cmp.Or(found, d.byID[m.derivedID()])
		m.account, m.customerID = found.account, found.ID
	}
	listed := map[*account]bool{}
	for _, m := range p.People.all {
		if !listed[m.account] {
			p.accounts, listed[m.account] = append(p.accounts, m.account), true
		}
	}
	return nil
}

func (m *person) derivedID() string {
	if m.hasNamesakes || m.livesElsewhere {
		return customerID(m.nameKey, m.phoneKey, m.place)
	}
	return customerID(m.nameKey, m.phoneKey, "")
}

// find gives nil for someone new. contested says that several new phones go with the name.
func (d directory) find(ctx context.Context, m *person, contested bool) (*customer, error) {
	candidates := d.byName[m.nameKey]
	switch {
	case m.nameKey == "":
		return d.byID[""], nil
	case m.hasNamesakes && d.byID[m.derivedID()] != nil:
		return d.byID[m.derivedID()], nil
	case m.hasNamesakes && m.phoneKey != "":
		if m.place != "" {
			return nil, nil
		}
		fallthrough
	case m.phoneKey != "" && len(d.withPhone(m)) > 0:
		return d.choose(ctx, m, d.withPhone(m), false)
	case len(candidates) == 0 && m.FirstName != "":
		// Release 0.1.0 took the first of several columns for the whole name.
		return d.earlierOwner(ctx, m, d.byName[cell.Key(m.FirstName)])
	case m.phoneKey != "":
		return d.choose(ctx, m, d.byPhone[[2]string{m.nameKey, ""}], contested)
	case m.place != "":
		return d.findByPlace(ctx, m, candidates)
	}
	return d.choose(ctx, m, candidates, false)
}

func (d directory) findByPlace(ctx context.Context, m *person, candidates []*customer) (*customer, error) {
	there := slices.DeleteFunc(slices.Clone(candidates), func(c *customer) bool {
		return !slices.ContainsFunc(c.places(), func(place string) bool {
			return place == m.place || place != "" && !m.hasNamesakes && (strings.Contains(place, m.place) || strings.Contains(m.place, place))
		})
	})
	if len(there) > 0 {
		return d.choose(ctx, m, there, false)
	}
	if !m.hasNamesakes && (len(candidates) != 1 || candidates[0].Address == "" || candidates[0].account.isNew) {
		return d.choose(ctx, m, candidates, false)
	}
	if earlierOwner, err := d.earlierOwner(ctx, m, candidates); earlierOwner != nil || err != nil {
		return earlierOwner, err
	}
	if m.hasNamesakes {
		return d.choose(ctx, m, slices.DeleteFunc(slices.Clone(candidates), func(c *customer) bool {
			return c.account.isNew || c.Address != "" && d.People.byIdentity[identity{m.nameKey, "", placeKey(c.Address)}] != nil
		}), true)
	}
	q := ask.Question{ID: "otherAddress:" + m.nameKey, Cause: "otherAddress", Kind: "otherAddress", Cell: m.first.Source, Name: m.Name}
	q.Value, q.Other = m.Address, candidates[0].Address
	if m.livesElsewhere = d.Choose(q, ask.Leaves("same", m.balanceWith(candidates[0])), ask.LeavesApart("new", candidates[0].account.due(), m.due())) == "new"; m.livesElsewhere {
		return nil, nil
	}
	return candidates[0], nil
}

// earlierOwner gives the candidate for whom an earlier import brought the person's first line, if there is one.
func (d directory) earlierOwner(ctx context.Context, m *person, candidates []*customer) (*customer, error) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c *customer) bool { return c.account.Balance.Entries == 0 })
	ids := make([]string, len(candidates))
	for i, c := range candidates {
		ids[i] = firstID(c.ID, m.first)
	}
	held, err := d.reader.EntriesByID(ctx, ids)
	if at := slices.IndexFunc(ids, func(id string) bool { return isImported(held, id) }); at >= 0 {
		return candidates[at], nil
	}
	return nil, err
}

// choose asks unless the candidates are all one account.
func (d directory) choose(ctx context.Context, m *person, candidates []*customer, contested bool) (*customer, error) {
	isUnused := func(c *customer) bool { return c.account.Archived && c.account.Balance.Entries == 0 }
	if inUse := slices.DeleteFunc(slices.Clone(candidates), isUnused); len(inUse) > 0 {
		candidates = inUse
	}
	var distinct []*customer
	for _, c := range candidates {
		at := slices.IndexFunc(distinct, func(other *customer) bool { return other.account == c.account })
		if at < 0 && len(distinct) < ask.MaxQuestions {
			distinct = append(distinct, c)
		} else if at >= 0 && c.ID == m.derivedID() {
			distinct[at] = c
		}
	}
	switch {
	case len(distinct) == 0:
		return nil, nil
	case len(distinct) == 1 && !contested:
		return distinct[0], nil
	}
	earlierOwner, err := d.earlierOwner(ctx, m, distinct)
	if err != nil {
		return nil, err
	}
	q := ask.Question{ID: "whichCustomer:" + m.nameKey + ":" + cmp.Or(m.phoneKey, m.place), Kind: "whichCustomer", Cell: m.first.Source}
	q.Name = strings.TrimSpace(m.Name + " " + cmp.Or(m.Phone, m.Address))
	for _, c := range distinct {
		choice := ask.Leaves(c.account.ID, m.balanceWith(c))
		choice.Label = strings.Join(sheet.Row{Cells: []string{c.account.Name, c.account.Phone, c.account.Address, c.account.due().Rupees()}}.Filled(), " · ")
		if c == earlierOwner { // an earlier import brought these rows, or the first of them
			choice.Outcome = ask.Outcome{About: new(ask.Rupees(m.size()))}
		}
		q.Choices = append(q.Choices, choice)
	}
	answer := d.Choose(q, append(q.Choices, ask.Leaves("new", m.due()))...)
	if at := slices.IndexFunc(distinct, func(c *customer) bool { return c.account.ID == answer }); at >= 0 {
		return distinct[at], nil
	}
	m.livesElsewhere = m.place != ""
	return nil, nil
}

// balanceWith gives a customer's balance with a person's lines. A listed balance replaces theirs, or is asked about.
func (m *person) balanceWith(c *customer) money.Paise {
	if m.listed != nil {
		return m.due()
	}
	return c.account.due() + m.due()
}
