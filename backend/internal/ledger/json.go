package ledger

import (
	"errors"
	"maps"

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

func toJSON(value any) []byte {
	text, _ := json.Marshal(value, lenient) // plain data, which cannot fail
	return text
}

// readWhole refuses a row that has a value in a field which this server does not know. The device keeps such a row for
// a newer server, whereas a row taken in part would come back to it without the rest.
func readWhole[R any](text []byte, row *R) error {
	strict := json.JoinOptions(lenient, json.RejectUnknownMembers(true))
	if err := json.Unmarshal(text, row, strict); !errors.Is(err, json.ErrUnknownName) {
		return err
	}
	*row = *new(R)
	if err := readJSON(text, row); err != nil {
		return err
	}
	var fields any
	if err := readJSON(text, &fields); err != nil {
		return err
	}
	dropEmpty(fields)
	if filled, err := json.Marshal(fields, lenient); err != nil || json.Unmarshal(filled, new(R), strict) != nil {
		return Refuse(UnknownMutation)
	}
	return nil
}

// dropEmpty takes out every field that says nothing, at any depth, and tells whether that leaves the value empty.
func dropEmpty(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, field any) bool { return dropEmpty(field) })
		return len(value) == 0
	case []any:
		for _, item := range value {
			dropEmpty(item)
		}
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == 0.0
}
