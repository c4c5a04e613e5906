package ledger

import "slices"

// fields lists the fields of a row R. Its methods need each to have a rule.
type fields[R any] []field[R]

func (fs fields[R]) named(name string) *field[R] {
	for i := range fs {
		if fs[i].Name == name {
			return &fs[i]
		}
	}
	return nil
}

// refuseAny refuses values if they set a field that is barred.
func (fs fields[R]) refuseAny(values Values, barred func(field[R]) bool) error {
	for _, f := range fs {
		if _, given := values[f.Name]; given && barred(f) {
			return RefuseField(BadValue, f.Name)
		}
	}
	return nil
}

// oldValues is the Old of a change from one state of a row to the next.
func (fs fields[R]) oldValues(from, to *R) Values {
	if old := fs.unlike(to, from); len(old) > 0 {
		return old
	}
	return nil // as it reads back from storage
}

// set puts values on row, which an error leaves half changed. With skipBlank, a value of "" counts as not given.
func (fs fields[R]) set(row *R, values Values, skipBlank bool) error {
	for name, value := range values {
		if fs.named(name) == nil && (!skipBlank || value != "") {
			// A newer app's field: the change waits for a newer server, rather than lose a part.
			return Refuse(UnknownMutation)
		}
	}
	for i := range fs {
		f := &fs[i]
		if value, given := values[f.Name]; given && (!skipBlank || value != "") {
			if code := f.set(row, value); code != "" {
				return RefuseField(code, f.Name)
			}
		}
	}
	return nil
}

// check puts every field of row through its rule.
func (fs fields[R]) check(row *R) error {
	for _, f := range fs {
		if code := f.set(row, f.get(row)); code != "" {
			return RefuseField(code, f.Name)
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
		values[f.Name] = f.get(row)
	}
	return values
}

// pick gives row's values for the fields that names has.
func (fs fields[R]) pick(row *R, names Values) Values {
	picked := make(Values, len(names))
	for _, f := range fs {
		if _, wanted := names[f.Name]; wanted {
			picked[f.Name] = f.get(row)
		}
	}
	return picked
}

// unlike gives row's values for the fields in which it differs from other.
func (fs fields[R]) unlike(other, row *R) Values {
	values := Values{}
	for _, f := range fs {
		if !f.same(other, row) {
			values[f.Name] = f.get(row)
		}
	}
	return values
}
