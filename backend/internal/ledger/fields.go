package ledger

import (
	"slices"

	"bahi/backend/internal/ledger/money"
)

// A field is one changeable part of a row R. set checks the value, so nothing unchecked gets into a row.
type field[R any] struct {
	name string
	get  func(*R) any
	same func(a, b *R) bool
	set  func(*R, any) Code
	copy func(to, from *R)
	// silent is set where the owner is never asked to choose between two values.
	silent bool
}

func newField[R any, V comparable](name string, at func(*R) *V, wrongType Code, clean func(V) (V, Code)) field[R] {
	return field[R]{
		name: name,
		get:  func(row *R) any { return *at(row) },
		same: func(a, b *R) bool { return *at(a) == *at(b) },
		copy: func(to, from *R) { *at(to) = *at(from) },
		set: func(row *R, value any) Code {
			typed, ok := value.(V)
			if !ok {
				return wrongType
			}
			typed, code := clean(typed)
			if code == "" {
				*at(row) = typed
			}
			return code
		},
	}
}

func textField[R any](name string, at func(*R) *string, rule textRule) field[R] {
	return newField(name, at, BadValue, rule)
}

func flagField[R any](name string, at func(*R) *bool) field[R] {
	return newField(name, at, BadValue, func(flag bool) (bool, Code) { return flag, "" })
}

func amountField[R any](name string, at func(*R) *money.Paise) field[R] {
	return newField(name, at, BadAmount, func(amount money.Paise) (money.Paise, Code) {
		if !amount.FitsAnEntry() {
			return 0, BadAmount
		}
		return amount, ""
	})
}

// fields lists everything that can change in a row R.
type fields[R any] []field[R]

// patch sets values on row, and gives the old value of each field that really changed.
// After an error row is half changed, so callers patch a copy.
func (fs fields[R]) patch(row *R, values Values) (Values, error) {
	before := *row
	if err := fs.set(row, values, false); err != nil {
		return nil, err
	}
	return fs.oldValues(&before, row), nil
}

// oldValues is the Old of a change from one state of a row to the next.
func (fs fields[R]) oldValues(from, to *R) Values {
	if old := fs.unlike(to, from); len(old) > 0 {
		return old
	}
	return nil // as it reads back from storage
}

// set puts values on row. With skipBlank, a value of "" counts as not given.
func (fs fields[R]) set(row *R, values Values, skipBlank bool) error {
	for name, value := range values {
		if !slices.ContainsFunc(fs, func(f field[R]) bool { return f.name == name }) && (!skipBlank || value != "") {
			// A newer app's field: the change waits for a newer server, rather than lose a part.
			return Refuse(UnknownMutation)
		}
	}
	for _, f := range fs {
		if value, given := values[f.name]; given && (!skipBlank || value != "") {
			if code := f.set(row, value); code != "" {
				return RefuseField(code, f.name)
			}
		}
	}
	return nil
}

// check puts every field of row through its rule.
func (fs fields[R]) check(row *R) error {
	for _, f := range fs {
		if code := f.set(row, f.get(row)); code != "" {
			return RefuseField(code, f.name)
		}
	}
	return nil
}

func (fs fields[R]) equal(a, b *R) bool {
	return !slices.ContainsFunc(fs, func(f field[R]) bool { return !f.same(a, b) })
}

func (fs fields[R]) all(row *R) Values {
	values := make(Values, len(fs))
	for _, f := range fs {
		values[f.name] = f.get(row)
	}
	return values
}

// pick gives row's values for the fields that names has.
func (fs fields[R]) pick(row *R, names Values) Values {
	picked := make(Values, len(names))
	for _, f := range fs {
		if _, wanted := names[f.name]; wanted {
			picked[f.name] = f.get(row)
		}
	}
	return picked
}

// unlike gives row's values for the fields in which it differs from other.
func (fs fields[R]) unlike(other, row *R) Values {
	values := Values{}
	for _, f := range fs {
		if !f.same(other, row) {
			values[f.name] = f.get(row)
		}
	}
	return values
}
