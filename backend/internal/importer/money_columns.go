package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

const (
	// Words that may stand in a money heading without changing what it means.
	moneyFillers = cell.Currency | cell.Amount | cell.Total | cell.Party | cell.Voucher | cell.Cash | cell.UPI | cell.Bank | cell.Return
	typeWords    = cell.Direction | moneyFillers | cell.Opening | cell.Balance
)

var roleOfWay = map[string]Role{ledger.Given: Given, ledger.Received: Received}

func (g *guess) namesBothWays() bool {
	s := g.sense
	return s.Has(cell.EitherWay) || s.Has(cell.Outward|cell.ToCollect) && s.Has(cell.Inward|cell.ToPay) ||
		s.Has(cell.Credit) && s.Has(cell.Debit|cell.Payment)
}

func (g *guess) hasFigures() bool { return slices.ContainsFunc(g.values, isFigure) }

func (g *guess) holdsTypes() bool {
	return g.mostly(func(value string) bool {
		sense := cell.Meaning(value)
		return sense.Only(typeWords) && sense.Has(cell.Direction) && !cell.HasDigit(value)
	})
}

func (t *table) guessMoney(gs guesses, iv *interview) {
	t.guessBalances(gs)
	t.guessType(gs)
	t.guessAmount(gs, iv)
	t.guessSides(gs, iv)
	t.guessKind(gs)
	for _, g := range gs {
		// Beside entries, "Due" or "Advance" may be entries too, and not a running balance.
		mayBeEntries := t.kind != Balances && !g.chosen && g.sense.Has(cell.Standing) && !gs.has(Amount) && g.role != Type
		if (g.role == "" || mayBeEntries) && t.mayHideMoney(g, gs) {
			t.askSide(g, iv)
		}
	}
	switch money := gs.with(moneyRoles...); {
	case len(money) == 0 && len(iv.open) == 0:
		iv.reopen(Question{Kind: "noAmounts", Sheet: t.Name, Value: t.list(gs.where(func(g *guess) bool { return len(g.values) > 0 }))})
	case t.kind == Balances && !gs.has(Name) && len(money) > 0:
		iv.reopen(Question{Kind: "noNames", Sheet: t.Name, Column: t.heading(money[0].index)})
	}
}

func (t *table) list(gs guesses) string {
	var headings []string
	for _, g := range gs {
		headings = append(headings, `"`+t.heading(g.index)+`"`)
	}
	return strings.Join(headings, ", ")
}

// guessBalances prefers a closing balance to an opening one, except beside dated entries, which start from the latter.
func (t *table) guessBalances(gs guesses) {
	const early = cell.Opening | cell.Previous
	const words = cell.Balance | cell.Closing | early | cell.Direction | cell.Date | moneyFillers
	balances := gs.open(func(g *guess) bool {
		sense := g.sense
		if sense.Has(cell.Balance) && cell.HasDigit(t.headings[g.index]) {
			sense &^= cell.Unknown // "Balance as on 31 March 2026"
		}
		return sense.Only(words) && sense.Has(cell.Balance|cell.Closing|early|cell.Standing) && !g.holdsTypes()
	})
	wantsEarly := gs.has(Date) && gs.has(Name) && len(gs.open(isSide)) > 0
	if wanted := balances.where(func(g *guess) bool { return g.sense.Has(early) == wantsEarly }); len(wanted) > 0 {
		defer balances.give(Ignore, func(*guess) bool { return true })
		balances = wanted
	}
	var beside cell.Sense
	for _, g := range balances {
		beside |= g.sense
	}
	for _, g := range balances {
		role := Balance
		switch way := (g.sense & cell.Direction).Way(beside, true); {
		case g.namesBothWays():
		case way == ledger.Received:
			role = ToPay
		// "Due" on its own is a balance with a sign, and on a list of suppliers it is theirs.
		case way == ledger.Given && beside.Has(cell.ToPay|cell.Credit|cell.Inward):
			role = ToCollect
		}
		gs.give(role, func(other *guess) bool { return other == g })
	}
}

func (t *table) guessType(gs guesses) {
	// A Dr/Cr that follows a running balance belongs to it.
	ofBalance := func(g *guess) bool {
		amounts := gs.open(func(other *guess) bool { return other.sense.Only(moneyFillers) && other.hasFigures() })
		return g.index > 0 && gs[g.index-1].role == Balance && len(amounts) > 0 && amounts[0].index < g.index
	}
	for _, test := range []func(*guess) bool{
		func(g *guess) bool { return g.namesBothWays() && !g.hasFigures() && !ofBalance(g) },
		func(g *guess) bool { return g.sense.Has(cell.Type|cell.PartyKind) && g.holdsTypes() },
		func(g *guess) bool { return g.holdsTypes() && !ofBalance(g) },
		func(g *guess) bool { return g.sense.Has(cell.Type) && !g.sense.Has(cell.Other) && len(g.values) > 0 },
	} {
		gs.give(Type, test)
	}
	for _, g := range gs.with(Type) {
		if g.namesBothWays() {
			t.typeWords |= g.sense & cell.Direction
		}
		for _, value := range g.values {
			t.typeWords |= cell.Meaning(value)
			if strings.TrimSuffix(cell.Key(value), ".") == "cr" { // only ever written beside Dr
				t.typeWords |= cell.Debit
			}
		}
	}
}

func (t *table) guessAmount(gs guesses, iv *interview) {
	amounts := gs.open(func(g *guess) bool {
		return g.sense.Only(moneyFillers&^cell.Return) && g.sense.Has(cell.Amount|cell.Total|cell.Currency) ||
			g.sense == 0 && strings.Contains(t.headings[g.index], "₹")
	})
	if len(amounts) == 0 {
		amounts = gs.open(func(g *guess) bool { return g.namesBothWays() && g.hasFigures() })
	}
	if len(amounts) == 0 || gs.has(Amount) {
		return
	}
	choice := strconv.Itoa(amounts[0].index)
	if len(amounts) > 1 && len(gs.with(Given, Received))+len(gs.open(isSide)) < 2 {
		q := Question{ID: "amountColumn:" + t.Name, Kind: "amountColumn", Sheet: t.Name, Value: t.list(amounts)}
		for _, g := range amounts {
			q.Choices = append(q.Choices, Choice{strconv.Itoa(g.index), t.heading(g.index)})
		}
		choice = iv.ask(q)
	}
	gs.give(Amount, func(g *guess) bool { return strconv.Itoa(g.index) == choice })
}

func isSide(g *guess) bool {
	return g.sense.Has(cell.Movement|cell.EitherWay) && g.sense.Only(cell.Movement|cell.EitherWay|moneyFillers|cell.Note) &&
		(g.hasFigures() || len(g.values) == 0 || !g.sense.Has(cell.Voucher|cell.Note) && !g.holdsTypes())
}

// guessSides finds the columns that hold amounts going one way.
func (t *table) guessSides(gs guesses, iv *interview) {
	// A bare "Bill" or "Receipt" holds the paper's number, if the amounts are elsewhere.
	isPaper := func(g *guess) bool {
		return g.sense.Has(cell.Voucher) && !g.sense.Has(cell.Amount|cell.Total|cell.Currency)
	}
	if plain := gs.open(func(g *guess) bool { return isSide(g) && !isPaper(g) }); len(plain) > 1 || gs.has(Amount) {
		gs.give(Reference, func(g *guess) bool { return isSide(g) && isPaper(g) })
		gs.give(Ignore, func(g *guess) bool { return isSide(g) && isPaper(g) })
	}
	sides := gs.open(isSide)
	if len(sides) == 1 && gs.has(Type) && t.typeWords.Has(cell.Direction) && !gs.has(Given, Received) {
		gs.give(Amount, isSide)
		gs.give(Paid, isSide)
		return
	}
	beside := t.context
	for _, g := range append(gs.with(Given, Received), sides...) {
		beside |= g.sense
	}
	t.context |= beside & (cell.CashIn | cell.CashOut)
	if areReceiptsAndPayments(beside) && len(sides) > 1 {
		t.context |= cell.CashBook
	}
	// A bill, and what was paid against it.
	if amount := gs.with(Amount); len(amount) == 1 && !amount[0].chosen && len(sides) == 1 && !gs.has(Given, Received) &&
		beside.Has(cell.Payment|cell.Received) && !beside.Has(cell.Supplier|cell.Outward) {
		amount[0].role, beside = Given, beside|cell.Sale
	}
	hasParty := gs.has(Name) || !t.context.Has(cell.CashBook|cell.CashIn|cell.CashOut)
	for _, g := range sides {
		// Two columns for one side may be two ways to pay, or a part and its total.
		role := roleOfWay[g.sense.Way(beside, hasParty)]
		if role == "" || gs.has(role) && !g.sense.Has(cell.Cash|cell.UPI|cell.Bank|cell.Return) {
			t.askSide(g, iv)
		} else {
			g.role = role
		}
	}
	if gs.has(Given, Received) {
		for _, g := range gs.with(Amount, Type).where(func(g *guess) bool { return !g.chosen }) {
			g.role = ""
		}
	}
}

func areReceiptsAndPayments(words cell.Sense) bool {
	return words.Has(cell.Payment) && words.Has(cell.Received) && !words.Has(cell.Given|cell.Debit|cell.Credit|cell.Goods)
}

func (t *table) askSide(g *guess, iv *interview) {
	g.role = Ignore
	if answer := iv.ask(Question{
		ID: fmt.Sprintf("column:%s:%d", t.Name, g.index), Kind: "column", Sheet: t.Name, Column: t.heading(g.index),
		Choices: choices(given, received, string(Ignore)),
	}); answer != "" {
		g.role = Role(answer)
	}
}

func (t *table) guessKind(gs guesses) {
	moves, lists := gs.with(Given, Received, Amount), gs.has(Balance, ToCollect, ToPay)
	onceEach := gs.has(Name) && !gs.has(Date) && !slices.ContainsFunc(moves, func(g *guess) bool { return g.chosen })
	if onceEach {
		names := gs.with(Name)[0].values
		onceEach = len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	}
	t.rowsOpen = lists && len(moves) > 0 && gs.has(Name) && !slices.ContainsFunc(gs.with(Balance, ToCollect, ToPay),
		func(g *guess) bool { return !g.sense.Has(cell.Opening | cell.Previous) })
	switch {
	case t.rowsOpen:
		t.kind = Entries
	case len(moves) == 0 && lists, onceEach && lists:
		t.kind = Balances
	case onceEach && !gs.has(Note) && t.standsForBalances(moves, gs.has(Type)):
		t.kind = Balances
		for _, g := range moves {
			g.role = map[Role]Role{Given: ToCollect, Received: ToPay, Amount: Balance}[g.role]
		}
	case t.context.Has(cell.CashBook | cell.CashIn | cell.CashOut), t.typeWords.Has(cell.CashIn) && t.party.name == "":
		t.kind = CashBook
	case gs.has(Name):
		t.kind = Entries
	case t.party.name == "" && (gs.has(Category) || t.typeWords.Has(cell.CashOut) || areReceiptsAndPayments(t.typeWords)):
		t.kind = CashBook
	default:
		t.kind = PartyLedger
	}
}

// standsForBalances tells whether undated amounts, one row to a person, are where each stands and not what they did.
func (t *table) standsForBalances(moves guesses, hasType bool) bool {
	if hasType {
		return t.typeWords.Only(cell.Standing | cell.Debit | cell.Credit | cell.Balance)
	}
	if len(moves) == 1 {
		return moves[0].role == Given || moves[0].role == Amount && moves[0].mostly(func(value string) bool {
			figure, _ := cell.ReadFigure(value, "")
			return figure.Way != ""
		})
	}
	return len(moves) == 2 && moves[0].role != moves[1].role && (moves[0].sense | moves[1].sense).Has(cell.Debit|cell.Total)
}

// mayHideMoney tells whether a column that was not understood looks like the missing side of the book.
func (t *table) mayHideMoney(g *guess, gs guesses) bool {
	money := gs.with(Given, Received, Amount)
	if t.kind == Balances {
		money = gs.with(Balance, ToCollect, ToPay)
	}
	if g.sense.Has(cell.Other|cell.Number|cell.Total|cell.Phone|cell.Balance) || len(money) == 0 || !g.mostly(isFigure) {
		return false
	}
	comesOff := g.sense.Has(cell.Return) || g.sense.Has(cell.Discount) && t.kind != Balances
	if !gs.has(Amount) && (comesOff || g.sense.Has(cell.Direction|cell.Amount) && len(money) == 1) {
		return true
	}
	holds := func(row sheet.Row, g *guess) bool {
		figure, _ := cell.ReadFigure(row.Cell(g.index), cell.Point)
		return figure.Paise > 0
	}
	alone, absent := false, false
	for _, row := range t.sample {
		counted := slices.ContainsFunc(money, func(m *guess) bool { return holds(row, m) })
		alone, absent = alone || holds(row, g) && !counted, absent || counted && !holds(row, g)
	}
	oneSided := len(money) == 1 && gs.has(Given, Received) && t.headings[g.index] != ""
	return absent && (alone || oneSided)
}
