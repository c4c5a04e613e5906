package layout

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger/money"
)

// columnStats is what a whole column holds, apart from its totals.
type columnStats struct {
	// figures counts the cells with an amount other than zero, and texts those with anything else.
	figures, texts int
	// codes counts the figures that are too long for money or begin with 0, and inSequence those that number the rows.
	codes, inSequence int
	// above and below add up the figures on each side of zero.
	above, below money.Paise
	first        ask.Cell
	// wordSenses has the meanings of its words, and hasSides says that a figure has Dr or Cr.
	wordSenses cell.Sense
	hasSides   bool
	// tellsApart says that one name has two fathers in it, or two khata numbers.
	tellsApart bool
	// marks has a figure that proves each decimal mark, and under "" one that needs to know it.
	marks map[cell.Mark]sheet.Row
}

// dates is what a table's dates show of their order.
type dates struct {
	// examples has a date that proves each order, and under "" one that could be either.
	examples map[cell.Order]ask.Question
	first    map[cell.Order]string
}

// scanColumns reads a whole table for what its first rows cannot settle. It adds the columns that begin further down.
func (t *Table) scanColumns(ctx context.Context, gs *guesses, iv *ask.Interview, onRow func()) (dates, error) {
	found := dates{map[cell.Order]ask.Question{}, map[cell.Order]string{}}
	noteDate, meaning := t.dateOrderFinder(found), cell.Memoize(cell.TypeMeaning)
	for _, column := range t.All(Day) {
		noteDate(sheet.Row{Number: t.HeaderRow, Cells: t.Headings}, column)
	}
	date, name, lastName := t.Column(Date), t.Column(Name), ""
	isTotal := func(text string) bool { return meaning(text).Has(cell.Total) && !meaning(text).Has(cell.Unknown) }
	identifiers := gs.identifiers()
	return found, t.Body(ctx, iv.Quiet(), func(row Row) error {
		if onRow(); row.Is == SkippedRow || row.Is == OutsideTable {
			return nil
		}
		for len(*gs) < len(row.Cells) {
			*gs, t.Headings = append(*gs, &guess{index: len(*gs)}), append(t.Headings, "")
		}
		who, when := row.Cell(name), row.Cell(date)
		t.RepeatsNames, lastName = t.RepeatsNames || who != "" && who == lastName, who
		noteDate(row.Row, date)
		for _, i := range identifiers {
			i.note(who, row.Row)
		}
		sumsUp := row.Is == Total || isTotal(who) || isTotal(when) || who == "" && when == "" && max(date, name) >= 0
		for column, text := range row.Cells {
			g := (*gs)[column]
			switch {
			case text == "" || slices.Contains([]Role{Date, Name, Phone, Address, Reference}, g.role):
			case !cell.HasDigit(text) && !cell.IsFormula(text) && g.role != Note:
				g.wordSenses |= meaning(text)
				fallthrough
			case g.role == Note && !cell.HasDigit(text[:1]):
				if !cell.IsNothing(text) && text != t.Headings[column] {
					g.texts++
				}
			default:
				t.count(g, row.Row, sumsUp)
			}
		}
		return nil
	})
}

func (t *Table) count(g *guess, row sheet.Row, sumsUp bool) {
	text := row.Cells[g.index]
	figure, err := cell.ReadFigure(text, "")
	if (figure.Proves != "" || errors.Is(err, cell.ErrWhichMark)) && g.marks[figure.Proves].Cells == nil && !t.isStored(text) {
		if g.marks == nil {
			g.marks = map[cell.Mark]sheet.Row{}
		}
		g.marks[figure.Proves] = row
	}
	if errors.Is(err, cell.ErrWhichMark) {
		figure, _ = cell.ReadFigure(text, cell.Point)
	}
	isCode := len(text) > 1 && strings.Trim(text, "0123456789") == "" && (len(text) >= 9 || text[0] == '0') || strings.Contains(text, "E+")
	switch {
	case sumsUp || figure.Written && figure.Paise == 0:
		return
	case !figure.Written && !isCode && !cell.IsFormula(text):
		g.texts++
		return
	}
	if g.figures++; g.figures == 1 {
		g.first = t.At(row, g.index)
	}
	if isCode {
		g.codes++
	}
	if figure.Paise == 100*money.Paise(g.inSequence+1) {
		g.inSequence++
	}
	if g.hasSides = g.hasSides || figure.Way != ""; figure.Paise <= money.MaxAmount {
		g.above, g.below = g.above+max(figure.Signed(), 0), g.below+max(-figure.Signed(), 0)
	}
}

func (t *Table) dateOrderFinder(found dates) func(sheet.Row, int) {
	type evidence struct {
		proves  cell.Order
		matters bool
	}
	examine := cell.Memoize(func(text string) evidence {
		var readings []string
		for _, order := range []cell.Order{cell.DayFirst, cell.MonthFirst} {
			read, err := cell.Calendar{Order: order, From1904: t.From1904}.Read(text)
			if readings = append(readings, read); err == nil {
				found.first[order] = min(read, cmp.Or(found.first[order], read))
			}
		}
		return evidence{cell.OrderProvedBy(text), readings[0] != readings[1]}
	})
	return func(row sheet.Row, column int) {
		if e := examine(row.Cell(column)); (e.matters || e.proves != "") && found.examples[e.proves].Row == 0 {
			found.examples[e.proves] = t.AboutAll("usualOrder", row, column)
		}
	}
}

// detectFormats settles how the table writes its dates and amounts, once it is known which columns are money.
func (t *Table) detectFormats(gs guesses, found dates, iv *ask.Interview) {
	marks := map[cell.Mark]ask.Question{}
	for _, g := range gs.withRole(Money...) {
		t.HasSides = t.HasSides || g.hasSides && (t.Kind == Balances || g.role == Amount)
		for mark, row := range g.marks {
			if marks[mark].Row == 0 {
				marks[mark] = t.AboutAll("decimalMark", row, g.index)
			}
		}
	}
	for _, g := range gs.withRole(Type) {
		t.TypeWords |= g.wordSenses
	}
	t.Calendar = cell.Calendar{Order: detectDateOrder(found.examples, iv), From1904: t.From1904}
	t.FirstDate, t.Mark = found.first[t.Calendar.Order], detectDecimalMark(marks, iv)
	if day := t.Column(Day); day >= 0 && len(t.Headings[day]) <= 2 {
		t.findMonth(iv)
		t.FirstDate, _ = t.Calendar.Read(t.Headings[day] + " " + t.Month)
	}
}

var monthAndYear = regexp.MustCompile(`[\pL\pM]+[ ,'’-]*\d{2,4}\b`)

func (t *Table) findMonth(iv *ask.Interview) {
	accept := func(text string) bool {
		t.Month = text
		return cell.IsDate("13 " + text)
	}
	titles := t.Name
	for _, row := range t.Titles {
		titles += "\n" + strings.Join(row.Cells, " ")
	}
	if !slices.ContainsFunc(monthAndYear.FindAllString(titles, 20), accept) {
		iv.Ask(ask.Question{ID: "month:" + t.Name, Kind: "month", Cell: ask.Cell{Sheet: t.Name}, Accept: accept, Example: ask.Typed + "January 2024"})
	}
}

func detectDateOrder(examples map[cell.Order]ask.Question, iv *ask.Interview) cell.Order {
	dayFirst, monthFirst, both := examples[cell.DayFirst], examples[cell.MonthFirst], ask.ForFile(string(cell.DayFirst), string(cell.MonthFirst))
	switch q := monthFirst; {
	case dayFirst.Row > 0 && monthFirst.Row > 0:
		q.ID, q.Kind, q.Value, q.Other = "dateOrder:"+q.Sheet, "dateOrder", dayFirst.Value, monthFirst.Value
		return cell.Order(iv.Ask(q.Offering(both...)))
	case monthFirst.Row > 0:
		return cell.MonthFirst
	case dayFirst.Row == 0 && examples[""].Row > 0:
		return cell.Order(iv.Assume(examples[""].Offering(both...), string(cell.DayFirst)))
	}
	return cell.DayFirst
}

func detectDecimalMark(examples map[cell.Mark]ask.Question, iv *ask.Interview) cell.Mark {
	point, comma, q := examples[cell.Point], examples[cell.Comma], examples[""]
	switch {
	case point.Row > 0 && comma.Row > 0:
		q = comma
	case comma.Row > 0:
		return cell.Comma
	case point.Row > 0 || q.Row == 0:
		return cell.Point
	}
	return cell.Mark(iv.Ask(q.Offering(ask.ForFile(string(cell.Point), string(cell.Comma))...)))
}
