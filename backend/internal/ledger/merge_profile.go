package ledger

var profileMerger = byField(profileFields, func(p *Profile) *Trail { return &p.Trail })

// MergeProfile offers a device's copy of the profile.
type MergeProfile struct {
	Profile Profile `json:",embed"`
	piece
}

// Name implements Command.
func (MergeProfile) Name() string { return "profile.merge" }

// Rows implements Command.
func (MergeProfile) Rows() []Ref { return []Ref{profileRef} }

func (c MergeProfile) apply(ws *WorkingSet, _ Signature) (Effect, error) {
	held, offered := ws.Profile, c.Profile
	if err := profileMerger.check(&offered); err != nil {
		return Effect{}, err
	}
	joined, news, err := profileMerger.join(held, offered)
	if err != nil {
		return Effect{}, err
	}
	plan := joined.Plan
	joined.keepOwn(held, offered)
	if c.Continued && offered.CreatedAt == held.CreatedAt { // a piece has too little history to show that it is this shop's
		joined.Plan = plan
	}
	offered.Plan = joined.Plan
	effect, err := profileMerger.withLosses(Effect{}, joined, offered, editConflict)
	if err != nil || !news {
		return effect, err
	}
	return ws.replaceProfile(joined, effect), nil
}

// The picture's bytes do not travel with the row, and another account's plan is not this one's.
func (p *Profile) keepOwn(held, offered Profile) {
	p.ProfileImage = held.ProfileImage
	if held.Plan != "" && !offered.History.contains(held.History) {
		p.Plan = held.Plan
	}
}

func (ws *WorkingSet) replaceProfile(profile Profile, told Effect) Effect {
	effect := profileFields.changed(profileRef, &ws.Profile, &profile)
	effect.Lost, effect.Differences = told.Lost, told.Differences
	ws.Profile = profile
	return effect
}

// RestoreProfile offers a backup's profile. A shop with entries keeps its own, since the file may be old or another
// shop's, and customers pay to the UPI ID.
type RestoreProfile struct {
	MergeProfile
	HasEntries bool
}

func (c RestoreProfile) apply(ws *WorkingSet, s Signature) (Effect, error) {
	held, offered := ws.Profile, c.Profile
	if err := profileMerger.check(&offered); err != nil {
		return Effect{}, err
	}
	switch {
	case c.HasEntries:
		offered.Plan = held.Plan
		return profileMerger.withLosses(Effect{}, held, offered, editConflict)
	case offered.CreatedAt == held.CreatedAt || held.History.contains(offered.History):
		return c.MergeProfile.apply(ws, s)
	}
	return ws.adoptProfile(offered)
}

// adoptProfile gives an empty shop the profile of an earlier one. Its differences are the values that this replaces.
func (ws *WorkingSet) adoptProfile(offered Profile) (Effect, error) {
	held, adopted := ws.Profile, offered
	adopted.CreatedAt, adopted.CreatedBy = held.CreatedAt, held.CreatedBy
	if !offered.History.contains(held.History) {
		silent := profileMerger
		silent.replay = func(row *Profile, late step, base string) error {
			late.seen = nil
			return profileMerger.replay(row, late, base)
		}
		var err error
		if adopted, err = silent.replayAll(held, offered); err != nil {
			return Effect{}, err
		}
	}
	adopted.keepOwn(held, offered)
	var told Effect
	for _, f := range profileFields {
		if !f.silent && !f.same(&held, &adopted) && !f.same(&held, &Profile{}) {
			told.Differences = append(told.Differences, Difference{f.name, f.get(&held), f.get(&adopted)})
		}
	}
	return ws.replaceProfile(adopted, told), nil
}
