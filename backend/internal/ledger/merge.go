package ledger

import "slices"

// Loss names a change that a merge could not apply, and why.
type Loss struct {
	ChangeID string
	Code     Code
}

// Difference is a field in which an offered copy's value and the book's are at odds.
type Difference struct {
	Field   string `json:"field"`
	Book    any    `json:"book"`
	Offered any    `json:"backup"`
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
	if profile, isProfile := any(offered).(*Profile); isProfile {
		if err := profile.CheckDecoded(); err != nil {
			return err
		}
	}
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
	if ours.History.contains(theirs) {
		return held, false, nil
	}
	if theirs.contains(ours.History) && m.checkSameOrigin(held, offered) == nil {
		// Unless a value that stands here lost there: taking that copy would drop it with nobody told.
		if dropped, _, err := m.losses(offered, held); err != nil || len(dropped) == 0 {
			*m.trail(&offered) = Trail{CreatedAt: ours.CreatedAt, CreatedBy: ours.CreatedBy, History: theirs}
			return offered, true, err
		}
	}
	joined, err = m.replayAll(held, offered)
	return joined, true, err
}

// replayAll lays on held the changes that only offered has. Each saw its own copy as it then stood.
func (m merger[R]) replayAll(held, offered R) (R, error) {
	theirs, steps, err := m.rewind(offered, m.trail(&offered).History)
	if err != nil {
		return held, err
	}
	history := slices.Clone(m.trail(&held).History)
	known, base, latest := history.byID(), "", history.Base()
	for _, late := range steps {
		_, isKnown := known[late.ID]
		switch {
		case isKnown:
		case late.Lost != nil:
			history = append(history, late.Change)
		default:
			// A replay needs only the base of the history. Given all, it would search and copy that for each change.
			trail := m.trail(&held)
			trail.History = History{{ID: latest}}
			late.seen, late.replayed = m.all(&theirs), true
			if err := m.replay(&held, late, base); err != nil {
				return held, err
			}
			history, latest = append(history, trail.History[1:]...), trail.History.Base()
		}
		if late.Lost == nil {
			base = late.ID
			if err := m.set(&theirs, late.values, false); err != nil {
				return held, err
			}
		}
	}
	m.trail(&held).History = history
	return held, nil
}

// losses lists the changes of offered whose last word on a field joined never took, and still differs from.
// They are read from the result, so that an offer repeated after a lost reply hears of the same ones.
func (m merger[R]) losses(joined, offered R) (lost []Change, differences []Difference, err error) {
	if m.equal(&joined, &offered) {
		return nil, nil, nil
	}
	states, err := m.statesAfter(joined, m.trail(&joined).History)
	if err != nil {
		return nil, nil, err
	}
	history, isLost := m.trail(&offered).History, map[string]bool{}
	for _, f := range m.fields {
		last, isChanged := history.lastToChange(f.name)
		if !isChanged || f.silent || f.same(&joined, &offered) {
			continue
		}
		if then, isThere := states[last.ID]; !isThere || !f.same(&then, &offered) {
			isLost[last.ID] = true
			differences = append(differences, Difference{f.name, f.get(&joined), f.get(&offered)})
		}
	}
	return slices.DeleteFunc(slices.Clone(history), func(c Change) bool { return !isLost[c.ID] }), differences, nil
}

// withLosses adds to a merge's effect what the owner is to be told.
func (m merger[R]) withLosses(effect Effect, joined, offered R, why func(Op) Code) (Effect, error) {
	lost, differences, err := m.losses(joined, offered)
	for _, change := range lost {
		effect.Lost = append(effect.Lost, Loss{change.ID, why(change.Op)})
	}
	effect.Differences = differences
	return effect, err
}

func editConflict(Op) Code { return EditConflict }

// byField merges rows whose fields stand each on its own. A change of which nothing is taken stays in the history as lost.
func byField[R any](fs fields[R], trail func(*R) *Trail) merger[R] {
	return merger[R]{fs, trail, func(row *R, late step, _ string) error {
		edited, clash, err := fs.edit(*row, late)
		if late.Old = fs.oldValues(row, &edited); late.Old == nil && clash != "" {
			late.Lost = late.values
		}
		*row = edited
		trail(row).History = trail(row).History.with(late.Change)
		return err
	}}
}
