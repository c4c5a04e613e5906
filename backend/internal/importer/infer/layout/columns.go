package layout

import (
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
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
	Given     Role = ask.Given
	Received  Role = ask.Received
	Type      Role = "type"
	Status    Role = "status"
	Amount    Role = "amount"
	// Day holds the amounts of the day that is its heading.
	Day Role = "day"
	// Paid is the part of a bill that was settled on the spot, and Unpaid is what is left of it.
	Paid      Role = "paid"
	Unpaid    Role = "unpaid"
	Opening   Role = "opening"
	Balance   Role = "balance"
	ToCollect Role = "toCollect"
	ToPay     Role = "toPay"
	// RowTotal says a row's amounts again, and Part is a piece of them, such as their tax.
	RowTotal Role = "total"
	Part     Role = "part"
	// Paise holds those of the column before it.
	Paise Role = "paise"
	// Rate multiplies a day's quantity, and TaxRate is a percentage that an amount does not yet include.
	Rate    Role = "rate"
	TaxRate Role = "taxRate"
)

var (
	// Money lists the roles whose cells are amounts.
	Money = []Role{Given, Received, Amount, Day, Paid, Unpaid, Opening, Balance, ToCollect, ToPay, RowTotal}
	// AllRoles lists those that the owner may choose from.
	AllRoles = append([]Role{
		Ignore, Date, Name, Phone, Email, Address, PartyKind, Note, Reference, Category, Mode, Type, Status, Part, Paise, Rate, TaxRate,
	}, Money...)
	balanceRoles = []Role{Balance, ToCollect, ToPay}
	repeatable   = []Role{Ignore, Note, Address, Phone, Given, Received, Day, Opening, Part, Paise}
)

// guess is one column while its role is being worked out. Its role is "" until then.
type guess struct {
	index int
	role  Role
	// chosen says that the owner picked the role.
	chosen bool
	words  string
	sense  cell.Sense
	// values is from the first rows, and columnStats from them all.
	values []string
	columnStats
	// ambiguous says that the heading names money, without saying enough.
	ambiguous bool
}

func newGuess(index int, heading string) *guess {
	return &guess{index: index, words: cell.Words(heading), sense: cell.Meaning(heading), columnStats: columnStats{byName: map[string]string{}, marks: evidence{}}}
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

func anyColumn(*guess) bool { return true }

func (gs guesses) filter(test func(*guess) bool) guesses {
	return slices.DeleteFunc(slices.Clone(gs), func(g *guess) bool { return !test(g) })
}

func (gs guesses) open(test func(*guess) bool) guesses {
	return gs.filter(func(g *guess) bool { return g.role == "" && test(g) })
}

func (gs guesses) withRole(roles ...Role) guesses {
	return gs.filter(func(g *guess) bool { return slices.Contains(roles, g.role) })
}

// headed gives the columns whose heading is one of some, whatever its case, digits and punctuation.
func (gs guesses) headed(headings ...string) guesses {
	return gs.filter(func(g *guess) bool { return slices.Contains(headings, g.words) })
}

func (gs guesses) has(roles ...Role) bool { return len(gs.withRole(roles...)) > 0 }

// say tells whether any of the headings has one of some meanings.
func (gs guesses) say(meanings cell.Sense) bool { return gs.sense().Has(meanings) }

func (gs guesses) sense() (all cell.Sense) {
	for _, g := range gs {
		all |= g.sense
	}
	return all
}

// assign hands a role to the open columns that pass a test: to the first alone, if only one can have it.
func (gs guesses) assign(role Role, test func(*guess) bool) {
	for _, g := range gs.open(test) {
		if slices.Contains(repeatable, role) || !gs.has(role) {
			g.role = role
		}
	}
}

// overrule replaces the roles that the owner has not picked.
func (gs guesses) overrule(role Role) {
	for _, g := range gs {
		if !g.chosen {
			g.role = role
		}
	}
}

// move takes a role from the column that was guessed to have it, if only one can.
func (gs guesses) move(role Role, to *guess) {
	if !to.chosen && !slices.Contains(repeatable, role) {
		gs.withRole(role).overrule("")
	}
	guesses{to}.overrule("")
	gs.give(role, to)
}

func (gs guesses) give(role Role, to *guess) { gs.assign(role, func(g *guess) bool { return g == to }) }

func (t *Table) startGuesses() guesses {
	gs, days := make(guesses, len(t.Headings)), dayColumns(t.Headings)
	for i, heading := range t.Headings {
		g := newGuess(i, heading)
		g.role, g.chosen = t.Chosen[i], t.Chosen[i] != ""
		for _, row := range t.sample {
			if value := row.Cell(i); !cell.IsNothing(value) && value != heading {
				g.values = append(g.values, value)
			}
		}
		if days[i] && !g.chosen {
			g.role = Day
		}
		gs[i] = g
	}
	if gs.say(cell.Buyer) {
		t.Context &^= cell.Supplier
	} else if gs.say(cell.Supplier) {
		t.Context |= cell.Supplier
	}
	return gs
}

var laterNames = map[string]int{"middle name": 1, "additional name": 1, "last name": 2, "surname": 2, "family name": 2, "उपनाम": 2, "सरनेम": 2, "ਗੋਤ": 2}

func (t *Table) storeRoles(gs guesses) {
	t.Roles, t.columns = make([]Role, len(gs)), map[Role][]int{}
	for i, g := range gs {
		t.Roles[i], t.columns[g.role] = g.role, append(t.columns[g.role], i)
	}
	// A name's parts are joined in their usual order, whatever that of their columns.
	slices.SortStableFunc(t.columns[Name], func(a, b int) int { return laterNames[gs[a].words] - laterNames[gs[b].words] })
}

// secondTable finds a second column of dates or names, which means that two tables stand side by side.
func (t *Table) secondTable(gs guesses) *guess {
	isMoney := func(g *guess) bool { return g.sense.Has(moneyHeadings) && g.hasFigures() }
	for _, first := range gs.withRole(Date, Name) {
		for _, g := range gs[first.index:].open(func(g *guess) bool { return len(g.values) > 0 && !slices.Equal(g.values, first.values) }) {
			hasNames := first.role == Name && !g.hasFigures() && (g.sense.Only(cell.Party) || g.mostly(func(name string) bool { return slices.Contains(first.values, name) }))
			if g.sense != 0 && t.Headings[g.index] == t.Headings[first.index] ||
				hasNames && slices.ContainsFunc(gs[first.index:g.index], isMoney) && slices.ContainsFunc(gs[g.index:], isMoney) {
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
	case sense.Has(cell.Other) && (sense.Has(cell.NoMoney) || !sense.Has(cell.Phone)), isLabelOfDetail(g):
		return ""
	case sense.Has(cell.Date) && !sense.Has(cell.Balance|cell.ToCollect):
		return Date
	case sense.Has(cell.Phone) && (len(g.values) == 0 || slices.ContainsFunc(g.values, func(v string) bool {
		return len(cell.PhoneKey(v)) > 5 || cell.HasDigit(v) && !sense.Has(cell.Unknown|moneyWords)
	})), sense&^cell.Party == cell.Number && g.mostly(func(v string) bool { return len(cell.PhoneKey(v)) == 10 }):
		return Phone
	case sense.Has(cell.Email):
		return Email
	case sense.Has(cell.Address):
		return Address
	case sense.Has(cell.PartyKind|cell.Type|cell.Buyer|cell.Supplier|cell.Category|cell.Unknown) && g.mostlyMeans(cell.Buyer|cell.Supplier),
		sense.Has(cell.PartyKind) && slices.ContainsFunc(g.values, func(v string) bool { return cell.Meaning(v).Only(cell.Buyer | cell.Supplier) }):
		return PartyKind
	case sense.Has(cell.Mode|cell.Type|cell.Payment) && g.mostlyMeans(cell.Cash|cell.UPI|cell.Bank), sense.Has(cell.Mode),
		sense.Has(cell.Cash) && sense.Has(cell.Credit|cell.Given) && g.mostlyMeans(cell.Cash|cell.UPI|cell.Bank|cell.Credit|cell.Given):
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

// isLabelOfDetail knows the "Phone 1 - Label" and "Address 1 - Type" of an address book, which hold "Home" or "Work".
func isLabelOfDetail(g *guess) bool {
	return g.sense.Has(cell.Phone|cell.Email|cell.Address) && (strings.HasSuffix(g.words, " label") || strings.HasSuffix(g.words, " type")) &&
		!g.sense.Has(cell.PartyKind)
}

// guessNames takes a whole name where there is one, and otherwise joins its parts.
func guessNames(gs guesses) {
	parts := gs.open(func(g *guess) bool { return g.sense.Has(cell.NamePart) && g.sense.Only(cell.Party) })
	whole := gs.open(func(g *guess) bool {
		return g.sense.Only(cell.Party&^cell.NamePart|cell.Phone) && detailRole(g) == Name
	})
	hasFirst := slices.ContainsFunc(parts, func(g *guess) bool { return slices.Contains([]string{"first name", "given name"}, g.words) })
	if len(parts) == 0 || gs.has(Name) {
		return
	}
	if len(whole) > 0 && hasFirst {
		parts.assign(Ignore, anyColumn)
		return
	}
	append(whole[:min(len(whole), 1)], parts...).overrule(Name)
}

func (t *Table) guessDetails(gs guesses) {
	// In a traditional bahi the debit side is headed नाम, which is also "name".
	gs.assign(Given, func(g *guess) bool {
		return g.sense == cell.Name && g.mostly(cell.IsFigure) && slices.Contains([]string{"नाम", "ਨਾਮ", "ਨਾਂ", "ਨਾਉਂ"}, g.words)
	})
	// Marathi's नावे is the debit side, and also "names".
	for _, g := range gs.headed("नावे", "नांवे") {
		if len(g.values) > 0 && !g.hasFigures() && !gs.say(cell.Name) {
			g.sense = cell.Name
		}
	}
	guessNames(gs)
	// An address book has an address whole, and again as its street, its city and so on.
	if whole := gs.headed("address formatted"); len(whole) > 0 {
		gs.assign(Ignore, func(g *guess) bool { return g != whole[0] && g.sense.Has(cell.Address) })
	}
	// Headings with no strange word in them choose first.
	for _, strange := range []bool{false, true} {
		for _, g := range gs {
			if role := detailRole(g); role != "" && g.sense.Has(cell.Unknown) == strange {
				gs.give(role, g)
			}
		}
	}
	unheaded := func(g *guess) bool { return g.sense&^(cell.Unknown|cell.Other) == 0 && len(g.values) > 0 }
	gs.assign(Date, func(g *guess) bool { return g.sense&^cell.Unknown == 0 && g.holdsDates() })
	gs.assign(Date, (*guess).isDayOfPayment)
	if !t.PartyLabelled {
		gs.assign(Name, func(g *guess) bool { return g.sense == cell.Account && !g.mostlyMeans(cell.Cash|cell.UPI|cell.Bank) })
	}
	// A wholesaler's customers are shops.
	if t.Party.Name == "" {
		gs.headed("shop", "shop name", "firm", "firm name").assign(Name, func(g *guess) bool { return len(slices.Compact(slices.Clone(g.values))) > 1 })
	}
	// Tally's Particulars is two columns: To or By, and beside it the text.
	for _, g := range gs.withRole(Note) {
		if g.index+1 < len(gs) && t.Headings[g.index+1] == "" && g.mostly(IsToOrBy) {
			gs.give(Note, gs[g.index+1])
		}
	}
	// A list with no dates is a list of people, whatever their column is called.
	if !gs.has(Name, Date) && t.Party.Name == "" {
		if people := gs.filter(func(g *guess) bool {
			return !g.chosen && (g.role == Note || g.role == "" && unheaded(g)) && !g.mostly(cell.HasDigit)
		}); len(people) > 0 {
			people[0].role = Name
		}
	}
}

// IsToOrBy tells whether a cell only marks the side of its row.
func IsToOrBy(text string) bool {
	return len(text) == 2 && slices.Contains([]string{"to", "by", "dr", "cr"}, cell.Key(text))
}
