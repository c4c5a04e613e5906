package ledger

// EditEntry sets some fields of an entry, unless the entry has changed since Base.
type EditEntry struct {
	ID     string `json:"id"`
	Base   string `json:"base"`
	Fields Values `json:"fields"`
}

// Name implements Command.
func (EditEntry) Name() string { return "entry.edit" }

// Rows implements Command.
func (c EditEntry) Rows() []Ref { return entryRows(c.ID, c.Fields) }

func (c EditEntry) apply(d *Desk, s Signature) (Effect, error) {
	if _, given := c.Fields["deleted"]; given {
		return Effect{}, RefuseField(BadValue, "deleted")
	}
	return d.changeEntry(c.ID, c.Base, step{s.change(OpEdit, nil), c.Fields}, s)
}

// DeleteEntry strikes an entry out. It needs no base, since a deletion beats any edit.
type DeleteEntry struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Name implements Command.
func (DeleteEntry) Name() string { return "entry.delete" }

// Rows implements Command.
func (c DeleteEntry) Rows() []Ref { return []Ref{entryRef(c.ID)} }

func (c DeleteEntry) apply(d *Desk, s Signature) (_ Effect, err error) {
	deletion := step{s.change(OpDelete, nil), Values{"deleted": true}}
	if deletion.Why, err = required(ReasonRequired, upTo(MaxReason)).check("reason", c.Reason); err != nil {
		return Effect{}, err
	}
	return d.changeEntry(c.ID, "", deletion, s)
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

func (c RestoreEntry) apply(d *Desk, s Signature) (Effect, error) {
	return d.changeEntry(c.ID, c.Base, step{s.change(OpRestore, nil), Values{"deleted": false}}, s)
}

func (d *Desk) changeEntry(id, base string, wanted step, s Signature) (Effect, error) {
	id, err := ParseID("id", id)
	if err != nil {
		return Effect{}, err
	}
	before, exists := d.Entries[id]
	if !exists {
		return Effect{}, Refuse(EntryNotFound)
	}
	if before.InvoiceID != "" {
		return Effect{}, Refuse(EntryOfInvoice)
	}
	if earlier, done := before.History.find(wanted.ID); done {
		return Effect{}, before.whyLost(earlier)
	}
	entry, taken, err := before.take(wanted, base)
	if err != nil || !taken {
		return Effect{}, err
	}
	if err := d.checkCustomerOf(entry); err != nil {
		return Effect{}, err
	}
	d.Entries[id] = entry
	effect := entryFields.changed(entryRef(id), &before, &entry)
	effect.Why = wanted.Why
	if wanted.Op == OpRestore || entry.CustomerID != before.CustomerID {
		effect.Written = append(effect.Written, d.revive(entry.CustomerID, s)...)
	}
	return effect, nil
}

// take holds the conflict rules for entries, for live changes and for those that a merge replays.
// A change that asks for what is already so is not taken, and is no error.
func (e Entry) take(wanted step, base string) (_ Entry, taken bool, err error) {
	switch {
	case e.alreadyIs(wanted.Op):
		return e, false, nil
	case wanted.Op == OpEdit && e.Deleted:
		return e, false, Refuse(EntryDeleted)
	case wanted.Op != OpDelete && base != e.History.Base():
		return e, false, Refuse(EditConflict)
	}
	changed := e
	if wanted.Old, err = entryFields.patch(&changed, wanted.values); err != nil {
		return e, false, err
	}
	changed.History = changed.History.with(wanted.Change)
	return changed, true, nil
}

func (e Entry) alreadyIs(op Op) bool {
	return op == OpDelete && e.Deleted || op == OpRestore && !e.Deleted
}

// whyLost gives the refusal for a change in the history that lost, unless its loss costs nothing.
func (e Entry) whyLost(change Change) error {
	switch {
	case change.Lost == nil || change.Op == OpDelete || e.alreadyIs(change.Op):
		return nil
	case change.Op == OpEdit && e.Deleted:
		return Refuse(EntryDeleted)
	}
	return Refuse(EditConflict)
}
