package importer

import (
	"errors"
	"strconv"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// The methods here give false when the row is to be left out, or when a question about it is open.

// mend asks for a cell that cannot be read to be typed again, and hands what was typed to accept.
func (r *reader) mend(q Question, accept func(string) bool) bool {
	q.Choices, q.Typed = append(q.Choices, Choice{Value: skip}), true
	typed, isTyped := strings.CutPrefix(r.ask(q), typedPrefix)
	if isTyped && !accept(ledger.Trim(typed)) {
		r.reopen(q)
		return false
	}
	return isTyped
}

func (r *reader) figureAt(row sheet.Row, column int) (figure cell.Figure, ok bool) {
	figure, err := r.readFigure(row.Cell(column))
	if err == nil && figure.Paise <= ledger.MaxAmount {
		return figure, true
	}
	ok = r.mend(r.about("badAmount", row, column), func(typed string) bool {
		figure, err = cell.ReadFigure(typed, cell.Point)
		return err == nil && figure.Paise <= ledger.MaxAmount
	})
	return figure, ok
}

// dateAt takes an empty cell for the date above it, as in a register.
func (r *reader) dateAt(row sheet.Row) (date string, ok bool) {
	column := r.column(Date)
	text := row.Cell(column)
	if cell.IsNothing(text) || cell.IsDitto(text) {
		return r.lastDate, true
	}
	read := r.date(text)
	if errors.Is(read.err, cell.ErrNoYear) {
		q, calendar := r.aboutAll("year", row, column), r.calendar
		q.Typed = true
		calendar.Year, _ = strconv.Atoi(cell.Key(strings.TrimPrefix(r.ask(q), typedPrefix)))
		if calendar.Year < ledger.FirstYear || calendar.Year > ledger.LastYear {
			r.reopen(q)
			return "", false
		}
		read.date, read.err = calendar.Read(text)
	}
	if read.err != nil && !r.mend(r.about("badDate", row, column), func(typed string) bool {
		read.date, read.err = cell.Calendar{}.Read(typed)
		return read.err == nil
	}) {
		return "", false
	}
	r.lastDate = read.date
	return read.date, true
}

// textAt joins the cells of the columns that have a role.
func (r *reader) textAt(row sheet.Row, role Role, limit int, into *string) bool {
	var parts []string
	for _, column := range r.columns[role] {
		text := row.Cell(column)
		// Commas in a last note need no quotes to be understood.
		if role == Note && r.Separator != 0 && column == r.width-1 && len(row.Cells) > r.width {
			text = strings.Join(filledCells(row.Cells[column:]), string(r.Separator)+" ")
		}
		if !cell.IsNothing(text) && (role != Note || !isToOrBy(text)) {
			parts = append(parts, text)
		}
	}
	accept := func(text string) bool {
		clean, err := ledger.CleanText(string(role), text, limit)
		*into = clean
		return err == nil
	}
	if len(parts) == 0 || accept(strings.Join(parts, ", ")) {
		return true
	}
	return r.mend(r.about("tooLong", row, r.column(role)), accept)
}

func modeOf(sense cell.Sense) string {
	switch {
	case sense.Has(cell.UPI):
		return ledger.ModeUPI
	case sense.Has(cell.Bank):
		return ledger.ModeBank
	case sense.Has(cell.Cash):
		return ledger.ModeCash
	}
	return ""
}
