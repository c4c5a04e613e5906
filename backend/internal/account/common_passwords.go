package account

import (
	"context"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ccojocar/zxcvbn-go"

	"bahi/backend/internal/ledger"
)

// hashChosen hashes a password that an owner chose, unless it is a common one.
func (a *Accounts) hashChosen(ctx context.Context, password, email, field string) (string, error) {
	// The estimate can cost as much as a hash.
	done, err := a.acquireHashSlot(ctx)
	if err != nil {
		return "", err
	}
	common := isCommon(password, email)
	if done(); common {
		return "", ledger.RefuseField(ledger.CommonPassword, field)
	}
	return a.hash(ctx, password)
}

// likelyHere are words that zxcvbn's lists, which are American, do not rank as a guesser in India would.
var likelyHere = []string{"bahi", "khata", "india", "bharat", "waheguru", "jaimatadi", "jaishreeram", "jaishriram", "omsairam", "bismillah"}

// wordAnd123 is any one name or word with the usual ending, as in Simran@123. No list has every name.
var wordAnd123 = regexp.MustCompile(`^[\pL\pM]{1,10}[^\pL\pN]?123(45?)?$`)

// inLatinDigits is for zxcvbn, which knows no others. In Unicode each script's digits are a run that starts at 0.
func inLatinDigits(r rune) rune {
	for _, digits := range unicode.Nd.R16 {
		if rune(digits.Lo) <= r && r <= rune(digits.Hi) {
			return '0' + (r-rune(digits.Lo))%10
		}
	}
	return r
}

// isCommon reports whether a password is among the first that a guesser tries: a listed one, a run of keys or the
// account's own email, as it is or thinly disguised.
func isCommon(password, email string) bool {
	length := utf8.RuneCountInString(password)
	if length > 40 { // the estimate takes cubic time, and no list has one so long
		return false
	}
	password = strings.Map(inLatinDigits, password)
	if mailbox, _, _ := strings.Cut(email, "@"); strings.EqualFold(password, mailbox) || wordAnd123.MatchString(password) {
		return true
	}
	bits := zxcvbn.PasswordStrength(password, append([]string{email}, likelyHere...)).Entropy
	// It rates a phrase of everyday words low, so a long one is refused only when it is next to nothing.
	return bits < 10 || bits < 16 && length <= 12
}
