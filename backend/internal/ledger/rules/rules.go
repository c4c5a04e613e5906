// Package rules says what typed text may be, and how it is stored.
package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/contract"
)

// Trim removes spaces from both ends, and the invisible marks that pasted text brings.
// Joiners stay: they shape Devanagari and Gurmukhi letters.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\u200e' || r == '\u200f'
	})
}

// A Rule gives text as it is stored, or the reason why it cannot be.
type Rule func(string) (string, refusal.Code)

// Check gives the text as it is stored, or a refusal that blames a field.
func (rule Rule) Check(field, text string) (string, error) {
	clean, code := rule(text)
	if code != "" {
		return "", refusal.OfField(code, field)
	}
	return clean, nil
}

// CleanText trims free text, and refuses what is too long or cannot be stored.
func CleanText(field, text string, maxCodePoints int) (string, error) {
	return UpTo(maxCodePoints).Check(field, text)
}

// UpTo takes free text of a length, and trims it.
func UpTo(maxCodePoints int) Rule {
	return func(text string) (string, refusal.Code) {
		text = Trim(text)
		switch {
		case strings.ContainsRune(text, 0) || !utf8.ValidString(text):
			return "", refusal.BadText
		case utf8.RuneCountInString(text) > maxCodePoints:
			return "", refusal.TooLong
		}
		return text, ""
	}
}

// Required refuses a blank, and leaves the rest to a rule.
func Required(whenBlank refusal.Code, rule Rule) Rule {
	return func(text string) (string, refusal.Code) {
		if Trim(text) == "" {
			return "", whenBlank
		}
		return rule(text)
	}
}

// Optional takes a blank, and leaves the rest to a rule.
func Optional(rule Rule) Rule {
	return func(text string) (string, refusal.Code) {
		if Trim(text) == "" {
			return "", ""
		}
		return rule(text)
	}
}

// OneOf takes only the choices, exactly as they are written.
func OneOf(choices ...string) Rule {
	return func(text string) (string, refusal.Code) {
		if !slices.Contains(choices, text) {
			return "", refusal.BadValue
		}
		return text, ""
	}
}

// ParseRupees reads an entry's amount from its decimal text, never through a float.
func ParseRupees(text string) (money.Paise, error) {
	if paise, ok := money.ParseDecimal(Trim(text), 2); ok && money.Paise(paise).FitsAnEntry() {
		return money.Paise(paise), nil
	}
	return 0, refusal.OfField(refusal.BadAmount, "amount")
}

var placeholders = regexp.MustCompile(`\{(name|shop|amount|date|upi)\}`)

// Template takes a reminder's wording. A stray brace is nearly always a mistyped placeholder, which the customer would
// otherwise get to read.
func Template(text string) (string, refusal.Code) {
	text, code := UpTo(bounds.MaxTemplate)(text)
	if code != "" {
		return "", code
	}
	if !strings.Contains(text, "{amount}") || strings.ContainsAny(placeholders.ReplaceAllString(text, ""), "{}") {
		return "", refusal.BadTemplate
	}
	return text, ""
}

// OneLine makes a name safe to stand in a sentence or a header: it can start no line, and turn no text around.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

var chillus = strings.NewReplacer("ൻ്", "ന്", "ൺ", "ണ്", "ൻ", "ന്", "ർ", "ര്", "ൽ", "ല്", "ൾ", "ള്", "ൿ", "ക്", "ৎ", "ত্")

// SpellOutChillus writes Malayalam's chillus and Bengali's ৎ as a consonant and a virama. Some keyboards type them so,
// with a joiner after, and others as one character.
func SpellOutChillus(text string) string { return chillus.Replace(text) }

// The layouts of contact details.
var (
	EmailLayout = regexp.MustCompile(`^[^@\s\pZ]+@[^@.\s\pZ]+(\.[^@.\s\pZ]+)+$`)
	UPILayout   = regexp.MustCompile(`^[A-Za-z0-9._-]+@[A-Za-z][A-Za-z0-9.]*$`)
	// Informal units have other layouts after the prefix, so the app warns about those and the book takes them.
	udyamLayout = regexp.MustCompile(`^UDYAM-[A-Z0-9][A-Z0-9-]{0,29}$`)
)

// The layouts of bank details.
var (
	IFSCLayout = regexp.MustCompile(`^[A-Za-z]{4}0[A-Za-z0-9]{6}$`)
	// BankAccountLayout is loose: most are 9 to 18 digits, but some older and virtual accounts have letters.
	BankAccountLayout = regexp.MustCompile(`^[A-Za-z0-9]{6,22}$`)
)

// BankCode takes a code as a passbook may print it, in groups, and gives it in capitals.
func BankCode(layout *regexp.Regexp, otherwise refusal.Code) Rule {
	return func(text string) (string, refusal.Code) {
		text, code := Code(layout, otherwise)(strings.NewReplacer(" ", "", "-", "").Replace(Trim(text)))
		return strings.ToUpper(text), code
	}
}

// ID takes a UUID, and gives it in lower case.
func ID(text string) (string, refusal.Code) {
	// The nil UUID is kept for the totals of entries with no customer.
	id, err := uuid.Parse(text)
	if err != nil || len(text) != 36 || id == uuid.Nil {
		return "", refusal.BadID
	}
	// Of an id's characters only capitals lack this bit. ToLower would guess wrong at every other branch.
	lower := byte(0x20)
	for i := range len(text) {
		lower &= text[i]
	}
	if lower == 0 {
		return id.String(), ""
	}
	return text, ""
}

// CleanEmail checks an address and gives it trimmed, in its own case.
func CleanEmail(text string) (string, error) {
	return Shaped(bounds.MaxEmail, EmailLayout, refusal.BadEmail).Check("email", text)
}

// Shaped is UpTo for text that has a layout.
func Shaped(maxCodePoints int, layout *regexp.Regexp, otherwise refusal.Code) Rule {
	return func(text string) (string, refusal.Code) {
		text, code := UpTo(maxCodePoints)(text)
		if code == "" && !layout.MatchString(text) {
			return "", otherwise
		}
		return text, code
	}
}

// Code is Shaped for a code, whose digits may be typed in any script and are stored as 0 to 9.
func Code(layout *regexp.Regexp, otherwise refusal.Code) Rule {
	return func(text string) (string, refusal.Code) {
		return Shaped(bounds.MaxName, layout, otherwise)(money.LatinDigits(text))
	}
}

// Udyam takes a small business's registration number, and gives it in capitals.
func Udyam(text string) (string, refusal.Code) {
	return Code(udyamLayout, refusal.BadUdyam)(strings.ToUpper(text))
}

// cleanedBy makes a rule of a function that gives "" for bad text.
func cleanedBy(clean func(string) string, otherwise refusal.Code) Rule {
	return func(text string) (string, refusal.Code) {
		if text = clean(Trim(text)); text == "" {
			return "", otherwise
		}
		return text, ""
	}
}

// The rules for what GST asks of a party.
var (
	GSTIN      = cleanedBy(gst.CleanGSTIN, refusal.BadGSTIN)
	BuyerGSTIN = cleanedBy(gst.CleanBuyerGSTIN, refusal.BadGSTIN)
	State      = Shaped(bounds.MaxName, regexp.MustCompile("^("+strings.Join(contract.States, "|")+")$"), refusal.BadState)
)

// Date takes a date of the book.
func Date(text string) (string, refusal.Code) {
	if !calendar.IsDate(text) {
		return "", refusal.BadDate
	}
	return text, ""
}

// Instant takes a time only as rows hold it.
func Instant(text string) (string, refusal.Code) {
	if !calendar.IsInstant(text) {
		return "", refusal.BadDate
	}
	return text, ""
}
