package importer

import (
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

var (
	labelEnd     = regexp.MustCompile(`\s*[:：]-?\s*|\s+[-–]\s+`)
	accountWords = `(?:party |customer |supplier |account |ledger |khata )?(?:statement|ledger|khata|account)`
	partyTitles  = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^` + accountWords + `(?: of accounts?)? (?:of|for) (.+)`),
		regexp.MustCompile(`(?i)^(.+?)(?:['’]s| ka)?[ –-]+` + accountWords + `$`),
		regexp.MustCompile(`^(.+) (?:का|की|ਦਾ|ਦੀ) (?:खाता|हिसाब|ਖਾਤਾ|ਹਿਸਾਬ)`),
	}
	// What follows a name in a title: a phone number, or the period.
	afterName    = regexp.MustCompile(`(?i)[\s,(|–-]+(?:from |for the period |period:? )?(?:\+?\d[\d -]{8,}\d|\d{1,2}[-/. ](?:\d{1,2}|[a-z]{3,9})[-/. ]\d{2,4}).*`)
	phoneInTitle = regexp.MustCompile(`(?:\+91[ -]?)?\b[6-9]\d{4} ?\d{5}\b`)
)

// labelled finds the pairs in a row such as "Ledger:,Baldev Singh" or "Phone: 9000000002".
func labelled(cells []string, found func(label cell.Sense, value string)) {
	cells = filledCells(cells)
	for i, text := range cells {
		pair := labelEnd.Split(text, 2)
		switch label := cell.Label(pair[0]); {
		case len(pair) == 2 && pair[1] != "":
			found(label, pair[1])
		case i+1 < len(cells):
			found(label, cells[i+1])
		}
	}
}

// takeName accepts a name that is more than the trade's own words, as in "Party Statement".
func (p *party) takeName(text string, label cell.Sense) bool {
	name := afterName.ReplaceAllString(text, "")
	if !cell.Meaning(name).Has(cell.Unknown) || cell.IsDate(name) || strings.Contains(name, ":") {
		return false
	}
	*p = party{name: name, phone: phoneInTitle.FindString(text), supplier: label.Has(cell.Supplier)}
	return true
}

// readLabels takes a party, and then their phone, from a row of a title.
func (p *party) readLabels(cells []string) (named bool) {
	labelled(cells, func(label cell.Sense, value string) {
		switch {
		case label.Has(cell.Party) && label.Only(cell.Party|cell.Statement):
			named = p.takeName(value, label) || named
		// A phone above the name is the shop's own.
		case label.Has(cell.Phone) && label.Only(cell.Phone|cell.Number|cell.Party) && p.name != "" && p.phone == "":
			p.phone = cell.ReadPhone(value)
		}
	})
	return named
}

// readTitles finds whose ledger a table is, and what else the rows above its header say of it.
func (t *table) readTitles() {
	for i, row := range t.titles {
		first := filledCells(row.Cells)[0]
		sense := cell.Meaning(first)
		t.context |= sense & cell.CashBook
		if sense.Only(cell.Supplier | cell.Statement | cell.Account | cell.Balance | cell.ToCollect | cell.Unknown) {
			t.context |= sense & cell.Supplier
		}
		if cell.Label(first) == cell.Unknown && !cell.HasDigit(first) && len(t.titleNames) < 3 {
			t.titleNames = append(t.titleNames, Choice{typedPrefix + shorten(first), shorten(first)})
		}
		if t.party.readLabels(row.Cells) {
			t.partyLabelled = true
		}
		if t.partyLabelled {
			continue
		}
		// Tally puts these words on the line below the name.
		if i > 0 && cell.Key(first) == "ledgeraccount" {
			t.partyLabelled = t.party.takeName(filledCells(t.titles[i-1].Cells)[0], 0)
		}
		for _, pattern := range partyTitles {
			if match := pattern.FindStringSubmatch(first); match != nil && t.party.takeName(match[1], sense) {
				break
			}
		}
	}
}

// titleBalance finds a balance stated above the header, beside its label or below it.
func (t *table) titleBalance(which cell.Sense) (at sheet.Row, text string) {
	for i, row := range t.titles {
		labelled(row.Cells, func(label cell.Sense, value string) {
			if label.Has(which) && label.Has(cell.Balance) && isFigure(value) {
				at, text = row, value
			}
		})
		column := slices.IndexFunc(row.Cells, func(text string) bool { return cell.Label(text) == which|cell.Balance })
		if text == "" && column >= 0 && i+1 < len(t.titles) && isFigure(t.titles[i+1].Cell(column)) {
			at, text = t.titles[i+1], t.titles[i+1].Cell(column)
		}
	}
	return at, text
}
