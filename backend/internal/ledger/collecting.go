package ledger

import (
	"regexp"
	"strings"

	"bahi/backend/internal/ledger/money"
)

func cleanCreditLimit(limit money.Paise) (money.Paise, Code) {
	if limit != 0 && !limit.FitsAnEntry() {
		return 0, BadAmount
	}
	return limit, ""
}

var placeholders = regexp.MustCompile(`\{(name|shop|amount|date|upi)\}`)

// A stray brace is nearly always a mistyped placeholder, which the customer would otherwise get to read.
func cleanTemplate(text string) (string, Code) {
	text, code := upTo(MaxTemplate)(text)
	if code != "" {
		return "", code
	}
	if !strings.Contains(text, "{amount}") || strings.ContainsAny(placeholders.ReplaceAllString(text, ""), "{}") {
		return "", BadTemplate
	}
	return text, ""
}

// What the log says of each way to reach a customer. Bahi cannot know whether anything was sent.
var contactWays = map[string]string{"whatsapp": "WhatsApp draft opened", "sms": "SMS draft opened", "call": "Dialler opened"}

func cleanContact(text string) (string, Code) {
	way, at, _ := strings.Cut(text, " ")
	if when, ok := ParseInstant(at); !ok || Instant(when) != at || contactWays[way] == "" {
		return "", BadValue
	}
	return text, ""
}
