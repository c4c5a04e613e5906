// Package infer turns a table's rows into entries and balances. It holds them to one rule: each figure ends as an
// entry, a balance, a total or running balance that agrees, or a breakdown, and whatever is left over is a question.
package infer

import (
	"context"
	"hash/maphash"
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger/money"
)

// MaxPeople bounds the memory of one import, which keeps a few hundred bytes for each.
const MaxPeople = 200_000

// Line is an entry, a listed balance or a contact, as a file has it.
type Line struct {
	layout.Party
	// Source is the cell that the amount came from.
	Source ask.Cell
	// Due is what the line adds to the party's balance: above zero it was given.
	Due money.Paise
	// Date is "" when the file has none for it. FirstDate is then the date of an opening balance.
	Date, FirstDate, Reference string
	// Details is what goes into the book, and Stated is the part that the row's own cells say, which makes its id.
	Details
	Stated                   Details
	Opening, Listed, Contact bool
	// Trade is cell.Sale or cell.Purchase for goods, where the file says which.
	Trade cell.Sense
	// MonthFirst says that the file's dates have the month first.
	MonthFirst bool
}

// Details describes an entry.
type Details struct{ Note, Category, Mode string }

// reader turns one table's rows into lines. Given the same answers, it gives the same lines every time.
type reader struct {
	*layout.Table
	iv   *ask.Interview
	emit func(Line) error
	sheetSums

	label, meaning func(string) cell.Sense
	key            func(string) string
	readDate       func(string) dateOrError
	readRemark     func(string) cell.Remark
	// These are columns.
	date, name, kind              int
	money, moves, balances, texts []int

	// What the rows above have said.
	above            sheet.Row
	owner, lastParty layout.Party
	lastDate         string
	// sectionRow is a row with one word in it, which may be the name of the rows that follow.
	sectionRow    sheet.Row
	sectionAnswer struct {
		row    int
		answer string
	}
	ofSuppliers bool
	// groupRemark is a heading such as "Paid accounts", which holds for the rows below it. remarks are this row's.
	groupRemark string
	remarks     []remark
	titleOwner  *titleOwner
	// openMismatches counts the open questions that are about stated figures, and so leave no row out of the sums.
	openMismatches int
	// bareEntries says that the owner has taken an amount with nothing beside it for an entry.
	bareEntries bool
	// bills has the hash of each bill's first date by the bill's own, and totalsSoFar each party's latest running total.
	bills       map[uint64]uint64
	seed        maphash.Seed
	totalsSoFar map[partyColumn]money.Paise
}

type dateOrError struct {
	date string
	err  error
}

// Read gives emit the lines of each table in turn, and calls onRow for each row.
func Read(ctx context.Context, tables []*layout.Table, iv *ask.Interview, onRow func(), emit func(Line) error) error {
	if len(tables) > 1 {
		emit = withoutRepeatedSheets(iv, emit)
	}
	for _, t := range tables {
		if err := newReader(t, iv, emit).read(ctx, onRow); err != nil {
			return err
		}
	}
	return iv.Done()
}

func newReader(t *layout.Table, iv *ask.Interview, emit func(Line) error) *reader {
	r := &reader{
		Table: t, iv: iv, emit: emit, sheetSums: newSheetSums(len(t.Roles)), owner: t.Party, ofSuppliers: t.Context.Has(cell.Supplier),
		bills: map[uint64]uint64{}, seed: maphash.MakeSeed(), totalsSoFar: map[partyColumn]money.Paise{},
		label: cell.Memoize(cell.Label), meaning: cell.Memoize(cell.TypeMeaning), key: cell.Memoize(cell.Key), readRemark: cell.Memoize(cell.ReadRemark),
		readDate: cell.Memoize(func(text string) dateOrError { date, err := t.Calendar.Read(text); return dateOrError{date, err} }),
		date:     t.Column(layout.Date), name: t.Column(layout.Name), kind: t.Column(layout.Type),
		balances: t.All(layout.Balance, layout.ToCollect, layout.ToPay), money: t.All(layout.Money...), moves: t.All(layout.Given, layout.Received, layout.Amount, layout.Day),
	}
	if t.Context.Has(cell.Supplier) { // the goods, and then what was paid for them
		r.moves = t.All(layout.Received, layout.Given, layout.Amount, layout.Day)
	}
	for column, role := range t.Roles {
		if !slices.Contains(r.money, column) && role != layout.Part {
			r.texts = append(r.texts, column)
		}
	}
	return r
}

func (r *reader) read(ctx context.Context, onRow func()) error {
	if r.isAboutReturns(r.Name) {
		r.groupRemark = r.Name
	}
	for _, title := range r.Titles {
		if err := r.readOutside(title, true); err != nil {
			return err
		}
		r.checkLoneText(title)
		r.above = title
		if texts := title.Filled(); len(texts) == 1 && r.readRemark(texts[0]).Figures == nil &&
			(!r.ofSuppliers && r.readRemark(texts[0]).Claim == cell.OwedToThem || r.isAboutReturns(texts[0])) {
			r.groupRemark = texts[0]
		}
	}
	err := r.Body(ctx, r.iv, func(row layout.Row) error {
		if onRow(); r.iv.Open() == ask.MaxQuestions {
			return ask.ErrOpen
		}
		if len(r.accounts)+len(r.deferred) > 2*MaxPeople {
			return r.iv.Stop(ask.Question{Kind: "tooManyRows"})
		}
		err := r.readRow(row)
		r.above = row.Row
		return err
	})
	if err != nil {
		return err
	}
	return r.closeSection(true)
}

// isAboutReturns knows a title such as "Sales Return Register", above amounts that look like bills.
func (r *reader) isAboutReturns(title string) bool {
	return r.Program == "" && len(r.moves) == 1 && r.meaning(title).Has(cell.Return) && r.readRemark(title).Claim == cell.CameIn
}

func (r *reader) readRow(row layout.Row) error {
	dated := r.isDated(row.Row)
	if !dated {
		r.checkLoneText(row.Row)
	}
	switch {
	case row.Is == layout.SkippedRow:
		r.countColumns(row.Row)
		return nil
	case row.Is == layout.OutsideTable:
		return r.readOutside(row.Row, false)
	case row.Is == layout.UnknownRow && !dated:
		if isHeading, err := r.readHeading(row.Row); isHeading {
			return err
		}
	}
	if !r.fitsHeader(row.Row) {
		return nil
	}
	if row.Is == layout.UnknownRow {
		row.Is = r.classify(row.Row, dated)
	}
	switch r.findRemarks(row.Row); {
	case row.Is == layout.SkippedRow:
		r.skipRow(row.Row)
		return nil
	case row.Is == layout.OutsideTable:
		return r.readOutside(row.Row, false)
	case row.Is == layout.Total || row.Is == layout.ClosingBalance:
		return r.readStated(row)
	case r.Kind == layout.Balances || r.Kind == layout.Contacts:
		return r.readListed(row.Row)
	}
	return r.readEntries(row)
}

// readHeading deals with the rows that only say what follows: the header again, or the start of another account.
func (r *reader) readHeading(row sheet.Row) (isHeading bool, _ error) {
	if slices.ContainsFunc(r.money, func(column int) bool {
		return cell.IsFigure(row.Cell(column)) && row.Cell(column) != r.Headings[column]
	}) {
		return false, nil
	}
	if r.turnsHeaderRound(row) {
		return true, r.iv.Stop(r.About("otherHeader", row, -1))
	}
	if r.readGroupHeading(row) {
		return true, nil
	}
	if r.Kind == layout.PartyLedger {
		next := r.owner
		// A ledger's name is printed again at the top of each page.
		if named := next.ReadLabels(row.Cells); named && next.Name != r.owner.Name {
			err := r.closeSection(false)
			r.owner, r.sectionRow, r.lastDate = next, sheet.Row{}, ""
			return true, err
		} else if named || next != r.owner && r.section.entries == 0 {
			r.owner.Phone = next.Phone
			return true, nil
		}
	}
	if texts := row.Filled(); len(texts) == 1 && (r.Kind == layout.Entries || r.Kind == layout.PartyLedger) {
		if text := texts[0]; r.label(text) == cell.Unknown && !cell.HasDigit(text) && (text == row.Cell(r.date) || text == row.Cell(r.name)) {
			r.sectionRow = row
			return true, nil
		}
	}
	isRepeated := r.name >= 0 && row.Cell(r.name) == r.Headings[r.name] && row.Cell(r.name) != "" && len(r.money) == 0
	return isRepeated || slices.ContainsFunc(r.money, func(column int) bool { return row.Cell(column) != "" }) && layout.HeaderScore(row.Cells) > 0, nil
}

// turnsHeaderRound finds a second table whose amounts would be read under the first one's headings.
func (r *reader) turnsHeaderRound(row sheet.Row) bool {
	if !r.meaning(row.Cell(r.date)).Has(cell.Date) && !cell.Meaning(row.Cell(r.name)).Only(cell.Party) {
		return false
	}
	way := func(text string) cell.Sense { return cell.Meaning(text) & cell.Direction }
	return layout.HeaderScore(row.Cells) > 0 && slices.ContainsFunc(r.money, func(column int) bool {
		here := way(row.Cell(column))
		return here != 0 && here != way(r.Headings[column])
	})
}

var (
	beforeComma = regexp.MustCompile(`^\D*\d{1,3}$`)
	afterComma  = regexp.MustCompile(`^\d{2,3}(\.\d+)?\D*$`)
)

// fitsHeader catches a comma without quotes around it, which moves every later cell one column along.
func (r *reader) fitsHeader(row sheet.Row) bool {
	if r.Separator == 0 || r.Width == 0 || len(row.Cells) <= r.Width {
		return true
	}
	split := r.Separator == ',' && slices.ContainsFunc(r.money, func(column int) bool {
		return beforeComma.MatchString(row.Cell(column)) && afterComma.MatchString(row.Cell(column+1))
	})
	spilled := len(sheet.Row{Cells: row.Cells[r.Width:]}.Filled()) > 0 && r.Role(r.Width-1) != layout.Note &&
		!slices.ContainsFunc(r.Roles[r.Width:], func(role layout.Role) bool { return role != "" && role != layout.Ignore })
	if !split && !spilled {
		return true
	}
	q := r.About("extraCells", row, -1)
	q.Value = strings.Join(row.Cells, string(r.Separator))
	return r.iv.Ask(q.Offering(ask.Adds(ask.Skip), ask.Adds("asItIs", r.roughDues(row)...))) == "asItIs"
}
