package ledger

var (
	profileMerger  = laterWins(profileFields, func(p *Profile) *Trail { return &p.Trail })
	customerMerger = laterWins(customerFields, func(c *Customer) *Trail { return &c.Trail })
	entryMerger    = merger[Entry]{entryFields, func(e *Entry) *Trail { return &e.Trail }, replayOnEntry}
)

// MergeProfile offers a copy of the profile, from a device or a backup.
type MergeProfile struct{ Profile Profile }

// Name implements Command.
func (MergeProfile) Name() string { return "profile.merge" }

// Rows implements Command.
func (MergeProfile) Rows() []Ref { return []Ref{profileRef} }

func (c MergeProfile) apply(d *Desk, _ Signature) (Effect, error) {
	held, offered := d.Profile, c.Profile
	if err := profileMerger.check(&offered); err != nil {
		return Effect{}, err
	}
	joined, news, err := profileMerger.join(held, offered)
	if err != nil || !news {
		return Effect{}, err
	}
	// The picture's bytes do not travel with the row, and another account's plan is not this one's.
	joined.ProfileImage = held.ProfileImage
	if held.Plan != "" && !offered.History.contains(held.History) {
		joined.Plan = held.Plan
	}
	d.Profile = joined
	return profileFields.changed(profileRef, &held, &joined), nil
}

// MergeCustomer offers a copy of a customer, from a device or a backup.
type MergeCustomer struct{ Customer Customer }

// Name implements Command.
func (MergeCustomer) Name() string { return "customer.merge" }

// Rows implements Command.
func (c MergeCustomer) Rows() []Ref { return []Ref{customerRef(c.Customer.ID)} }

func (c MergeCustomer) apply(d *Desk, _ Signature) (_ Effect, err error) {
	offered := c.Customer
	if offered.ID, err = ParseID("id", offered.ID); err != nil {
		return Effect{}, err
	}
	joined, effect, err := customerMerger.into(d.Customers, customerRef(offered.ID), offered)
	if effect.Changed() {
		d.Customers[offered.ID] = joined
	}
	return effect, err
}

// MergeEntry offers a copy of an entry, from a device or a backup. Its customer must be in the book first.
type MergeEntry struct{ Entry Entry }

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

func (c MergeEntry) apply(d *Desk, _ Signature) (_ Effect, err error) {
	offered := c.Entry
	if offered.ID, err = ParseID("id", offered.ID); err != nil {
		return Effect{}, err
	}
	// An invoice's entries come with the invoice, and in no other way.
	if offered.InvoiceID != "" {
		return Effect{}, nil
	}
	if d.Entries[offered.ID].InvoiceID != "" {
		return Effect{}, Refuse(IDClash)
	}
	joined, effect, err := entryMerger.into(d.Entries, entryRef(offered.ID), offered)
	if err != nil {
		return Effect{}, err
	}
	if err := d.checkCustomerOf(joined); err != nil {
		return Effect{}, err
	}
	d.Entries[offered.ID] = joined
	// Read from the result, so that an offer repeated after a lost reply hears of the same losses.
	outcomes := joined.History.byID()
	for _, change := range offered.History {
		if code := CodeOf(joined.whyLost(outcomes[change.ID])); code != "" && change.Lost == nil {
			effect.Lost = append(effect.Lost, Loss{change.ID, code})
		}
	}
	return effect, nil
}

// into gives what the row at ref becomes by an offer, and leaves storing it to the caller.
func (m merger[R]) into(rows map[string]R, ref Ref, offered R) (R, Effect, error) {
	if err := m.check(&offered); err != nil {
		return offered, Effect{}, err
	}
	held, exists := rows[ref.ID]
	if !exists {
		return offered, m.created(ref, &offered), nil
	}
	if err := m.checkSameOrigin(held, offered); err != nil {
		return held, Effect{}, err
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
	if !taken {
		late.Old, late.Lost = nil, late.values
		changed.History = changed.History.with(late.Change)
	}
	*entry = changed
	return nil
}
