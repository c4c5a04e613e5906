package layout

import (
	"regexp"
	"slices"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// RowKind is what a row is.
type RowKind int

// The kinds of row.
const (
	// UnknownRow leaves it to the row's own words and figures.
	UnknownRow RowKind = iota
	Entry
	OpeningBalance
	ClosingBalance
	Total
	// OutsideTable is outside the table, as a title is. It may state a figure beside or below a label.
	OutsideTable
	// SkippedRow is small print, a breakdown of the row above, or a row that moves no money. Its cells are kept
	// where a total may count them.
	SkippedRow
)

// Row is a plain row: each figure is in its own column, and a named layout has said what it knows of it.
type Row struct {
	sheet.Row
	Is RowKind
	// Mode is how an entry was paid, and Trade is cell.Sale or cell.Purchase for goods.
	Mode  string
	Trade cell.Sense
	// Way is the type of an amount that has no Dr or Cr. Turned reverses an entry, since the "party" is the shop's cash.
	Way      string
	Reversed bool
	// Note stands in for a note that the row lacks.
	Note string
}

// Named is what is known of a table that a known program wrote. It is zero for any other.
type Named struct {
	Program string
	// Mode is that of every entry in the statement of a bank or a payment app.
	Mode string
	// Stated picks the labels outside the table whose figures are about its rows.
	Stated *regexp.Regexp
	// reader starts a pass through the rows.
	reader func(*ask.Interview) func(sheet.Row) Row
}

// recognise tries each named layout. One that sets no kind leaves the amounts' columns to be guessed.
func (t *Table) recognise(gs guesses) {
	for _, try := range []func(guesses) bool{
		t.tallyLedger, t.tallyDayBook, t.tallyRegister, t.vyaparParties, t.vyaparSales, t.phonePe, t.paytm, t.cardStatement, t.bankStatement,
	} {
		if try(gs) {
			break
		}
	}
	if t.Kind != "" {
		gs.assign(Ignore, anyColumn)
	}
}

// hasHeadings tells whether a table has each of some headings, as cell.Words gives them.
func (t *Table) hasHeadings(wanted ...string) bool {
	return !slices.ContainsFunc(wanted, func(words string) bool {
		return !slices.ContainsFunc(t.Headings, func(heading string) bool { return cell.Words(heading) == words })
	})
}

// assignByHeading gives a role to the first column with one of some headings, unless the owner has said otherwise.
// It gives that column, or -1.
func (gs guesses) assignByHeading(role Role, headings ...string) int {
	found := gs.headed(headings...)
	if len(found) == 0 {
		return -1
	}
	if g := found[0]; !g.chosen {
		for _, other := range gs.withRole(role).filter(func(g *guess) bool { return !g.chosen && !slices.Contains(repeatable, role) }) {
			other.role = ""
		}
		g.role = ""
		gs.assign(role, func(other *guess) bool { return other == g })
	}
	return found[0].index
}

// titled gives the words of the first title that matches, or else of the sheet's name.
func (t *Table) titled(pattern *regexp.Regexp) string {
	for _, row := range t.Titles {
		if words := cell.Words(row.Filled()[0]); pattern.MatchString(words) {
			return words
		}
	}
	if words := cell.Words(t.Name); pattern.MatchString(words) {
		return words
	}
	return ""
}
