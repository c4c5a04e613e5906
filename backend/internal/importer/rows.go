package importer

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger"
)

// party is someone as a file names them. The zero party is nobody: the shop's own cash.
type party struct {
	name, phone, email, address string
	supplier                    bool
}

// line is an entry, or a listed balance, as a file has it.
type line struct {
	party
	// source names the cell that the amount came from.
	source Question
	// due is what the line adds to the party's balance: above zero it was given.
	due ledger.Paise
	// date is "" when the file has none for it.
	date, note, reference, category, mode string
	opening, listed                       bool
	// firstDate is the date for an opening balance that has none.
	firstDate string
}

// reader turns one table's rows into lines. Given the same answers, it gives the same lines every time.
type reader struct {
	*table
	*interview
	notices *notices
	emit    func(line) error
	checks  checks

	label, meaning func(string) cell.Sense
	key            func(string) string
	date           func(string) dateOrError
	money, texts   []int

	// What the rows above have said.
	owner, lastParty party
	lastDate         string
	// sectionRow is a row with one word in it, which may be the name of the rows that follow.
	sectionRow sheet.Row
}

type dateOrError struct {
	date string
	err  error
}

func (t *table) read(ctx context.Context, iv *interview, notices *notices, progress *Progress, emit func(line) error) error {
	r := &reader{
		table: t, interview: iv, notices: notices, emit: emit, checks: newChecks(), owner: t.party,
		label: memo(cell.Label), meaning: memo(cell.Meaning), key: memo(cell.Key), money: t.all(moneyRoles...),
		date: memo(func(text string) dateOrError { date, err := t.calendar.Read(text); return dateOrError{date, err} }),
	}
	for column := range t.headings {
		if !slices.Contains(r.money, column) {
			r.texts = append(r.texts, column)
		}
	}
	if err := r.readTitleBalances(); err != nil {
		return err
	}
	err := t.body(ctx, func(row sheet.Row) error {
		progress.done.Add(1)
		if len(iv.open) == maxQuestions {
			return errOpenQuestions
		}
		if len(r.checks.parties)+len(r.checks.stated) > 2*maxPeople {
			return iv.stop(Question{Kind: "tooManyRows"})
		}
		return r.readRow(row)
	})
	if err == nil {
		r.finishChecks()
	}
	return err
}

func (r *reader) readRow(row sheet.Row) error {
	dateText := row.Cell(r.column(Date))
	dated := dateText != "" && r.date(dateText).err == nil
	if !dated && r.turnsHeaderRound(row) {
		return r.stop(r.about("otherHeader", row, -1))
	}
	if !dated && r.readHeading(row) || !r.fitsHeader(row) {
		return nil
	}
	switch is, kept := r.settleDoubt(row, r.labelsOf(row, dated)); {
	case !kept:
		r.passOver(row, true, false)
	case r.kind == Balances && (is.total || (is.closing || is.opening) && !is.named):
		r.checks.sinceTotal = sum{}
	case r.kind == Balances:
		return r.readListed(row)
	case is.closing && !is.opening && !is.previous && !is.total:
		r.readClosing(row, is.named)
	case is.total:
		r.readTotal(row)
	default:
		return r.readEntries(row, is.opening, is.previous, is.named)
	}
	return nil
}

// turnsHeaderRound finds a second table whose amounts would be read under the first one's headings.
func (r *reader) turnsHeaderRound(row sheet.Row) bool {
	if r.meaning(row.Cell(r.column(Date))) != cell.Date && !r.meaning(row.Cell(r.column(Name))).Only(cell.Party) {
		return false
	}
	way := func(text string) cell.Sense { return r.meaning(text) & cell.Direction }
	return headerScore(row.Cells) > 0 && slices.ContainsFunc(r.money, func(column int) bool {
		here := way(row.Cell(column))
		return here != 0 && here != way(r.headings[column]) &&
			slices.ContainsFunc(r.headings, func(heading string) bool { return way(heading) == here })
	})
}

// readHeading deals with the rows that only say what follows: the header again, or the start of another ledger.
func (r *reader) readHeading(row sheet.Row) bool {
	if slices.ContainsFunc(r.money, func(column int) bool { return isFigure(row.Cell(column)) }) {
		return false
	}
	if r.kind == PartyLedger {
		next := r.owner
		named := next.readLabels(row.Cells)
		if named {
			r.finishChecks()
			r.sectionRow, r.lastDate = sheet.Row{}, ""
		}
		if named || next != r.owner && r.checks.isFresh() {
			r.owner = next
			return true
		}
	}
	if texts := filledCells(row.Cells); len(texts) == 1 && r.kind != Balances && r.kind != CashBook {
		if text := texts[0]; r.label(text) == cell.Unknown && !cell.HasDigit(text) && (text == row.Cell(r.column(Date)) || text == row.Cell(r.column(Name))) {
			r.sectionRow = row
			return true
		}
	}
	return headerScore(row.Cells) > 0 && slices.ContainsFunc(r.money, func(column int) bool { return r.meaning(row.Cell(column)) != 0 })
}

var (
	beforeComma = regexp.MustCompile(`^\D*\d{1,3}$`)
	afterComma  = regexp.MustCompile(`^\d{2,3}(\.\d+)?\D*$`)
)

// fitsHeader catches a comma without quotes around it, which moves every later cell one column along.
func (r *reader) fitsHeader(row sheet.Row) bool {
	if r.Separator == 0 || r.width == 0 || len(row.Cells) <= r.width {
		return true
	}
	split := r.Separator == ',' && slices.ContainsFunc(r.money, func(column int) bool {
		return beforeComma.MatchString(row.Cell(column)) && afterComma.MatchString(row.Cell(column+1))
	})
	spilled := len(filledCells(row.Cells[r.width:])) > 0 && !slices.Contains(r.columns[Note], r.width-1) &&
		!slices.ContainsFunc(r.all(roles[1:]...), func(column int) bool { return column >= r.width })
	if !split && !spilled {
		return true
	}
	q := r.about("extraCells", row, -1)
	q.Value, q.Choices = strings.Join(row.Cells, string(r.Separator)), choices(skip, "asItIs")
	return r.ask(q) == "asItIs"
}
