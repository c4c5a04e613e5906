package backup

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
)

// A layout lists a kind's fields by their names in JSON. It is read from the row's type, so that a new field is in
// every backup from the day that it is added.
type layout []field

type field struct {
	name  string
	index []int
	// cell is the field's own column, or moreCell.
	cell int
}

func layoutOf(kind string) (fields layout) {
	for _, f := range reflect.VisibleFields(reflect.TypeOf(book.BlankRow(kind)).Elem()) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		cell := slices.Index(fieldIn[:], name)
		if cell < 0 || f.Type.Kind() != reflect.String {
			cell = moreCell
		}
		fields = append(fields, field{name, f.Index, cell})
	}
	return fields
}

// record spreads a row over the columns. What is empty, zero or false is left out.
func (l layout) record(kind string, row any) (r record, err error) {
	r[kindCell] = kind
	more, fields := map[string]any{}, reflect.ValueOf(row).Elem()
	for _, f := range l {
		switch value := fields.FieldByIndex(f.index); {
		case value.IsZero():
		case f.cell != moreCell:
			r[f.cell] = value.String()
		case slices.Contains(statuses, f.name):
			r[statusCell] = f.name
		default:
			more[f.name] = value.Interface()
		}
	}
	if profile, isProfile := row.(*ledger.Profile); isProfile {
		for name, text := range profile.Templates {
			if text != "" {
				more[name] = text
			}
		}
	}
	// With a customer, Name shows theirs.
	if r[customerIDCell] != "" && r[nameCell] != "" {
		more["name"], r[nameCell] = r[nameCell], ""
	}
	// A deleted entry's amount stays in More, so that a column's sum is the book's.
	if entry, isEntry := row.(*ledger.Entry); isEntry && !entry.Deleted {
		r[amountCellOf(entry.Type)] = rupeesOf(entry.AmountPaise)
		delete(more, "type")
		delete(more, "amountPaise")
	}
	history, _ := more["history"].(ledger.History)
	delete(more, "history")
	if len(history) > 0 {
		r[reasonCell] = lastReason(r[statusCell], history)
		r[historyCell], err = jsonOf(history)
	}
	if len(more) > 0 && err == nil {
		r[moreCell], err = jsonOf(more)
	}
	return r, err
}

func amountCellOf(entryType string) int {
	if entryType == ledger.Given {
		return givenCell
	}
	return receivedCell
}

func lastReason(status string, history ledger.History) string {
	for _, change := range slices.Backward(history) {
		if status != "" && change.Lost == nil {
			return change.Why
		}
	}
	return ""
}

func jsonOf(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}

// row gathers the columns into the JSON that a device would offer to the merge.
func (r *record) row() []byte {
	row := append(make([]byte, 0, 400), '{')
	add := func(name, value string) {
		row = append(append(append(append(row, '"'), name...), `":`...), value+","...)
	}
	for cell, name := range fieldIn {
		if name != "" && r[cell] != "" && (cell != nameCell || r[customerIDCell] == "") {
			text, _ := json.Marshal(r[cell]) // a string cannot fail
			add(name, string(text))
		}
	}
	for _, entryType := range []string{ledger.Given, ledger.Received} {
		if amount := r[amountCellOf(entryType)]; amount != "" {
			add("type", strconv.Quote(entryType))
			add("amountPaise", strconv.FormatInt(int64(paiseOf(amount)), 10))
		}
	}
	if r[statusCell] != "" {
		add(r[statusCell], "true")
	}
	if r[historyCell] != "" {
		add("history", r[historyCell])
	}
	if len(r[moreCell]) > len("{}") {
		return append(row, r[moreCell][1:]...)
	}
	return append(row[:max(1, len(row)-1)], '}')
}

// understood refuses a row with anything that the merge would pass over.
func (l layout) understood(r *record) ledger.Code {
	for cell, name := range fieldIn {
		has := func(f field) bool { return f.cell == cell }
		if name != "" && r[cell] != "" && (cell != nameCell || r[customerIDCell] == "") && !slices.ContainsFunc(l, has) {
			return ledger.BackupNewer
		}
	}
	if r[moreCell]+r[historyCell]+r[statusCell] == "" {
		return ""
	}
	decoder := json.NewDecoder(strings.NewReader(string(r.row())))
	decoder.DisallowUnknownFields()
	row := book.BlankRow(r[kindCell])
	err := decoder.Decode(row)
	if profile, isProfile := row.(*ledger.Profile); isProfile && err == nil && profile.CheckDecoded() != nil {
		return ledger.BackupNewer
	}
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case err == nil, ledger.CodeOf(err) != "": // the merge refuses a bad history or too many lines, with the reason
		return ""
	case malformed:
		return ledger.BackupChanged
	}
	return ledger.BackupNewer
}
