package ledger

import (
	"regexp"
	"strings"

	"github.com/google/uuid"

	"bahi/backend/internal/ledger/gst"
	"bahi/sync/contract"
)

var (
	emailLayout = regexp.MustCompile(`^[^@\s\pZ]+@[^@.\s\pZ]+(\.[^@.\s\pZ]+)+$`)
	upiLayout   = regexp.MustCompile(`^[A-Za-z0-9._-]+@[A-Za-z][A-Za-z0-9.]*$`)
	// Informal units have other layouts after the prefix, so the app warns about those and the book takes them.
	udyamLayout = regexp.MustCompile(`^UDYAM-[A-Z0-9][A-Z0-9-]{0,29}$`)
)

// NewID makes the id of a row or a change. Version 7 ids rise with time, which keeps inserts at the end of an index.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// ParseID gives a UUID as rows hold it, in lower case.
func ParseID(field, text string) (string, error) { return textRule(cleanID).check(field, text) }

func cleanID(text string) (string, Code) {
	// The nil UUID is kept for the totals of entries with no customer.
	id, err := uuid.Parse(text)
	if err != nil || len(text) != 36 || id == uuid.Nil {
		return "", BadID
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
	return shaped(MaxEmail, emailLayout, BadEmail).check("email", text)
}

func shaped(maxCodePoints int, layout *regexp.Regexp, otherwise Code) textRule {
	return func(text string) (string, Code) {
		text, code := upTo(maxCodePoints)(text)
		if code == "" && !layout.MatchString(text) {
			return "", otherwise
		}
		return text, code
	}
}

func cleanUdyam(text string) (string, Code) {
	return shaped(MaxName, udyamLayout, BadUdyam)(strings.ToUpper(text))
}

// cleanedBy makes a rule of a function that gives "" for bad text.
func cleanedBy(clean func(string) string, otherwise Code) textRule {
	return func(text string) (string, Code) {
		if text = clean(Trim(text)); text == "" {
			return "", otherwise
		}
		return text, ""
	}
}

var (
	cleanGSTIN      = cleanedBy(gst.CleanGSTIN, BadGSTIN)
	cleanBuyerGSTIN = cleanedBy(gst.CleanBuyerGSTIN, BadGSTIN)
	cleanState      = shaped(MaxName, regexp.MustCompile("^("+strings.Join(contract.States, "|")+")$"), BadState)
)
