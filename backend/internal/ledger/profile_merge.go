package ledger

import "cmp"

// Another account's profile is merged too, so the two need not have begun alike.
func mergeProfile(ws *WorkingSet, c *MergeProfile) (Effect, error) {
	d, stored, offered := declared[Profile](), Get[Profile](ws, ""), c.Row
	if err := cmp.Or(offered.CheckDecoded(), d.checkOffered(&offered)); err != nil {
		return Effect{}, err
	}
	joined, isNews, err := d.join(stored, offered)
	if err != nil {
		return Effect{}, err
	}
	plan := joined.Plan
	joined.keepOwn(stored, offered)
	if c.Continued && offered.CreatedAt == stored.CreatedAt { // a piece has too little history to show that it is this shop's
		joined.Plan = plan
	}
	offered.Plan = joined.Plan
	var effect Effect
	if isNews {
		effect = d.changed(&stored, &joined)
	}
	return d.finishMerge(ws, effect, &joined, &offered)
}

// The picture's bytes do not travel with the row, and another account's plan is not this one's.
func (p *Profile) keepOwn(stored, offered Profile) {
	p.ProfileImage = stored.ProfileImage
	if stored.Plan != "" && !offered.History.contains(stored.History) {
		p.Plan = stored.Plan
	}
}

// RestoreProfile offers a backup's profile. A shop with entries keeps its own, since the file may be old or another
// shop's, and customers pay to the UPI ID.
type RestoreProfile struct {
	MergeProfile
	HasEntries bool
}

func (c RestoreProfile) apply(ws *WorkingSet, s Signature) (Effect, error) {
	d, stored, offered := declared[Profile](), Get[Profile](ws, ""), c.Row
	if err := cmp.Or(offered.CheckDecoded(), d.checkOffered(&offered)); err != nil {
		return Effect{}, err
	}
	switch {
	case c.HasEntries:
		offered.Plan = stored.Plan
		return d.finishMerge(ws, Effect{}, &stored, &offered)
	case offered.CreatedAt == stored.CreatedAt || stored.History.contains(offered.History):
		return c.MergeProfile.apply(ws, s)
	}
	return ws.adoptProfile(offered)
}

// adoptProfile gives an empty shop the profile of an earlier one. Its differences are the values that this replaces.
func (ws *WorkingSet) adoptProfile(offered Profile) (Effect, error) {
	d, stored, adopted := declared[Profile](), Get[Profile](ws, ""), offered
	adopted.CreatedAt, adopted.CreatedBy = stored.CreatedAt, stored.CreatedBy
	if !offered.History.contains(stored.History) {
		overwrite := func(row *Profile, late Step) error {
			late.seen = nil
			return d.replay(row, late)
		}
		var err error
		if adopted, err = d.replayAll(stored, offered, overwrite); err != nil {
			return Effect{}, err
		}
	}
	adopted.keepOwn(stored, offered)
	effect := d.changed(&stored, &adopted)
	for _, f := range d.fields {
		if !f.laterValueWins && !f.same(&stored, &adopted) && !f.same(&stored, &Profile{}) {
			effect.Differences = append(effect.Differences, Difference{f.Name, f.get(&stored), f.get(&adopted)})
		}
	}
	put(ws, adopted)
	return effect, nil
}
