package ledger

// The rule that no value is replaced unseen. pwa/src/ledger/kinds/edits.ts has it too.

// laterWins marks a field that nobody would want to be asked about.
func (f field[R]) laterWins() field[R] {
	f.silent = true
	return f
}

// changedSince tells whether the field no longer holds what an edit saw in it. An edit need not say what it saw.
func (f field[R]) changedSince(seen Values, row *R) bool {
	saw, said := seen[f.name]
	return said && saw != f.get(row)
}

// edit gives row with the wanted values, but for those that would replace a value unseen. It names the first such field.
func (fs fields[R]) edit(row R, wanted step) (edited R, clash string, err error) {
	edited = row
	if err := fs.set(&edited, wanted.values, false); err != nil {
		return row, "", err
	}
	for _, f := range fs {
		// A replayed change is older than it looks, so it is never the later one that wins.
		if f.same(&row, &edited) || !f.changedSince(wanted.seen, &row) || f.silent && !wanted.replayed {
			continue
		}
		f.copy(&edited, &row)
		if clash == "" {
			clash = f.name
		}
	}
	return edited, clash, nil
}

// firstChangedSince names a field that no longer holds what was seen in it, if there is one.
func (fs fields[R]) firstChangedSince(seen Values, row *R) string {
	for _, f := range fs {
		if f.changedSince(seen, row) {
			return f.name
		}
	}
	return ""
}

// clashIn refuses an edit for the field that edit named, if it named one.
func clashIn(field string) error {
	if field == "" {
		return nil
	}
	return RefuseField(EditConflict, field)
}

// repeated tells whether a change is in the row's history already, and gives the refusal that it met then.
func (fs fields[R]) repeated(row R, history History, wanted step) (bool, error) {
	if _, done := history.find(wanted.ID); !done {
		return false, nil
	}
	states, err := fs.statesAfter(row, history)
	if err != nil {
		return true, err
	}
	then, whole := states[wanted.ID], states[wanted.ID]
	if err := fs.set(&whole, wanted.values, false); err != nil {
		return true, err
	}
	for _, f := range fs {
		if !f.silent && !f.same(&then, &whole) {
			return true, clashIn(f.name)
		}
	}
	return true, nil
}

// statesAfter gives the row as each change of its history left it, by the change's id.
func (fs fields[R]) statesAfter(row R, history History) (map[string]R, error) {
	states := make(map[string]R, len(history))
	for i := len(history) - 1; i >= 0; i-- {
		states[history[i].ID] = row
		if fs.set(&row, history[i].Old, false) != nil {
			return nil, Refuse(BadHistory)
		}
	}
	return states, nil
}
