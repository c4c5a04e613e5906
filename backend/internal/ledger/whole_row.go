package ledger

import (
	"errors"
	"maps"

	"github.com/go-json-experiment/json"
)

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
