package importer

import (
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// The rows that are looked at to find the header and to guess what the columns hold.
const headRows = 300

const (
	moneyHeadings  = cell.Amount | cell.Balance | cell.Direction
	detailHeadings = cell.Date | cell.Party | cell.Phone | cell.Note | cell.Type | cell.Category | cell.Address
)

// headerScore is 0 for a row that cannot be a header.
func headerScore(cells []string) int {
	money, details := 0, 0
	for _, text := range cells {
		if isFigure(text) || cell.IsDate(text) {
			return 0
		}
		switch sense := cell.Meaning(text); {
		case sense.Has(cell.Unknown|cell.Other) || strings.HasSuffix(text, ":"):
		case sense.Has(moneyHeadings):
			money++
		case sense.Has(detailHeadings):
			details++
		}
	}
	if money+details < 2 {
		return 0
	}
	// A box of totals above the table has many money words too, but no date and no name.
	return 2*details + 4*min(money, 1) + min(money, 2)
}

func isFigure(text string) bool {
	figure, _ := cell.ReadFigure(text, "")
	return figure.Written || cell.HasDigit(text) && strings.Trim(text, "0123456789.,") == ""
}

// findHeader splits a sheet's first rows into titles, headings and the start of the body.
func (t *table) findHeader(head []sheet.Row) {
	at := -1
	for i, row := range head {
		headings, score := row.Cells, headerScore(row.Cells)
		if i > 0 {
			joined, grouped := joinHeadings(head[i-1].Cells, row.Cells)
			if both := headerScore(joined); both > score || grouped && both > 0 {
				headings, score = joined, both+1
			}
		}
		if score > t.score {
			at, t.score, t.headings = i, score, headings
		}
		// Past the first dated amounts, a row of words is a repeated header or another table.
		if at >= 0 && slices.ContainsFunc(row.Cells, cell.IsDate) && slices.ContainsFunc(t.headings, isDateHeading) {
			break
		}
	}
	if at < 0 {
		at = t.findUnknownHeader(head)
	}
	if at >= 0 {
		t.headerRow, t.titles, t.width = head[at].Number, head[:at], len(head[at].Cells)
	}
	t.sample = head[at+1:]
	width := len(t.headings)
	for _, row := range t.sample {
		width = max(width, len(row.Cells))
	}
	t.headings = append(slices.Clone(t.headings), make([]string, width-len(t.headings))...)
}

func isDateHeading(text string) bool { return cell.Meaning(text) == cell.Date }

// findUnknownHeader takes the row of words just above the first figures, if there is one.
func (t *table) findUnknownHeader(head []sheet.Row) int {
	at := slices.IndexFunc(head, func(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, isFigure) }) - 1
	if at < 0 || len(filledCells(head[at].Cells)) < 2 {
		return -1
	}
	t.headings = head[at].Cells
	return at
}

// joinHeadings reads a header of two rows, such as "Closing Balance" over "Debit" and "Credit".
// grouped says that the upper row changes what the lower one means.
func joinHeadings(upper, lower []string) (joined []string, grouped bool) {
	isData := func(text string) bool { return cell.HasDigit(text) || strings.Contains(text, ":") }
	if slices.ContainsFunc(upper, isData) || slices.ContainsFunc(lower, isData) ||
		!slices.ContainsFunc(lower, func(text string) bool { return cell.Meaning(text).Only(cell.Direction | cell.Amount) }) ||
		len(filledCells(lower)) < 2 {
		return nil, false
	}
	joined = make([]string, max(len(upper), len(lower)))
	copy(joined, lower)
	group := ""
	for i := range joined {
		own := sheet.Row{Cells: upper}.Cell(i)
		if own != "" {
			group = own
		}
		switch {
		case joined[i] == "":
			joined[i] = own
		case cell.Meaning(group).Only(cell.Balance|cell.Opening|cell.Closing) && cell.Meaning(joined[i]).Only(cell.Direction):
			joined[i], grouped = group+" "+joined[i], true
		}
	}
	return joined, grouped
}

func filledCells(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(text string) bool { return text == "" })
}
