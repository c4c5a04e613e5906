package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// Kind is a kind of file.
type Kind string

// The kinds of file.
const (
	Entries     Kind = "entries"
	PartyLedger Kind = "ledger"
	CashBook    Kind = "cashBook"
	Balances    Kind = "balances"
)

// table is a sheet, and what has been worked out about it.
type table struct {
	sheet.Sheet
	titles []sheet.Row
	// headerRow is 0, and width too, when there is no header.
	headerRow, width int
	score            int
	headings         []string
	sample           []sheet.Row

	kind    Kind
	columns map[Role][]int
	// context has what the titles and headings say of the whole table, and typeWords every word in its type column.
	context, typeWords cell.Sense
	party              party
	partyLabelled      bool
	// titleNames has the titles that may be the party's name, or the shop's own.
	titleNames []Choice

	calendar cell.Calendar
	mark     cell.Mark
	// hasSides says that some amounts are marked Dr or Cr, so that an unmarked one is in doubt.
	hasSides bool
	// rowsOpen says that the balance in each row is the one before its amounts.
	rowsOpen bool
	// firstDate is the earliest date in the table.
	firstDate string
}

// Layout shows how a file's columns were understood.
type Layout struct {
	Kind      Kind     `json:"kind"`
	Sheet     string   `json:"sheet,omitempty"`
	HeaderRow int      `json:"headerRow"`
	Columns   []Column `json:"columns"`
}

// Column is one column of a file, with a few of its values.
type Column struct {
	Index   int      `json:"index"`
	Heading string   `json:"heading"`
	Role    Role     `json:"role"`
	Samples []string `json:"samples"`
}

// chooseTables passes over the sheets that hold only notes, and asks if more than one is left.
func chooseTables(sheets []sheet.Sheet, iv *interview) ([]*table, error) {
	var filled, headed []*table
	for _, s := range sheets {
		head, err := s.Head(headRows)
		if err != nil {
			return nil, err
		}
		if len(head) > 0 && strings.HasPrefix(head[0].Cell(0), "Bahi backup") {
			return nil, iv.stop(Question{Kind: "backup"})
		}
		t := &table{Sheet: s}
		if t.findHeader(head); len(t.sample) > 0 {
			filled = append(filled, t)
			if t.score > 0 {
				headed = append(headed, t)
			}
		}
	}
	if len(headed) > 0 {
		filled = headed
	}
	switch len(filled) {
	case 0:
		return nil, iv.stop(Question{Kind: "noRows"})
	case 1:
		return filled, nil
	}
	q, names := Question{Kind: "sheet", Choices: choices("all")}, []string{}
	for _, t := range filled {
		q.Choices, names = append(q.Choices, Choice{"sheet:" + t.Name, t.Name}), append(names, t.Name)
	}
	q.Value = strings.Join(names, ", ")
	answer := iv.ask(q)
	return slices.DeleteFunc(filled, func(t *table) bool { return answer != "all" && answer != "sheet:"+t.Name }), iv.done()
}

// column gives the first column with a role, or -1.
func (t *table) column(role Role) int {
	if columns := t.columns[role]; len(columns) > 0 {
		return columns[0]
	}
	return -1
}

func (t *table) has(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool { return len(t.columns[role]) > 0 })
}

func (t *table) all(roles ...Role) (columns []int) {
	for _, role := range roles {
		columns = append(columns, t.columns[role]...)
	}
	return columns
}

// heading names a column, by its letter if it has no heading.
func (t *table) heading(column int) string {
	if column < 0 {
		return ""
	}
	if t.headings[column] != "" {
		return t.headings[column]
	}
	letter, _ := excelize.ColumnNumberToName(column + 1)
	return letter
}

// about starts a question about one cell.
func (t *table) about(kind string, row sheet.Row, column int) Question {
	return Question{
		ID: fmt.Sprintf("%s:%s:%d:%d", kind, t.Name, row.Number, column), Kind: kind,
		Sheet: t.Name, Row: row.Number, Column: t.heading(column), Value: row.Cell(column),
	}
}

// aboutAll starts a question about a whole table, with one cell as its example.
func (t *table) aboutAll(kind string, row sheet.Row, column int) Question {
	q := t.about(kind, row, column)
	q.ID = kind + ":" + t.Name
	return q
}

func (t *table) layout() *Layout {
	layout := &Layout{Kind: t.kind, Sheet: t.Name, HeaderRow: t.headerRow, Columns: []Column{}}
	for i, heading := range t.headings {
		column := Column{Index: i, Heading: shorten(t.heading(i)), Role: Ignore, Samples: []string{}}
		for role, columns := range t.columns {
			if slices.Contains(columns, i) {
				column.Role = role
			}
		}
		for _, row := range t.sample {
			text := shorten(row.Cell(i))
			if column.Role == Date && isFigure(text) { // a workbook's own dates are counts of days
				date, _ := t.calendar.Read(text)
				text = cmp.Or(date, text)
			}
			if !cell.IsNothing(text) && !slices.Contains(column.Samples, text) {
				if column.Samples = append(column.Samples, text); len(column.Samples) == 3 {
					break
				}
			}
		}
		if heading != "" || len(column.Samples) > 0 {
			layout.Columns = append(layout.Columns, column)
		}
	}
	return layout
}
