package backup

import (
	"fmt"

	"bahi/backend/internal/ledger"
)

// Fault is the reason why a file cannot be restored, and where.
type Fault struct {
	Code ledger.Code `json:"-"`
	// Row counts as a spreadsheet does, the header included. It is 0 when no single row is to blame.
	Row int `json:"row,omitempty"`
	// Name is what that row has under Name, to find it by.
	Name   string `json:"name,omitempty"`
	Column string `json:"column,omitempty"`
	// Cause is the book's own refusal of the row.
	Cause ledger.Code `json:"cause,omitempty"`
}

func (f *Fault) Error() string {
	text := f.Unwrap().Error()
	if f.Cause != "" {
		text += " " + ledger.Refuse(f.Cause).Error()
	}
	switch {
	case f.Column != "":
		return fmt.Sprintf("Column %q: %s", f.Column, text)
	case f.Name != "":
		return fmt.Sprintf("Row %d (%s): %s", f.Row, f.Name, text)
	case f.Row != 0:
		return fmt.Sprintf("Row %d: %s", f.Row, text)
	}
	return text
}

func (f *Fault) Unwrap() error { return ledger.Refuse(f.Code) }

// Details lets the app say the same in the user's language.
func (f *Fault) Details() any { return *f }

func faultAt(code ledger.Code, row int, name string) *Fault {
	name, _ = ledger.CleanText("name", name, ledger.MaxName) // a damaged one is left out
	return &Fault{Code: code, Row: row, Name: name}
}
