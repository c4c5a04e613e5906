package ledger

// Loss names a change that a merge could not apply, and why.
type Loss struct {
	ChangeID string
	Code     Code
}

// A merger joins two copies of one kind of row.
type merger[R any] struct {
	fields[R]
	trail func(*R) *Trail
	// replay applies a change that only the offered copy has, as a late arrival that had seen base.
	replay func(row *R, late step, base string) error
}

// check puts an offered row and its history through the rules of any other write.
func (m merger[R]) check(offered *R) (err error) {
	if err := m.fields.check(offered); err != nil {
		return err
	}
	*m.trail(offered), err = m.checkTrail(*offered, *m.trail(offered))
	return err
}

// checkSameOrigin refuses two records that share an id and nothing else.
func (m merger[R]) checkSameOrigin(held, offered R) error {
	heldFirst, _, err := m.rewind(held, m.trail(&held).History)
	if err != nil {
		return err
	}
	offeredFirst, _, err := m.rewind(offered, m.trail(&offered).History)
	if err == nil && !m.equal(&heldFirst, &offeredFirst) {
		return Refuse(IDClash)
	}
	return err
}

// join gives the row whose history holds the changes of both, and whether that is news to the book.
func (m merger[R]) join(held, offered R) (joined R, news bool, err error) {
	ours, theirs := *m.trail(&held), m.trail(&offered).History
	switch {
	case ours.History.contains(theirs):
		return held, false, nil
	case theirs.contains(ours.History) && !theirs.undoes(ours.History):
		*m.trail(&offered) = Trail{ours.CreatedAt, ours.CreatedBy, theirs}
		return offered, true, nil
	}
	_, steps, err := m.rewind(offered, theirs)
	if err != nil {
		return held, false, err
	}
	known, base := ours.History.byID(), ""
	for _, late := range steps {
		_, isKnown := known[late.ID]
		switch {
		case isKnown:
		case late.Lost != nil:
			m.trail(&held).History = m.trail(&held).History.with(late.Change)
		default:
			if err := m.replay(&held, late, base); err != nil {
				return held, false, err
			}
		}
		if late.Lost == nil {
			base = late.ID
		}
	}
	return held, true, nil
}

// laterWins merges rows in which the later arrival wins each field.
func laterWins[R any](fs fields[R], trail func(*R) *Trail) merger[R] {
	return merger[R]{fs, trail, func(row *R, late step, _ string) (err error) {
		late.Old, err = fs.patch(row, late.values)
		trail(row).History = trail(row).History.with(late.Change)
		return err
	}}
}
