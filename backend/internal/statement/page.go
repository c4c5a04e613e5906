package statement

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed" // for the page and its style
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"rsc.io/qr"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/words"
	"bahi/sync/contract"
)

const (
	pageSize = 50
	// UPI apps pay no more than this to a small shop from a picture in the gallery.
	galleryCap money.Paise = 2000_00
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string

	style     = strings.Join(strings.Fields(pageCSS), " ")
	styleHash = sha256.Sum256([]byte(style))
	pages     = template.Must(template.New("").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) },
	}).Parse(pageHTML))
)

// Policy is the page's Content-Security-Policy: its own style and picture, and nothing else.
var Policy = "default-src 'none'; img-src data:; style-src 'sha256-" + base64.StdEncoding.EncodeToString(styleHash[:]) +
	"'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

type page struct {
	words.Words
	Language, Today string
	Shop            ledger.Profile
	Customer        ledger.Customer
	Due             money.Paise
	Lines           []line
	// Newer and Older are page numbers, or 0.
	Newer, Older   int
	QR, UPILink    template.URL
	OverGalleryCap bool
}

// Page writes one page of the statement that a token leads to. Pages count from 1, newest first.
func (l *Links) Page(ctx context.Context, token string, number int) ([]byte, error) {
	shopID, customerID, showsNotes, err := l.resolve(ctx, token)
	if err != nil {
		return nil, err
	}
	p := page{Today: l.books.Today(), Newer: number - 1}
	err = l.books.Read(ctx, shopID, func(r *book.Reader) error {
		account, err := r.Account(ctx, customerID)
		if err != nil {
			return err
		}
		// A merged customer's link is off until the merge is undone, since it was never meant to show the joint account.
		if account.ID != customerID {
			return ledger.Refuse(ledger.NotFound)
		}
		p.Customer, p.Due = account.Customer, account.Balance.Due()
		if account.Balance.Entries > int64(number)*pageSize {
			p.Older = number + 1
		}
		if p.Shop, err = r.Profile(ctx); err != nil {
			return err
		}
		p.Language = p.Shop.LanguageFor(p.Customer)
		p.Words = words.In(p.Language)
		entries, err := l.pager.lines(ctx, r, account, number)
		for _, entry := range entries {
			p.Lines = append(p.Lines, lineOf(entry, account, p.Words, showsNotes))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if p.Due > 0 && p.Shop.UPIID != "" {
		p.addPaymentLink()
	}
	return render("statement", p)
}

func (p *page) addPaymentLink() {
	link := p.Shop.UPILink(p.Due)
	p.UPILink, p.OverGalleryCap = template.URL(link), p.Due > galleryCap
	// A PNG, since the reader holds the phone that would scan it, and may need to save it. A name too long for a
	// code leaves the UPI ID in text.
	if code, err := qr.Encode(link, qr.M); err == nil {
		p.QR = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(code.PNG()))
	}
}

// ErrorPage is the page for an invalid link, or for a temporary failure. The reader is unknown, so it is in every
// language.
func ErrorPage(gone bool) ([]byte, error) {
	var sentences [][2]string
	for _, language := range contract.Languages {
		sentence := words.In(language).Say("statement.tryLater")
		if gone {
			sentence = words.In(language).Say("statement.gone")
		}
		sentences = append(sentences, [2]string{language, sentence})
	}
	return render("error", sentences)
}

func render(name string, data any) ([]byte, error) {
	var html bytes.Buffer
	err := pages.ExecuteTemplate(&html, name, data)
	return html.Bytes(), err
}

// maxEarlier bounds what one entry with a long history adds to a page.
const maxEarlier = 4

// line is an entry as its customer reads it.
type line struct {
	Name, Date, Note string
	Amount, DueAfter money.Paise
	IncreasesDue     bool
	// EditedOn is the date of the last change that the customer could notice, or "".
	EditedOn string
	// Earlier has what the entry said before, oldest first.
	Earlier []string
}

func lineOf(entry book.StatementLine, account ledger.Account, w words.Words, showsNotes bool) line {
	nameOf := func(e ledger.Entry) string { return w.Say("meanings." + string(e.Meaning(account.Kind))) }
	// The owner agreed to show this customer's notes, not those of a customer who was merged into them.
	showsNotes = showsNotes && entry.CustomerID == account.ID
	l := line{
		Name: nameOf(entry.Entry), Date: entry.Date, Note: entry.Note,
		Amount: entry.AmountPaise, DueAfter: entry.DueAfter, IncreasesDue: entry.Type == ledger.Given,
	}
	// The note of an invoice's own entry is only its number.
	if !showsNotes && entry.InvoiceID == "" || strings.EqualFold(l.Note, l.Name) {
		l.Note = ""
	}
	for change, was := range ledger.Earlier(entry.Entry) {
		// What an entry said while it was someone else's is none of this customer's business.
		moved := !account.Holds(was.CustomerID)
		differs := nameOf(was) != l.Name || was.AmountPaise != l.Amount || was.Date != l.Date
		if at, ok := ledger.ParseInstant(change.At); ok && l.EditedOn == "" && (moved || differs || showsNotes && was.Note != entry.Note) {
			l.EditedOn = ledger.DateInIndia(at)
		}
		if moved {
			break
		}
		description := was.AmountPaise.Rupees()
		if nameOf(was) != l.Name {
			description = nameOf(was) + " " + description
		}
		if was.Date != l.Date {
			description += " (" + w.Date(was.Date) + ")"
		}
		if differs && !slices.Contains(l.Earlier, description) {
			// The oldest takes the last place, since it is the one that the customer was first told.
			l.Earlier = append(l.Earlier[:min(len(l.Earlier), maxEarlier-1)], description)
		}
	}
	slices.Reverse(l.Earlier)
	return l
}
