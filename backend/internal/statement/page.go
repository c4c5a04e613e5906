package statement

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed" // for the page and its style
	"encoding/base64"
	"html/template"
	"strconv"
	"strings"

	"rsc.io/qr"

	"bahi/backend/internal/asking"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/monthly"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/words"
)

const (
	pageSize      = 50
	messagesShown = 20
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
		"maxMessage": func() int { return bounds.MaxMessage },
		"runs":       runsOf,
		"style":      func() template.CSS { return template.CSS(style) },
	}).Parse(pageHTML))
)

// Policy is the page's Content-Security-Policy: its own style, pictures and forms, and nothing else.
var Policy = "default-src 'none'; img-src 'self' data:; style-src 'sha256-" + base64.StdEncoding.EncodeToString(styleHash[:]) +
	"'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// A Visit is what a reader asks of a link.
type Visit struct {
	// Page counts from 1, newest first.
	Page int
	// Questioning is the entry whose form is wanted.
	Questioning string
	// Sent follows a message that was taken.
	Sent bool
	// Refusal is why Say refused a form, whose Message is then shown again.
	Refusal refusal.Code
	Message string
}

type page struct {
	words.Words
	Language, Today string
	Shop            ledger.Profile
	Customer        ledger.Customer
	Due             money.Paise
	Lines           []line
	// Newer and Older are page numbers, or 0.
	Newer, Older int
	// Asked is what a reminder would ask for, and NotDue is the rest of the balance.
	Asked, NotDue money.Paise
	// Pay is for what is asked. PayAll is for the whole balance, if that is more.
	Pay, PayAll *payment

	Sent           bool
	Problem, Draft string
	// Seen goes back with the page's form. It is "" if there is nothing to agree to.
	Seen      string
	Agreement *ledger.Remark
	// Changed marks the Agreement.
	Changed  bool
	Messages []ledger.Remark
	// Questioned is set on the page that has one entry and its form.
	Questioned *line
}

// Page writes what a token leads to.
func (l *Links) Page(ctx context.Context, token string, visit Visit) ([]byte, error) {
	link, err := l.resolve(ctx, token)
	if err != nil {
		return nil, err
	}
	p := page{Today: l.books.Today(), Sent: visit.Sent}
	err = l.books.Read(ctx, link.shopID, func(r *book.Reader) error {
		account, err := link.account(ctx, r)
		if err != nil {
			return err
		}
		if p.Shop, err = r.Profile(ctx); err != nil {
			return err
		}
		// The customer may not read the digits of the owner's script.
		p.Shop.Phone = money.LatinDigits(p.Shop.Phone)
		p.Customer, p.Due, p.Language = account.Customer, account.Balance.Due(), p.Shop.LanguageFor(account.Customer)
		p.Words = words.In(p.Language)
		p.Problem, p.Draft = problemOf(visit.Refusal, p.Words), strings.ToValidUTF8(visit.Message, "")
		if visit.Questioning != "" {
			entry, err := entryIn(ctx, r, account, visit.Questioning)
			if entry != nil {
				p.Questioned, p.Seen = new(lineOf(book.StatementLine{Entry: *entry}, account, p.Words, link.showsNotes)), seenEntry(*entry)
			}
			if entry != nil || err != nil {
				return err
			}
			// A question must not become the message of an agreement.
			p.Problem, p.Draft = p.Say("statement.entryGone"), ""
		}
		version, err := r.StatementVersion(ctx, account)
		if err != nil {
			return err
		}
		if err := l.addRemarks(ctx, r, account, version, &p); err != nil {
			return err
		}
		orders, err := r.OrdersOf(ctx, account)
		if err != nil {
			return err
		}
		if p.Due > 0 && p.Shop.UPIID != "" {
			key := digest(version, p.Today, account.Kind, account.CreditDays, orders)
			if p.Asked, err = l.asked.of(key, func() (money.Paise, error) { return asking.Amount(ctx, r, account, p.Today) }); err != nil {
				return err
			}
		}
		return l.addLines(ctx, r, link, account, orders, max(visit.Page, 1), &p)
	})
	switch {
	case err != nil:
		return nil, err
	case p.Questioned != nil:
		return render("question", p)
	case p.Asked > 0:
		p.addPayments()
	}
	return render("statement", p)
}

func (l *Links) addLines(ctx context.Context, r *book.Reader, link opened, account balances.Account, orders monthly.Orders, number int, p *page) (err error) {
	var entries []book.StatementLine
	hasOlder := account.Balance.Entries > int64(number)*pageSize
	if len(orders) > 0 {
		entries, hasOlder, err = l.pager.monthLines(ctx, r, account, number)
	} else {
		entries, err = l.pager.lines(ctx, r, account, number)
	}
	if err != nil {
		return err
	}
	if p.Newer = number - 1; hasOlder {
		p.Older = number + 1
	}
	var lines []line
	for _, entry := range entries {
		lines = append(lines, lineOf(entry, account, p.Words, link.showsNotes))
	}
	err = link.addFiles(ctx, r, entries, lines)
	p.Lines = fold(entries, lines, orders, p.Words)
	return err
}

// Explains tells whether a page can say why a form was refused.
func Explains(refused refusal.Code) bool { return problemOf(refused, words.In("en")) != "" }

func problemOf(refused refusal.Code, w words.Words) string {
	switch refused {
	case refusal.EditConflict:
		return w.Say("statement.outOfDate")
	case refusal.TooManyAttempts, refusal.BookFull:
		return w.Say("statement.tooMany")
	case refusal.ReasonRequired, refusal.TooLong, refusal.BadText:
		return w.Say("statement.badMessage", "most", strconv.Itoa(bounds.MaxMessage))
	}
	return ""
}

// addRemarks leaves out those of a customer who was merged into this one, as the notes are.
func (l *Links) addRemarks(ctx context.Context, r *book.Reader, account balances.Account, version string, p *page) (err error) {
	if p.Messages, err = r.Messages(ctx, account.ID, messagesShown); err != nil {
		return err
	}
	if account.Balance.Entries > 0 {
		p.Seen = seenAccount(version, p.Today)
	}
	if p.Agreement, err = r.LastAgreement(ctx, account.ID); p.Agreement == nil {
		return err
	}
	stands, err := l.stands(ctx, r, account, version, *p.Agreement)
	if p.Changed = !stands; stands && p.Agreement.Date == p.Today && p.Agreement.SeenPaise == p.Due {
		p.Seen = ""
	}
	return err
}

// worded is a line with the words that a template needs for it.
type worded struct {
	words.Words
	Line line
}

// With is for the template of what is said under a line.
func (p page) With(l line) worded { return worded{p.Words, l} }

// Agreed words an agreement.
func (p page) Agreed(agreement ledger.Remark) string {
	amount, date := agreement.SeenPaise.Rupees(), p.Date(agreement.Date)
	switch {
	case agreement.SeenPaise > 0:
		return p.Say("statement.agreedDue", "amount", amount, "date", date)
	case agreement.SeenPaise < 0:
		return p.Say("statement.agreedInYourFavour", "amount", amount, "date", date)
	}
	return p.Say("statement.agreedSettled", "date", date)
}

// payment is a way to pay one sum by UPI.
type payment struct {
	words.Words
	UPIID          string
	QR, Link       template.URL
	OverGalleryCap bool
}

// addPayments asks for the same sum as a reminder. The reader may instead have come from a statement, or from a bill
// that was sent before its month was over, and those are for the whole balance.
func (p *page) addPayments() {
	p.Pay = p.paymentOf(p.Asked)
	if p.NotDue = p.Due - p.Asked; p.NotDue > 0 {
		p.PayAll = p.paymentOf(p.Due)
	}
}

func (p *page) paymentOf(amount money.Paise) *payment {
	link := p.Shop.UPILink(amount)
	pay := &payment{Words: p.Words, UPIID: p.Shop.UPIID, Link: template.URL(link), OverGalleryCap: amount > galleryCap}
	// A PNG, since the reader holds the phone that would scan it, and may need to save it. A name too long for a
	// code leaves the UPI ID in text.
	if code, err := qr.Encode(link, qr.M); err == nil {
		pay.QR = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(code.PNG()))
	}
	return pay
}

// ErrorPage is the page for an invalid link, or for a temporary failure. The reader is unknown, so it is in the
// languages that their browser accepts.
func ErrorPage(gone bool, acceptLanguage string) ([]byte, error) {
	var sentences [][2]string
	for _, language := range words.Accepted(acceptLanguage) {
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
