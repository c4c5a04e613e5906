package post

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/ledger/money"
)

// identity is what a file tells people apart by. The place counts only for those with no phone.
type identity struct{ nameKey, phoneKey, place string }

// person is all of a file's lines that have one identity.
type person struct {
	layout.Party
	identity
	// first is their first line, opening their first opening balance, and listed the balance that a list gives them.
	first           infer.Line
	opening, listed *infer.Line
	trades          cell.Sense
	// given and received add up their entries.
	given, received money.Paise
	// hasNamesakes says that the file has someone else of this name at another place.
	hasNamesakes bool
	// livesElsewhere says that the book has someone else of this name.
	livesElsewhere bool

	account *account
	// customerID is who they were found to be, which is not the account's id after a merge. Their entries' ids derive from it.
	customerID string
}

// due is what the file alone leaves them owing.
func (m *person) due() money.Paise {
	if m.listed != nil {
		return m.listed.Due
	}
	return m.given - m.received
}

// size is what their amounts come to, whichever way they go.
func (m *person) size() money.Paise { return max(m.given+m.received, m.due().Abs()) }

// People keeps a file's people in the order that they appear.
type People struct {
	all        []*person
	byIdentity map[identity]*person
	key, place func(string) string
}

// NewPeople makes an empty People.
func NewPeople() *People {
	return &People{byIdentity: map[identity]*person{}, key: cell.Memoize(cell.Key), place: cell.Memoize(placeKey)}
}

var punctuation = regexp.MustCompile(`\pP`)

// placeKey is the same for "Ward 4" and "ward-4.".
func placeKey(address string) string { return punctuation.ReplaceAllString(cell.Key(address), "") }

// Count gives how many there are.
func (ps *People) Count() int { return len(ps.all) }

func (ps *People) of(l infer.Line) *person {
	who := identity{nameKey: ps.key(l.Name), phoneKey: cell.PhoneKey(l.Phone)}
	if who.phoneKey == "" && who.nameKey != "" {
		who.place = ps.place(l.Address)
	}
	return ps.with(who, l)
}

func (ps *People) with(who identity, l infer.Line) *person {
	m := ps.byIdentity[who]
	if m == nil {
		m = &person{Party: l.Party, identity: who, first: l}
		ps.byIdentity[who], ps.all = m, append(ps.all, m)
	}
	return m
}

// Note takes in one line of the file.
func (ps *People) Note(l infer.Line, iv *ask.Interview) {
	m := ps.of(l)
	if l.Listed && !l.Contact {
		listed, apart := addListed(m.listed, new(l), iv, true)
		if apart {
			m.hasNamesakes = true
			m = ps.with(identity{m.nameKey, m.phoneKey, m.place + "#" + strconv.Itoa(l.Source.Row)}, l)
			m.hasNamesakes = true
		}
		m.listed = listed
	}
	if !l.Listed {
		m.given, m.received = m.given+max(l.Due, 0), m.received+max(-l.Due, 0)
	}
	if l.Opening && m.opening == nil {
		m.opening = new(l)
	}
	m.Email, m.Address, m.Supplier = cmp.Or(m.Email, l.Email), cmp.Or(m.Address, l.Address), m.Supplier || l.Supplier
	m.trades |= l.Trade
}

// addListed gives the balance of someone who is listed again, or with apart that of a second person.
func addListed(first, next *infer.Line, iv *ask.Interview, mayBeApart bool) (_ *infer.Line, apart bool) {
	if first == nil || first.Due == 0 {
		return next, false
	}
	if next.Due == 0 {
		return first, false
	}
	q := ask.Question{ID: "listedTwice:" + cell.Key(next.Name), Cause: "listedTwice", Kind: "listedTwice", Cell: next.Source, Name: next.Name}
	q.Choices = []ask.Choice{ask.Leaves(ask.Add, first.Due+next.Due), ask.Leaves("first", first.Due), ask.Leaves("last", next.Due)}
	if mayBeApart {
		q.Choices = append(q.Choices, ask.LeavesApart("apart", first.Due, next.Due))
	}
	switch answer := iv.Ask(q); answer {
	case ask.Add:
		first.Due += next.Due
	case "last", "apart":
		return next, answer == "apart"
	}
	return first, false
}

// TellApart settles whether one name at several places is several people. A list has each person once, so there it is.
func (ps *People) TellApart(iv *ask.Interview) {
	byName := map[string][]*person{}
	for _, m := range ps.all {
		if m.place != "" && !m.hasNamesakes {
			byName[m.nameKey] = append(byName[m.nameKey], m)
		}
	}
	for _, m := range ps.all {
		group := byName[m.nameKey]
		if len(group) < 2 || m != group[1] {
			continue
		}
		dues, sum := make([]money.Paise, len(group)), money.Paise(0)
		for i, one := range group {
			dues[i], sum = one.due(), sum+one.due()
		}
		q := ask.Question{ID: "namesakes:" + m.nameKey, Cause: "namesakes", Kind: "namesakes", Cell: m.first.Source, Name: m.Name, Other: group[0].Address}
		q.Value, q.Choices = m.Address, []ask.Choice{ask.LeavesApart("apart", dues...), ask.Leaves("together", sum)}
		apart := iv.Assume(q, map[bool]string{true: "apart"}[m.first.Listed]) == "apart"
		for _, one := range group {
			one.hasNamesakes = apart
		}
	}
}

// Outcome is what the whole file comes to. With roughly, some questions about it are still to be answered.
func (ps *People) Outcome(roughly bool) (outcome ask.Outcome) {
	var entries []money.Paise
	var size money.Paise
	balances := map[identity]money.Paise{}
	for _, m := range ps.all {
		if size += m.size(); m.given+m.received > 0 {
			entries = append(entries, m.given, -m.received)
		}
		if m.hasNamesakes {
			balances[m.identity] += m.due()
		} else if m.nameKey != "" {
			balances[identity{nameKey: m.nameKey}] += m.due()
		}
	}
	if roughly {
		return ask.Outcome{About: new(ask.Rupees(size))}
	}
	if len(entries) > 0 || len(balances) == 0 {
		outcome.Adds = ask.Adds("", entries...).Adds
	}
	if len(balances) > 0 {
		outcome.Leaves = ask.Leaves("", slices.Collect(maps.Values(balances))...).Leaves
	}
	return outcome
}
