package api

import (
	"cmp"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// A document is the body of an invoice or a credit note, or one of its lines. It keeps the first fault in any of them.
type document struct {
	form
	// line is counted from 0, and is -1 for the body itself.
	line  int
	fault *error
}

func (r *request) newDocument() (document, string, error) {
	body, err := r.form()
	if err != nil {
		return document{}, "", err
	}
	id, err := body.newRowID()
	return document{body, -1, new(error)}, id, err
}

func (d document) refuse(name string, code ledger.Code) {
	if d.line >= 0 {
		name = ledger.LineField(d.line, name)
	}
	*d.fault = cmp.Or(*d.fault, ledger.RefuseField(code, name))
}

func (d document) has(name string) bool { return d.value(name) != "" }

func (d document) need(name string, otherwise ledger.Code) {
	if !d.has(name) {
		d.refuse(name, otherwise)
	}
}

func (d document) text(name string) string {
	text, isText := d.value(name).(string)
	if !isText {
		d.refuse(name, ledger.BadValue)
	}
	return text
}

func (d document) flag(name string) bool {
	flag, isFlag := d.value(name).(bool)
	if !isFlag && d.has(name) {
		d.refuse(name, ledger.BadValue)
	}
	return flag
}

// state takes 3 for 03, since a state code is easily sent as a number.
func (d document) state(name string) string {
	if code := d.digits(name); len(code) != 1 {
		return code
	}
	return "0" + d.digits(name)
}

func (d document) scaled(name string, decimals int, otherwise ledger.Code) int64 {
	parts, ok := money.ParseDecimal(ledger.Trim(cmp.Or(d.digits(name), "0")), decimals)
	if !ok {
		d.refuse(name, otherwise)
	}
	return parts
}

func (d document) paise(name string, otherwise ledger.Code) money.Paise {
	return money.Paise(d.scaled(name, 2, otherwise))
}

// hasTooManyLines costs little memory for any list, since it keeps no line.
func hasTooManyLines(list json.RawMessage) bool {
	var lines []skipped
	return json.Unmarshal(list, &lines) == nil && len(lines) > ledger.MaxInvoiceLines
}

// skipped reads any JSON value, and has no size.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func (d document) lines() (lines []document) {
	var forms []form
	if d.has("lines") && (hasTooManyLines(d.form["lines"]) || json.Unmarshal(d.form["lines"], &forms) != nil) {
		d.refuse("lines", ledger.BadLines)
		return nil
	}
	for i, line := range forms {
		lines = append(lines, document{line, i, d.fault})
	}
	return lines
}
