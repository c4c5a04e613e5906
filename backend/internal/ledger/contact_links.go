package ledger

import (
	"cmp"
	"crypto/rand"
	"net/url"
	"strings"
	"unicode"

	"bahi/backend/internal/ledger/money"
)

// ShopName is what customers know the shop as.
func (p Profile) ShopName() string { return OneLine(cmp.Or(p.BusinessName, p.Name)) }

// LanguageFor gives the language in which the shop speaks to a customer.
func (p Profile) LanguageFor(c Customer) string { return cmp.Or(c.Language, p.Language) }

// UPILink asks for an amount to be paid to the shop. Some apps misread an escaped @, or a + for a space.
// NPCI's linking specification asks for a reference in a link that is made for one payment.
func (p Profile) UPILink(amount money.Paise) string {
	name := strings.ReplaceAll(url.QueryEscape(p.ShopName()), "+", "%20")
	return "upi://pay?pa=" + p.UPIID + "&pn=" + name + "&am=" + amount.Decimal() + "&cu=INR&tr=" + rand.Text()[:16]
}

// OneLine makes a name safe to stand in a sentence or a header: it can start no line, and turn no text around.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
