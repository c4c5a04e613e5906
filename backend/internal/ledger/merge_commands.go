package ledger

var (
	customerMerger = merger[Customer]{customerFields, customerTrail, replayOnCustomer}
	entryMerger    = merger[Entry]{entryFields, func(e *Entry) *Trail { return &e.Trail }, replayOnEntry}
)

func customerTrail(c *Customer) *Trail { return &c.Trail }

// piece tells whether an offer goes on with a long history, whose earlier changes were offered before.
type piece struct {
	Continued bool `json:"continued"`
}

// MergeCustomer offers a copy of a customer, from a device or a backup.
type MergeCustomer struct {
	Customer Customer `json:",embed"`
	piece
}

// Name implements Command.
func (MergeCustomer) Name() string { return "customer.merge" }

// Rows implements Command.
func (c MergeCustomer) Rows() []Ref { return []Ref{customerRef(c.Customer.ID)} }

func (c MergeCustomer) apply(ws *WorkingSet, _ Signature) (_ Effect, err error) {
	offered := c.Customer
	if offered.ID, err = ParseID("id", offered.ID); err != nil {
		return Effect{}, err
	}
	joined, effect, err := customerMerger.into(ws.Customers, customerRef(offered.ID), offered, c.Continued)
	if err != nil {
		return Effect{}, err
	}
	if held, exists := ws.Customers[offered.ID]; exists && effect.Changed() {
		if err := joined.takeContacts(offered); err != nil {
			return Effect{}, err
		}
		if effect = customerFields.changed(customerRef(offered.ID), &held, &joined); held.History.contains(joined.History) {
			effect = Effect{}
		}
	}
	if effect, err = customerMerger.withLosses(effect, joined, offered, editConflict); err != nil {
		return Effect{}, err
	}
	ws.Customers[offered.ID] = joined
	return effect, nil
}

// MergeEntry offers a copy of an entry, from a device or a backup. Its customer must be in the book first.
type MergeEntry struct {
	Entry Entry `json:",embed"`
	piece
}

// Name implements Command.
func (MergeEntry) Name() string { return "entry.merge" }

// Rows implements Command. A replay can stop at any customer that the entry has ever been with.
func (c MergeEntry) Rows() []Ref {
	rows := []Ref{entryRef(c.Entry.ID), customerRef(c.Entry.CustomerID)}
	for _, change := range c.Entry.History {
		if former, ok := change.Old["customerId"].(string); ok {
			rows = append(rows, customerRef(former))
		}
	}
	return rows
}

func (c MergeEntry) apply(ws *WorkingSet, _ Signature) (_ Effect, err error) {
	offered := c.Entry
	if offered.ID, err = ParseID("id", offered.ID); err != nil {
		return Effect{}, err
	}
	// An invoice's entries come with the invoice, and in no other way.
	if offered.InvoiceID != "" {
		return Effect{}, nil
	}
	if ws.Entries[offered.ID].InvoiceID != "" {
		return Effect{}, Refuse(IDClash)
	}
	joined, effect, err := entryMerger.into(ws.Entries, entryRef(offered.ID), offered, c.Continued)
	if err != nil {
		return Effect{}, err
	}
	if err := ws.checkCustomerOf(joined); err != nil {
		return Effect{}, err
	}
	// Where both copies are deleted, it no longer matters what else they say.
	if !joined.Deleted || !offered.Deleted {
		if effect, err = entryMerger.withLosses(effect, joined, offered, joined.whyLost); err != nil {
			return Effect{}, err
		}
	}
	ws.Entries[offered.ID] = joined
	return effect, nil
}

// into gives what the row at ref becomes by an offer, and leaves storing it to the caller.
func (m merger[R]) into(rows map[string]R, ref Ref, offered R, continued bool) (R, Effect, error) {
	if err := m.check(&offered); err != nil {
		return offered, Effect{}, err
	}
	held, exists := rows[ref.ID]
	switch {
	case continued && !exists:
		return held, Effect{}, Refuse(BadHistory)
	case !exists:
		return offered, m.created(ref, &offered), nil
	case !continued: // only a first piece rewinds to how the row began
		if err := m.checkSameOrigin(held, offered); err != nil {
			return held, Effect{}, err
		}
	}
	joined, news, err := m.join(held, offered)
	if err != nil || !news {
		return held, Effect{}, err
	}
	return joined, m.changed(ref, &held, &joined), nil
}

// A change that is not taken stays in the history as lost, so that the same offer is no news a second time.
func replayOnEntry(entry *Entry, late step, base string) error {
	changed, taken, _ := entry.take(late, base)
	if !taken || meaningsClash(*entry, late) {
		changed = *entry
		late.Old, late.Lost = nil, late.values
		changed.History = changed.History.with(late.Change)
	}
	*entry = changed
	return nil
}

// meaningsClash tells whether the book and a late change each gave an entry a meaning of their own. They may have done
// it by different fields, and merged these would replace the book's unseen.
func meaningsClash(held Entry, late step) bool {
	meaningWith := func(layers ...Values) Meaning {
		entry := held
		for name, field := range map[string]*string{"type": &entry.Type, "mode": &entry.Mode, "category": &entry.Category} {
			for _, values := range layers {
				if value, given := values[name].(string); given {
					*field = value
				}
			}
		}
		return entry.Meaning(Buyer)
	}
	ours, seen, theirs := meaningWith(), meaningWith(late.seen), meaningWith(late.seen, late.values)
	return ours != seen && theirs != seen && ours != theirs
}
