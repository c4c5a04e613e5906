package layout

import (
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// Party is someone as a file names them. The zero Party is nobody: the shop's own cash.
type Party struct {
	Name, Phone, Email, Address string
	// FirstName is set where a file has the name in several columns.
	FirstName string
	Supplier  bool
}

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
	cells = sheet.Row{Cells: cells}.Filled()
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
func (p *Party) takeName(text string, label cell.Sense) bool {
	name := afterName.ReplaceAllString(text, "")
	if !cell.Meaning(name).Has(cell.Unknown) || cell.IsDate(name) || strings.Contains(name, ":") {
		return false
	}
	*p = Party{Name: name, Phone: phoneInTitle.FindString(text), Supplier: label.Has(cell.Supplier)}
	return true
}

// ReadLabels takes a party, and then their phone, from a row of a title.
func (p *Party) ReadLabels(cells []string) (named bool) {
	labelled(cells, func(label cell.Sense, value string) {
		switch {
		case label.Has(cell.Party) && label.Only(cell.Party|cell.Statement):
			named = p.takeName(value, label) || named
		// A phone above the name is the shop's own.
		case label.Has(cell.Phone) && label.Only(cell.Phone|cell.Number|cell.Party) && p.Name != "" && p.Phone == "":
			p.Phone = cell.ReadPhone(value)
		}
	})
	return named
}

// readTitles finds whose ledger a table is, and what else the rows above its header say of it.
func (t *Table) readTitles() {
	if isAboutSuppliers(t.Name) {
		t.Context |= cell.Supplier
	}
	for i, row := range t.Titles {
		first := row.Filled()[0]
		sense := cell.Meaning(first)
		t.Context |= sense & cell.CashBook
		if isAboutSuppliers(first) && (sense.Has(cell.Supplier|cell.Purchase) || len(row.Filled()) == 1) {
			t.Context |= cell.Supplier | sense&cell.ToPay
		}
		if cell.Label(first) == cell.Unknown && !cell.HasDigit(first) && len(t.TitleNames) < 3 {
			t.TitleNames = append(t.TitleNames, ask.Choice{Value: ask.Typed + ask.Shorten(first), Label: ask.Shorten(first)})
		}
		if t.Party.ReadLabels(row.Cells) {
			t.PartyLabelled = true
		}
		if t.PartyLabelled {
			continue
		}
		// Tally puts these words on the line below the name.
		if i > 0 && cell.Key(first) == "ledgeraccount" {
			t.PartyLabelled = t.Party.takeName(t.Titles[i-1].Filled()[0], 0)
		}
		for _, pattern := range partyTitles {
			if match := pattern.FindStringSubmatch(first); match != nil && t.Party.takeName(match[1], sense) {
				break
			}
		}
	}
}

// HasOpeningRow tells whether one of the first rows is an opening balance.
func (t *Table) HasOpeningRow() bool {
	return slices.ContainsFunc(t.sample, func(row sheet.Row) bool {
		return slices.ContainsFunc(row.Cells, cell.IsFigure) &&
			slices.ContainsFunc(row.Cells, func(text string) bool {
				return cell.Label(text).Has(cell.Opening) && !cell.Label(text).Has(cell.Unknown)
			})
	})
}

var titleParts = regexp.MustCompile(`\s[-–—|]\s|[(),]`)

// isAboutSuppliers allows no strange words in the part of a title that says so, since "Gill Building Suppliers" is the
// shop itself.
func isAboutSuppliers(title string) bool {
	const theirs = cell.Supplier | cell.Purchase | cell.ToPay
	if whole := cell.Meaning(title); whole.Has(cell.Buyer|cell.Advance) || whole.Has(cell.ToCollect) && !whole.Has(cell.Supplier|cell.Purchase) {
		return false
	}
	return slices.ContainsFunc(titleParts.Split(title, 8), func(part string) bool {
		sense := cell.Meaning(strings.Join(slices.DeleteFunc(strings.Fields(part), func(word string) bool { return cell.HasDigit(word) || cell.IsMonth(word) }), " "))
		return sense.Has(theirs) && sense.Only(theirs|cell.Statement|cell.Account|cell.Balance|cell.Standing|cell.Payment|cell.Party) &&
			(sense.Has(cell.Supplier) || !strings.Contains(part, ":") && !slices.ContainsFunc(strings.Fields(part), isMoreThanADate))
	})
}

// isMoreThanADate finds the figure in "Payable 5,000", which states a total and is no title.
func isMoreThanADate(word string) bool {
	return cell.IsFigure(word) && len(word) > 2 && !cell.IsDate("1 April "+word)
}

var (
	otherUnit = regexp.MustCompile(`(?i)(\b(in|rs|inr)|₹|\()[ .]*(lakhs?|lacs?|crores?|thousands?|millions?)\b|['’(]000s?\b|(लाख|ह(ज़|ज़|ज)ार|करोड़?|ਲੱਖ|ਲੱਖਾਂ) (में|ਵਿੱਚ)|` +
		`(लाखा|हजारा)ं?त|(લાખ|હજાર)માં|লাখে|হাজারে|ଲକ୍ଷରେ|ହଜାରରେ|(லட்சத்|ஆயிரத்)தில்|లక్షల్లో|వేలల్లో|(ಲಕ್ಷ|ಸಾವಿರ)ಗಳಲ್ಲಿ|(ലക്ഷ|ആയിര)ത്തിൽ`)
	measure       = regexp.MustCompile(`(?i)\b(lit(re|er)s?|ltrs?|kgs?|rate)\b|लीटर|किलो|रेट|भाव|ਲੀਟਰ|ਕਿੱ?ਲੋ|ਰੇਟ|लिटर|લિટર|লিটার|ଲିଟର|லிட்டர்|లీటర్|ಲೀಟರ್|ലിറ്റർ`)
	otherCurrency = regexp.MustCompile(`(?i)[$€£]|\b(usd|eur|gbp|aed|cad|aud|dollars?)\b`)
)

// requireRupees asks where a title or a heading says that the amounts are lakhs or dollars, or that the days may
// hold litres of which no column has the price.
func (t *Table) requireRupees(gs guesses, iv *ask.Interview) {
	var doubtful []string
	isMeasure := func(text string) bool { return gs.has(Day) && !gs.has(Rate) && measure.MatchString(text) }
	for _, row := range t.Titles {
		doubtful = append(doubtful, slices.DeleteFunc(row.Filled(), func(text string) bool { return !otherUnit.MatchString(text) && !isMeasure(text) })...)
	}
	for i, heading := range t.Headings {
		if isMeasure(heading) || slices.Contains(Money, t.Role(i)) && (otherUnit.MatchString(heading) || otherCurrency.MatchString(heading)) {
			doubtful = append(doubtful, heading)
		}
	}
	if len(doubtful) > 0 {
		iv.Ask(ask.Question{ID: "notRupees:" + t.Name, Kind: "notRupees", Cell: ask.Cell{Sheet: t.Name, Value: doubtful[0]}, Choices: ask.ForFile("plainRupees")})
	}
}
