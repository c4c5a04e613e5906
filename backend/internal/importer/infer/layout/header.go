package layout

import (
	"slices"
	"strconv"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// HeadRows counts the rows that are looked at to find the header and to guess what the columns hold.
const HeadRows = 300

const (
	moneyHeadings  = cell.Amount | cell.Balance | cell.Direction
	detailHeadings = cell.Date | cell.Party | cell.Phone | cell.Note | cell.Type | cell.Category | cell.Address
)

// HeaderScore is 0 for a row that cannot be a header.
func HeaderScore(cells []string) int {
	money, details := 0, 0
	days := dayColumns(cells)
	for column, text := range cells {
		switch sense := cell.Meaning(text); {
		case days[column]:
			money++
		case cell.IsFigure(text) || cell.IsDate(text):
			return 0
		case sense.Has(cell.Other) || strings.HasSuffix(text, ":"):
		case sense == cell.Currency, sense.Has(moneyHeadings) && (!sense.Has(cell.Unknown) || isMoneyDespiteStrays(sense) && !cell.HasDigit(text)):
			money++
		case sense.Has(cell.Unknown):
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

// isMoneyDespiteStrays accepts "Tran Dr Amt" and "Balance Remaning", but not "Bottles received".
func isMoneyDespiteStrays(sense cell.Sense) bool {
	return !sense.Has(cell.Other|cell.Discount|cell.Cancelled|cell.Unpaid) && (sense.Has(cell.Balance) ||
		sense.Has(cell.Amount|cell.Currency) && sense.Has(cell.Given|cell.Received|cell.Debit|cell.Credit))
}

// dayColumns finds the headings of a sheet with a column for each day: dates, or 1, 2, 3 and so on.
func dayColumns(headings []string) map[int]bool {
	if !slices.ContainsFunc(headings, func(text string) bool { return cell.Meaning(text).Has(cell.Party) && !cell.HasDigit(text) }) ||
		slices.ContainsFunc(headings, func(text string) bool { return strings.HasSuffix(text, ":") }) {
		return nil
	}
	dates, numbers, last, adjacent := map[int]bool{}, map[int]bool{}, 0, false
	for column, text := range headings {
		if day, _ := strconv.Atoi(text); day > 0 && day <= 31 && (last == 0 || day == last+1) {
			numbers[column], last = true, day
		} else if cell.HasDigit(text) && (cell.IsDate(text) || cell.IsDate(text+" 2024") && !cell.IsFigure(text)) {
			dates[column], adjacent = true, adjacent || dates[column-1]
		}
	}
	switch {
	case len(numbers) >= 5:
		return numbers
	case adjacent:
		return dates
	}
	return nil
}

// findHeader splits a sheet's first rows into titles, headings and the start of the body.
func (t *Table) findHeader(head []sheet.Row) {
	at := -1
	for i, row := range head {
		headings, score := row.Cells, HeaderScore(row.Cells)
		if i > 0 {
			joined, grouped := joinHeadings(head[i-1].Cells, row.Cells)
			if both := HeaderScore(joined); both > score || grouped && both > 0 {
				headings, score = joined, both+1
			}
		}
		// Past the first dated amounts, a row of words is a repeated header or another table.
		if date := slices.IndexFunc(t.Headings, isDateHeading); date >= 0 && cell.IsDate(row.Cell(date)) && t.score > 6 {
			break
		}
		if score > t.score {
			at, t.score, t.Headings = i, score, headings
		}
	}
	if at < 0 {
		at = t.findUnknownHeader(head)
	}
	if at >= 0 {
		t.HeaderRow, t.Titles, t.Width = head[at].Number, head[:at], len(t.Headings)
	}
	t.sample = head[at+1:]
	width := len(t.Headings)
	for _, row := range t.sample {
		width = max(width, len(row.Cells))
	}
	t.Headings = append(slices.Clone(t.Headings), make([]string, width-len(t.Headings))...)
}

func isDateHeading(text string) bool { return cell.Meaning(text) == cell.Date }

// findUnknownHeader takes the row of words just above the first figures, if there is one.
func (t *Table) findUnknownHeader(head []sheet.Row) int {
	at := slices.IndexFunc(head, func(row sheet.Row) bool { return slices.ContainsFunc(row.Cells, cell.IsFigure) }) - 1
	if at < 0 || len(head[at].Filled()) < 2 {
		return -1
	}
	t.Headings = head[at].Cells
	return at
}

// joinHeadings reads a header of two rows, such as "Closing Balance" over "Debit" and "Credit".
// grouped says that the upper row changes what the lower one means.
func joinHeadings(upper, lower []string) (joined []string, grouped bool) {
	isData := func(text string) bool { return cell.HasDigit(text) || strings.Contains(text, ":") }
	if slices.ContainsFunc(upper, isData) || slices.ContainsFunc(lower, isData) ||
		!slices.ContainsFunc(lower, func(text string) bool {
			return cell.Meaning(text).Only(cell.Direction | cell.Amount | cell.Balance | cell.Currency)
		}) ||
		len(sheet.Row{Cells: lower}.Filled()) < 2 {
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
		case cell.Meaning(group).Has(moneyHeadings|cell.Total) && (cell.Meaning(joined[i]) == cell.Currency || paiseHeading.MatchString(cell.Words(joined[i]))):
			joined[i], grouped = group+" "+joined[i], true
		case cell.Meaning(joined[i]) == cell.Amount && cell.Meaning(own).Only(cell.Direction),
			cell.Meaning(joined[i]) == cell.Balance && cell.Meaning(own).Only(cell.Opening|cell.Closing):
			joined[i], grouped = own+" "+joined[i], true
		case cell.Meaning(group).Only(cell.Balance|cell.Opening|cell.Closing) && cell.Meaning(joined[i]).Only(cell.Direction):
			joined[i], grouped = group+" "+joined[i], true
		}
	}
	return joined, grouped
}
