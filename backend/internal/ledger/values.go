package ledger

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bahi/backend/internal/ledger/money"
)

// Values holds some of a row's fields by name. Each is a string, a bool or Paise.
type Values map[string]any

// Text that is not Unicode becomes U+FFFD, and of two equal names the later stands.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

func readJSON(text []byte, into any) error { return json.Unmarshal(text, into, lenient) }

// UnmarshalJSONFrom reads whole numbers as Paise, so that no amount passes through a float.
// A value of any other type is kept as nil, which every field refuses.
func (v *Values) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	opening, err := from.ReadToken()
	if err != nil || opening.Kind() == 'n' {
		return err
	}
	if opening.Kind() != '{' {
		return errors.New("the fields are not an object")
	}
	*v = Values{}
	for {
		token, err := from.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		name := token.String()
		if (*v)[name], err = readValue(from); err != nil {
			return err
		}
	}
}

func readValue(from *jsontext.Decoder) (any, error) {
	if from.PeekKind() == '"' {
		token, err := from.ReadToken()
		return token.String(), err
	}
	text, err := from.ReadValue()
	if kind := text.Kind(); kind == 't' || kind == 'f' {
		return kind == 't', err
	}
	if paise, notWhole := strconv.ParseInt(string(text), 10, 64); notWhole == nil {
		return money.Paise(paise), err
	}
	return nil, err
}

// JSON gives an object with its names in order, or nil for nil. The journal needs one for every change, and
// reflection would take as long as the change itself.
func (v Values) JSON() []byte {
	if v == nil {
		return nil
	}
	names := make([]string, 0, 16)
	for name := range v {
		names = append(names, name)
	}
	slices.Sort(names)
	text := append(make([]byte, 0, 256), '{')
	for i, name := range names {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendValue(append(appendText(text, name), ':'), v[name])
	}
	return append(text, '}')
}

func appendValue(text []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return appendText(text, value)
	case money.Paise:
		return strconv.AppendInt(text, int64(value), 10)
	}
	return append(text, toJSON(value)...)
}

func appendText(text []byte, words string) []byte {
	text, _ = jsontext.AppendQuote(text, words) // bad bytes become U+FFFD
	return text
}
