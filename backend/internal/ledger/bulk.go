package ledger

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bahi/backend/internal/ledger/gst"
)

// Lines and histories are the parts of a row that can be large. An empty one is 2 bytes of JSON and over 100 of
// memory, so each list is checked while it is decoded.

// InvoiceLines are an invoice's lines, in order.
type InvoiceLines []gst.Line

// UnmarshalJSONFrom stops at the first line too many.
func (l *InvoiceLines) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	return readList(from, (*[]gst.Line)(l), func(gst.Line) error {
		if len(*l) > MaxInvoiceLines {
			return RefuseField(BadLines, "lines")
		}
		return nil
	})
}

// UnmarshalJSONFrom stops at the first change that has no id.
func (h *History) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	return readList(from, (*[]Change)(h), func(change Change) error {
		if rowID(change.ID) == "" {
			return Refuse(BadHistory)
		}
		return nil
	})
}

func readList[T any](from *jsontext.Decoder, list *[]T, check func(T) error) error {
	if from.PeekKind() != '[' {
		return json.UnmarshalDecode(from, list)
	}
	*list = []T{}
	_, err := from.ReadToken()
	for err == nil && from.PeekKind() != ']' {
		var item T
		if err = json.UnmarshalDecode(from, &item); err == nil {
			*list = append(*list, item)
			err = check(item)
		}
	}
	if err == nil {
		_, err = from.ReadToken()
	}
	return err
}

// ExtraBytes is about how many bytes a command stores beyond the values in its Effect.
func ExtraBytes(command Command) int {
	switch c := command.(type) {
	case AddInvoice:
		return jsonBytes(c.Fields)
	case MergeInvoice:
		return jsonBytes(c.Invoice)
	case MergeEntry:
		return c.Entry.History.bytes()
	case MergeCustomer:
		return c.Customer.History.bytes()
	case MergeReport:
		return c.Report.History.bytes()
	case MergeProfile:
		return c.Profile.History.bytes()
	case RestoreProfile:
		return c.Profile.History.bytes()
	}
	return 0
}

func (h History) bytes() int {
	if len(h) == 0 {
		return 0
	}
	return jsonBytes(h)
}

func jsonBytes(value any) int {
	text, _ := json.Marshal(value, lenient) // plain data, which cannot fail
	return len(text)
}

// UndoesImport tells whether a command undoes an import, which even a full book may do.
func UndoesImport(command Command) bool {
	switch command.(type) {
	case UnimportEntry, UnimportCustomer:
		return true
	}
	return false
}
