package api

import (
	"cmp"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

// A document is the body of a bill, a credit note or a return, or one of its lines. It keeps the first fault in any of them.
type document struct {
	web.Form
	// line is counted from 0, and is -1 for the body itself.
	line  int
	fault *error
}

func newDocument(r *web.Request) (document, string, error) {
	body, id, err := r.NewRowForm()
	return document{body, -1, new(error)}, id, err
}

func (d document) refuse(name string, code refusal.Code) {
	if d.line >= 0 {
		name = ledger.LineField(d.line, name)
	}
	*d.fault = cmp.Or(*d.fault, refusal.OfField(code, name))
}

func (d document) has(name string) bool { return d.Value(name) != "" }

func (d document) need(name string, otherwise refusal.Code) {
	if !d.has(name) {
		d.refuse(name, otherwise)
	}
}

func (d document) text(name string) string {
	text, isText := d.Value(name).(string)
	if !isText {
		d.refuse(name, refusal.BadValue)
	}
	return text
}

func (d document) flag(name string) bool {
	flag, isFlag := d.Value(name).(bool)
	if !isFlag && d.has(name) {
		d.refuse(name, refusal.BadValue)
	}
	return flag
}

// state takes 3 for 03, since a state code is easily sent as a number.
func (d document) state(name string) string {
	if code := d.Digits(name); len(code) != 1 {
		return code
	}
	return "0" + d.Digits(name)
}

func (d document) scaled(name string, decimals int, otherwise refusal.Code) int64 {
	parts, ok := money.ParseDecimal(rules.Trim(cmp.Or(d.Digits(name), "0")), decimals)
	if !ok {
		d.refuse(name, otherwise)
	}
	return parts
}

func (d document) paise(name string, otherwise refusal.Code) money.Paise {
	return money.Paise(d.scaled(name, 2, otherwise))
}

func (d document) within(name string, decimals int, least, most int64, otherwise refusal.Code) int64 {
	parts := d.scaled(name, decimals, otherwise)
	if parts < least || parts > most {
		d.refuse(name, otherwise)
	}
	return parts
}

// hasTooManyLines costs little memory for any list, since it keeps no line.
func hasTooManyLines(list json.RawMessage) bool {
	var lines []skipped
	return json.Unmarshal(list, &lines) == nil && len(lines) > bounds.MaxInvoiceLines
}

// skipped reads any JSON value, and has no size.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func (d document) lines() (lines []document) {
	var forms []web.Form
	if d.has("lines") && (hasTooManyLines(d.Form["lines"]) || json.Unmarshal(d.Form["lines"], &forms) != nil) {
		d.refuse("lines", refusal.BadLines)
		return nil
	}
	for i, line := range forms {
		lines = append(lines, document{line, i, d.fault})
	}
	return lines
}
