package infer

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// The methods here give false when the row is to be left out, or when a question about it is open.

// askToRetype asks for a cell that cannot be read to be typed again, and hands what was typed to accept.
func (r *reader) askToRetype(kind string, row sheet.Row, column int, accept func(string) bool) bool {
	q := r.About(kind, row, column).Offering(ask.Adds(ask.Skip))
	switch q.Accept = accept; {
	case kind != "noName" && slices.Contains(r.money, column): // it is the amount that will be typed
	case r.Kind == layout.Balances:
		q.IfTyped = new(ask.Leaves("", r.roughDues(row)...).Outcome)
	default:
		q.IfTyped = new(ask.Adds("", r.roughDues(row)...).Outcome)
	}
	return strings.HasPrefix(r.iv.Ask(q), ask.Typed)
}

// amount is a figure, and the column that it is in.
type amount struct {
	cell.Figure
	column int
}

// amountsAt gives the cells of some columns that hold more than nothing.
func (r *reader) amountsAt(row sheet.Row, columns ...int) (amounts []amount, ok bool) {
	ok = true
	for _, column := range columns {
		figure, read := r.figureAt(row, column)
		if ok = ok && read; figure.Paise > 0 {
			amounts = append(amounts, amount{figure, column})
		}
	}
	return amounts, ok
}

// absences mark a day on which nothing was taken.
var absences = []string{"a", "ab", "absent", "x", "×", "नागा", "ਨਾਗਾ"}

func (r *reader) figureAt(row sheet.Row, column int) (cell.Figure, bool) {
	text := row.Cell(column)
	if text != "" && r.Role(column) == layout.Day && slices.Contains(absences, r.key(text)) {
		return cell.Figure{}, true
	}
	figure, err := r.ReadFigure(text)
	// To a spreadsheet's formula, 1000.1 - 1000 is 0.100000000000023.
	if errors.Is(err, cell.ErrThirdDecimal) {
		if number, _ := strconv.ParseFloat(strings.Fields(text)[0], 64); math.Abs(math.Abs(number)*100-float64(figure.Paise)) < 1e-6 {
			err = nil
		}
	}
	isPhone := len(text) == 10 && text[0] >= '6' && figure.Paise >= 6e11
	if err == nil && figure.Paise <= money.MaxAmount && !isPhone {
		return figure, true
	}
	kind, typed := "badAmount", cell.Figure{}
	if cell.IsFormula(text) {
		kind = "formula"
	} else if isPhone {
		kind = "phoneForAmount"
	}
	ok := r.askToRetype(kind, row, column, func(text string) bool {
		var err error
		typed, err = cell.ReadFigure(text, cell.Point)
		return err == nil && typed.Paise <= money.MaxAmount
	})
	return typed, ok
}

// looseFigure reads a figure that is only compared, so that the nearest paisa will do.
func (r *reader) looseFigure(text string) cell.Figure {
	figure, _ := r.ReadFigure(text)
	return figure
}

func (r *reader) sumAt(row sheet.Row, columns ...int) (sum money.Paise) {
	for _, column := range columns {
		sum += r.looseFigure(row.Cell(column)).Paise
	}
	return sum
}

// roughDues gives roughly what a row would add, for a question to show: what it gives, and below zero what it receives.
func (r *reader) roughDues(row sheet.Row) []money.Paise {
	given, received := r.sumAt(row, r.All(layout.Given, layout.Day)...), r.sumAt(row, r.All(layout.Received)...)
	if r.Kind == layout.Balances {
		given, received = r.sumAt(row, r.All(layout.Balance, layout.ToCollect)...), r.sumAt(row, r.All(layout.ToPay)...)
	} else if figure := r.looseFigure(row.Cell(r.Column(layout.Amount))); figure.Negative || figure.Way == ledger.Received ||
		r.meaning(row.Cell(r.kind)).Way(r.TypeWords, true) == ledger.Received {
		received += figure.Paise
	} else {
		given += figure.Paise
	}
	return []money.Paise{given, -received}
}

// isDated is not misled by a total such as 41000 in a cell that begins under Date, and passes for a day in 2012.
func (r *reader) isDated(row sheet.Row) bool {
	text := row.Cell(r.date)
	read := r.readDate(text)
	if text == "" || read.err != nil {
		return errors.Is(read.err, cell.ErrNoYear)
	}
	if r.lastDate == "" || read.date[:4] == r.lastDate[:4] || !cell.IsFigure(text) {
		return true
	}
	return !r.agree([]amount{{r.looseFigure(text), r.date}})
}

// dateAt takes an empty cell for the date above it, as in a register.
func (r *reader) dateAt(row sheet.Row, column int) (date string, ok bool) {
	text := row.Cell(column)
	if cell.IsNothing(text) || cell.IsDitto(text) {
		return r.lastDate, true
	}
	if read := r.readDate(text); read.err == nil {
		r.lastDate = read.date
		return read.date, true
	}
	return r.askForDate(row, column)
}

func (r *reader) askForDate(row sheet.Row, column int) (string, bool) {
	text := row.Cell(column)
	read := r.readDate(text)
	if errors.Is(read.err, cell.ErrNoYear) {
		q, calendar := r.AboutAll("year", row, column), r.Calendar
		q.Example, q.Accept = ask.Typed+"2024", func(typed string) bool {
			calendar.Year, _ = strconv.Atoi(cell.Key(typed))
			return calendar.Year >= ledger.FirstYear && calendar.Year <= ledger.LastYear
		}
		if r.iv.Ask(q) == "" {
			return "", false
		}
		read.date, read.err = calendar.Read(text)
	}
	if read.err != nil && !r.askToRetype("badDate", row, column, func(typed string) bool {
		read.date, read.err = cell.Calendar{}.Read(typed)
		return read.err == nil
	}) {
		return "", false
	}
	r.lastDate = read.date
	return read.date, true
}

// dayOf gives the date that heads a column of days.
func (r *reader) dayOf(column int) (string, bool) {
	return r.dateAt(sheet.Row{Number: r.HeaderRow}.With(column, strings.TrimSpace(r.Headings[column]+" "+r.Month)), column)
}

func (r *reader) headingOf(column int) cell.Sense {
	return r.meaning(sheet.Row{Cells: r.Headings}.Cell(column))
}

func (r *reader) nameAt(row sheet.Row) string {
	if len(r.All(layout.Name)) < 2 {
		return row.Cell(r.name)
	}
	return r.joined(row, layout.Name, " ")
}

func (r *reader) joined(row sheet.Row, role layout.Role, between string) (all string) {
	for _, column := range r.All(role) {
		text := row.Cell(column)
		// Commas in a last note need no quotes to be understood.
		if role == layout.Note && r.Separator != 0 && column == r.Width-1 && len(row.Cells) > r.Width {
			text = strings.Join(sheet.Row{Cells: row.Cells[column:]}.Filled(), string(r.Separator)+" ")
		}
		if slices.Contains(r.Identifiers, column) && !cell.IsNothing(text) {
			text = r.Heading(column) + " " + text
		}
		switch {
		case cell.IsNothing(text) || role == layout.Note && layout.IsToOrBy(text):
		case all == "":
			all = text
		default:
			all += between + text
		}
	}
	return all
}

// textAt joins the cells of the columns that have a role.
func (r *reader) textAt(row sheet.Row, role layout.Role, limit int) (string, bool) {
	text := r.joined(row, role, ", ")
	if role == layout.Name {
		text = r.nameAt(row)
	}
	if clean, err := ledger.CleanText(string(role), text, limit); err == nil {
		return clean, true
	}
	var clean string
	ok := r.askToRetype("tooLong", row, r.Column(role), func(typed string) bool {
		var err error
		clean, err = ledger.CleanText(string(role), typed, limit)
		return err == nil
	})
	return clean, ok
}
