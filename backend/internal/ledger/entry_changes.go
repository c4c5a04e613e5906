package ledger

import "cmp"

// EditEntry sets some fields of an entry, unless one of them no longer holds what Seen has. With no Seen, it is refused
// if the entry has changed at all since Base.
type EditEntry struct {
	ID     string `json:"id"`
	Base   string `json:"base"`
	Fields Values `json:"fields"`
	Seen   Values `json:"seen,omitzero"`
}

// Name implements Command.
func (EditEntry) Name() string { return "entry.edit" }

// Rows implements Command.
func (c EditEntry) Rows() []Ref { return entryRows(c.ID, c.Fields) }

func (c EditEntry) apply(ws *WorkingSet, s Signature) (Effect, error) {
	if _, given := c.Fields["deleted"]; given {
		return Effect{}, RefuseField(BadValue, "deleted")
	}
	return ws.changeEntry(c.ID, c.Base, step{Change: s.change(OpEdit, nil), values: c.Fields, seen: c.Seen}, s)
}

// DeleteEntry strikes an entry out, unless a field no longer holds what Seen has.
type DeleteEntry struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
	Seen   Values `json:"seen,omitzero"`
}

// Name implements Command.
func (DeleteEntry) Name() string { return "entry.delete" }

// Rows implements Command.
func (c DeleteEntry) Rows() []Ref { return []Ref{entryRef(c.ID)} }

func (c DeleteEntry) apply(ws *WorkingSet, s Signature) (_ Effect, err error) {
	deletion := step{Change: s.change(OpDelete, nil), values: Values{"deleted": true}, seen: c.Seen}
	if deletion.Why, err = required(ReasonRequired, upTo(MaxReason)).check("reason", c.Reason); err != nil {
		return Effect{}, err
	}
	return ws.changeEntry(c.ID, "", deletion, s)
}

// RestoreEntry brings back a deleted entry, unless the entry has changed since Base.
type RestoreEntry struct {
	ID   string `json:"id"`
	Base string `json:"base"`
}

// Name implements Command.
func (RestoreEntry) Name() string { return "entry.restore" }

// Rows implements Command.
func (c RestoreEntry) Rows() []Ref { return []Ref{entryRef(c.ID)} }

func (c RestoreEntry) apply(ws *WorkingSet, s Signature) (Effect, error) {
	return ws.changeEntry(c.ID, c.Base, step{Change: s.change(OpRestore, nil), values: Values{"deleted": false}}, s)
}

func (ws *WorkingSet) changeEntry(id, base string, wanted step, s Signature) (Effect, error) {
	id, err := ParseID("id", id)
	if err != nil {
		return Effect{}, err
	}
	before, exists := ws.Entries[id]
	if !exists {
		return Effect{}, Refuse(EntryNotFound)
	}
	if before.InvoiceID != "" {
		return Effect{}, Refuse(EntryOfInvoice)
	}
	if done, err := entryFields.repeated(before, before.History, wanted); done {
		if CodeOf(err) == EditConflict {
			err = Refuse(before.whyLost(wanted.Op))
		}
		return Effect{}, err
	}
	entry, taken, err := before.take(wanted, base)
	if err != nil || !taken {
		return Effect{}, err
	}
	if err := before.History.checkRoom(); err != nil && wanted.Op != OpDelete {
		return Effect{}, err
	}
	if err := ws.checkCustomerOf(entry); err != nil {
		return Effect{}, err
	}
	ws.Entries[id] = entry
	effect := entryFields.changed(entryRef(id), &before, &entry)
	effect.Why = wanted.Why
	if wanted.Op == OpRestore || entry.CustomerID != before.CustomerID {
		effect.Written = append(effect.Written, ws.revive(entry.CustomerID, s)...)
	}
	return effect, nil
}

// take holds the conflict rules for entries, for live changes and for those that a merge replays. An edit is taken whole
// or not at all, since half of a correction can be wrong money. A change that asks for what is already so is not taken,
// and is no error.
func (e Entry) take(wanted step, base string) (_ Entry, taken bool, err error) {
	switch {
	case wanted.Op == OpDelete && e.Deleted, wanted.Op == OpRestore && !e.Deleted:
		return e, false, nil
	case wanted.Op == OpEdit && e.Deleted:
		return e, false, Refuse(EntryDeleted)
	case wanted.Op == OpDelete:
		err = clashIn(entryFields.firstChangedSince(wanted.seen, &e))
	case (wanted.Op == OpRestore || wanted.seen == nil) && base != e.History.Base():
		err = Refuse(EditConflict)
	}
	if err != nil {
		return e, false, err
	}
	changed, clash, err := entryFields.edit(e, wanted)
	if err := cmp.Or(err, clashIn(clash)); err != nil {
		return e, false, err
	}
	// An edit that goes by its base is recorded even if it changes nothing, since the next one names it.
	if wanted.Old = entryFields.oldValues(&e, &changed); wanted.Old == nil && wanted.seen != nil && !wanted.replayed {
		return e, false, nil
	}
	changed.History = changed.History.with(wanted.Change)
	return changed, true, nil
}

// whyLost gives the refusal for a change that the entry did not take.
func (e Entry) whyLost(op Op) Code {
	if op == OpEdit && e.Deleted {
		return EntryDeleted
	}
	return EditConflict
}
