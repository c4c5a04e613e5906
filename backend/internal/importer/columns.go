package importer

import (
	"slices"

	"bahi/backend/internal/importer/cell"
)

// Role is what a column holds.
type Role string

// The roles.
const (
	Ignore    Role = "ignore"
	Date      Role = "date"
	Name      Role = "name"
	Phone     Role = "phone"
	Email     Role = "email"
	Address   Role = "address"
	PartyKind Role = "kind"
	Note      Role = "note"
	Reference Role = "reference"
	Category  Role = "category"
	Mode      Role = "mode"
	Given     Role = given
	Received  Role = received
	Type      Role = "type"
	Amount    Role = "amount"
	// Paid is the part of a bill that was settled on the spot.
	Paid      Role = "paid"
	Balance   Role = "balance"
	ToCollect Role = "toCollect"
	ToPay     Role = "toPay"
)

var (
	roles = []Role{
		Ignore, Date, Name, Phone, Email, Address, PartyKind, Note, Reference, Category, Mode,
		Given, Received, Type, Amount, Paid, Balance, ToCollect, ToPay,
	}
	repeatable = []Role{Ignore, Note, Address, Given, Received}
	moneyRoles = []Role{Given, Received, Amount, Paid, Balance, ToCollect, ToPay}
)

// guess is one column while its role is being worked out. Its role is "" until then.
type guess struct {
	index int
	role  Role
	// chosen says that the owner picked the role.
	chosen bool
	sense  cell.Sense
	values []string
}

// mostly tells whether more than half of the column's sample values pass a test.
func (g *guess) mostly(test func(string) bool) bool {
	passed := 0
	for _, value := range g.values {
		if test(value) {
			passed++
		}
	}
	return 2*passed > len(g.values)
}

func (g *guess) mostlyMeans(senses cell.Sense) bool {
	return g.mostly(func(value string) bool { return cell.Meaning(value).Only(senses) && !cell.HasDigit(value) })
}

type guesses []*guess

func (gs guesses) where(test func(*guess) bool) guesses {
	return slices.DeleteFunc(slices.Clone(gs), func(g *guess) bool { return !test(g) })
}

func (gs guesses) open(test func(*guess) bool) guesses {
	return gs.where(func(g *guess) bool { return g.role == "" && test(g) })
}

func (gs guesses) with(roles ...Role) guesses {
	return gs.where(func(g *guess) bool { return slices.Contains(roles, g.role) })
}

func (gs guesses) has(roles ...Role) bool { return len(gs.with(roles...)) > 0 }

// give hands a role to the open columns that pass a test: to the first alone, if only one can have it.
func (gs guesses) give(role Role, test func(*guess) bool) {
	for _, g := range gs.open(test) {
		if slices.Contains(repeatable, role) || !gs.has(role) {
			g.role = role
		}
	}
}

// guessColumns gives each column its role, and the table its kind.
func (t *table) guessColumns(chosen map[int]Role, iv *interview) {
	t.readTitles()
	gs := make(guesses, len(t.headings))
	for i, heading := range t.headings {
		gs[i] = &guess{index: i, role: chosen[i], chosen: chosen[i] != "", sense: cell.Meaning(heading)}
		for _, row := range t.sample {
			if value := row.Cell(i); !cell.IsNothing(value) && value != heading {
				gs[i].values = append(gs[i].values, value)
			}
		}
		if gs[i].sense.Has(cell.Supplier) && !gs[i].sense.Has(cell.Buyer) {
			t.context |= cell.Supplier
		}
	}
	t.guessDetails(gs)
	if twin := t.twinColumn(gs); twin != nil && len(chosen) == 0 {
		iv.reopen(Question{Kind: "sideBySide", Sheet: t.Name, Column: t.heading(twin.index)})
	}
	t.guessMoney(gs, iv)
	t.columns = map[Role][]int{}
	for _, g := range gs {
		if g.role != "" {
			t.columns[g.role] = append(t.columns[g.role], g.index)
		}
	}
}

// twinColumn finds a second column of dates or names, which means that two tables stand side by side.
func (t *table) twinColumn(gs guesses) *guess {
	for _, first := range gs.with(Date, Name) {
		for _, g := range gs.open(func(g *guess) bool { return t.headings[g.index] == t.headings[first.index] }) {
			if g.sense != 0 && len(g.values) > 0 && !slices.Equal(g.values, first.values) {
				return g
			}
		}
	}
	return nil
}

// detailRole gives the role of a heading that is not about money, or "".
func detailRole(g *guess) Role {
	const moneyWords = cell.Amount | cell.Balance | cell.Total | cell.Direction | cell.EitherWay
	switch sense := g.sense; {
	case sense.Has(cell.Other):
		return ""
	case sense.Has(cell.Date) && !sense.Has(cell.Balance|cell.ToCollect):
		return Date
	case sense.Has(cell.Phone), sense&^cell.Party == cell.Number && g.mostly(func(v string) bool { return len(cell.PhoneKey(v)) == 10 }):
		return Phone
	case sense.Has(cell.Email):
		return Email
	case sense.Has(cell.Address):
		return Address
	case sense.Has(cell.PartyKind|cell.Type|cell.Buyer|cell.Supplier|cell.Category) && g.mostlyMeans(cell.Buyer|cell.Supplier):
		return PartyKind
	case sense.Has(cell.Mode|cell.Type|cell.Payment) && g.mostlyMeans(cell.Cash|cell.UPI|cell.Bank), sense.Has(cell.Mode):
		return Mode
	case sense.Has(cell.Category):
		return Category
	case sense.Has(cell.Voucher) && (sense.Has(cell.Number) || sense == cell.Voucher):
		return Reference
	case sense.Has(cell.Note) && !sense.Has(cell.Amount|cell.Total|cell.Party):
		return Note
	case sense.Has(cell.Name|cell.Buyer|cell.Supplier) && !sense.Has(moneyWords|cell.Type|cell.Number|cell.Bank):
		return Name
	}
	return ""
}

func (t *table) guessDetails(gs guesses) {
	// In a traditional bahi the debit side is headed नाम, which is also "name".
	gs.give(Given, func(g *guess) bool {
		return g.sense == cell.Name && g.mostly(isFigure) && !isLatin(t.headings[g.index])
	})
	// Headings with no strange word in them choose first.
	for _, strange := range []bool{false, true} {
		for _, g := range gs {
			if role := detailRole(g); role != "" && g.sense.Has(cell.Unknown) == strange {
				gs.give(role, func(other *guess) bool { return other == g })
			}
		}
	}
	unheaded := func(g *guess) bool { return g.sense&^(cell.Unknown|cell.Other) == 0 && len(g.values) > 0 }
	gs.give(Date, func(g *guess) bool {
		return g.sense&^cell.Unknown == 0 && g.mostly(func(value string) bool { return cell.IsDate(value) && !isFigure(value) })
	})
	if !t.partyLabelled {
		gs.give(Name, func(g *guess) bool { return g.sense == cell.Account && !g.mostlyMeans(cell.Cash|cell.UPI|cell.Bank) })
	}
	// Tally's Particulars is two columns: To or By, and beside it the text.
	for _, g := range gs.with(Note) {
		if g.index+1 < len(gs) && t.headings[g.index+1] == "" && g.mostly(isToOrBy) {
			gs.give(Note, func(next *guess) bool { return next.index == g.index+1 })
		}
	}
	// A list with no dates is a list of people, whatever their column is called.
	if !gs.has(Name, Date) && t.party.name == "" {
		if people := gs.where(func(g *guess) bool {
			return !g.chosen && (g.role == Note || g.role == "" && unheaded(g)) && !g.mostly(cell.HasDigit)
		}); len(people) > 0 {
			people[0].role = Name
		}
	}
}

func isToOrBy(text string) bool {
	return len(text) == 2 && slices.Contains([]string{"to", "by", "dr", "cr"}, cell.Key(text))
}

func isLatin(text string) bool { return len([]rune(text)) == len(text) }
