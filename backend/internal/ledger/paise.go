package ledger

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Paise is an amount of money, a hundred to the rupee.
type Paise int64

// JSON writers may choose an exponent for any number, so it is read too.
var decimalText = regexp.MustCompile(`^(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,4}))?$`)

// ParseRupees reads an entry's amount from its decimal text, never through a float.
func ParseRupees(text string) (Paise, error) {
	refusal := RefuseField(BadAmount, "amount")
	parts := decimalText.FindStringSubmatch(Trim(text))
	if parts == nil {
		return 0, refusal
	}
	exponent, _ := strconv.Atoi(parts[3]) // absent is zero
	digits := strings.TrimLeft(parts[1]+parts[2], "0")
	significant := strings.TrimRight(digits, "0")
	zeros := len(digits) - len(significant) - len(parts[2]) + exponent + 2
	if zeros < 0 {
		return 0, refusal
	}
	paise, err := strconv.ParseInt(significant+strings.Repeat("0", zeros), 10, 64)
	if err != nil || !Paise(paise).fitsAnEntry() {
		return 0, refusal
	}
	return Paise(paise), nil
}

func (p Paise) fitsAnEntry() bool { return p > 0 && p <= MaxAmount }

// Decimal gives plain rupees for programs, such as 1234567.50 or -300.
func (p Paise) Decimal() string {
	if p < 0 {
		return "-" + (-p).Decimal()
	}
	if p%100 == 0 {
		return strconv.FormatInt(int64(p/100), 10)
	}
	return fmt.Sprintf("%d.%02d", int64(p/100), int64(p%100))
}

// Rupees gives the amount for people, in lakhs and crores: ₹12,34,567.50. It has no sign; words carry the direction.
func (p Paise) Rupees() string {
	text := max(p, -p).Decimal()
	whole, _, _ := strings.Cut(text, ".")
	for comma := len(whole) - 3; comma > 0; comma -= 2 {
		text = text[:comma] + "," + text[comma:]
	}
	return "₹" + text
}
