package importer

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// memo remembers what a function gave, since a file repeats its dates, names and words. It forgets when it is full.
func memo[V any](work func(string) V) func(string) V {
	known := map[string]V{}
	return func(text string) V {
		value, ok := known[text]
		if !ok {
			if len(known) == 20_000 {
				clear(known)
			}
			if value = work(text); len(text) < 100 {
				known[strings.Clone(text)] = value // a copy, or the key would keep its whole row alive
			}
		}
		return value
	}
}

// body visits the rows below the header.
func (t *table) body(ctx context.Context, visit func(sheet.Row) error) error {
	return t.Each(func(row sheet.Row) error {
		if row.Number <= t.headerRow {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(row)
	})
}

// survey reads a whole table for what one cell cannot settle: the order of its dates, its decimal mark, and the words
// that stand beside each other in its type column.
func (t *table) survey(ctx context.Context, iv *interview, progress *Progress) error {
	orders, marks := map[cell.Order]Question{}, map[cell.Mark]Question{}
	firstDates := map[cell.Order]string{}
	date, typeColumn, money := t.column(Date), t.column(Type), t.all(moneyRoles...)
	meaning := memo(cell.Meaning)
	// It gives the order that a date proves, and whether the order matters to it.
	examine := memo(func(text string) (found struct {
		proves  cell.Order
		matters bool
	}) {
		var dates []string
		for _, order := range []cell.Order{cell.DayFirst, cell.MonthFirst} {
			read, err := cell.Calendar{Order: order, From1904: t.From1904}.Read(text)
			if dates = append(dates, read); err == nil {
				firstDates[order] = min(read, cmp.Or(firstDates[order], read))
			}
		}
		found.proves, found.matters = cell.OrderProvedBy(text), dates[0] != dates[1]
		return found
	})
	err := t.body(ctx, func(row sheet.Row) error {
		progress.total.Add(1)
		t.typeWords |= meaning(row.Cell(typeColumn))
		if found := examine(row.Cell(date)); (found.matters || found.proves != "") && orders[found.proves].Row == 0 {
			orders[found.proves] = t.aboutAll("usualOrder", row, date)
		}
		for _, column := range money {
			figure, err := cell.ReadFigure(row.Cell(column), "")
			t.hasSides = t.hasSides || figure.Way != "" && (t.kind == Balances || column == t.column(Amount))
			if (figure.Proves != "" || errors.Is(err, cell.ErrWhichMark)) && marks[figure.Proves].Row == 0 && !t.isStored(row.Cell(column)) {
				marks[figure.Proves] = t.aboutAll("decimalMark", row, column)
			}
		}
		return nil
	})
	t.calendar = cell.Calendar{Order: settleOrder(orders, iv), From1904: t.From1904}
	t.firstDate, t.mark = firstDates[t.calendar.Order], settleMark(marks, iv)
	return err
}

// settleOrder takes an example of the dates that prove each order, and under "" one that could be either.
func settleOrder(examples map[cell.Order]Question, iv *interview) cell.Order {
	dayFirst, monthFirst, either := examples[cell.DayFirst], examples[cell.MonthFirst], examples[""]
	both := choices(string(cell.DayFirst), string(cell.MonthFirst))
	switch {
	case dayFirst.Row > 0 && monthFirst.Row > 0:
		q := monthFirst
		q.ID, q.Kind, q.Value, q.Other, q.Choices = "dateOrder:"+q.Sheet, "dateOrder", dayFirst.Value, monthFirst.Value, both
		return cell.Order(iv.ask(q))
	case monthFirst.Row > 0:
		return cell.MonthFirst
	case dayFirst.Row == 0 && either.Row > 0:
		either.Choices = both
		return cell.Order(iv.assume(either, string(cell.DayFirst)))
	}
	return cell.DayFirst
}

func settleMark(examples map[cell.Mark]Question, iv *interview) cell.Mark {
	point, comma, q := examples[cell.Point], examples[cell.Comma], examples[""]
	switch {
	case point.Row > 0 && comma.Row > 0:
		q = comma
	case comma.Row > 0:
		return cell.Comma
	case point.Row > 0 || q.Row == 0:
		return cell.Point
	}
	q.Choices = choices(string(cell.Point), string(cell.Comma))
	return cell.Mark(iv.ask(q))
}

// isStored tells whether a workbook's cell may be a number, which is stored with a point in every country.
// A number is never stored with a zero at the end of its decimals.
func (t *table) isStored(text string) bool {
	if t.Separator != 0 || text == "" || text[len(text)-1] == '0' {
		return false
	}
	points := 0
	for _, r := range text {
		if r == '.' {
			points++
		} else if r != '-' && (r < '0' || r > '9') {
			return false
		}
	}
	return points == 1
}

func (t *table) readFigure(text string) (cell.Figure, error) {
	if t.isStored(text) {
		return cell.ReadFigure(text, cell.Point)
	}
	return cell.ReadFigure(text, t.mark)
}
