package ledger

import "bahi/sync/contract"

// Profile is the shop's own row: its card, and the owner's choices.
type Profile struct {
	Name         string    `json:"name"`
	Phone        string    `json:"phone"`
	BusinessName string    `json:"businessName"`
	ProfileImage string    `json:"profileImage"`
	GSTNumber    string    `json:"gstNumber"`
	Composition  bool      `json:"composition"`
	State        string    `json:"state"`
	UdyamNumber  string    `json:"udyamNumber"`
	BusinessType string    `json:"businessType"`
	Category     string    `json:"category"`
	Address      string    `json:"address"`
	About        string    `json:"about"`
	UPIID        string    `json:"upiId"`
	Onboarded    bool      `json:"onboarded"`
	Plan         string    `json:"plan"`
	Language     string    `json:"language"`
	Templates    Templates `json:",embed"`
	Trail
}

var profileRef = Ref{Kind: KindProfile}

var profileFields = append(fields[Profile]{
	textField("name", func(p *Profile) *string { return &p.Name }, required(NameRequired, upTo(MaxName))),
	textField("phone", func(p *Profile) *string { return &p.Phone }, upTo(MaxPhone)),
	textField("businessName", func(p *Profile) *string { return &p.BusinessName }, upTo(MaxName)),
	textField("profileImage", func(p *Profile) *string { return &p.ProfileImage }, upTo(MaxName)).laterWins(),
	textField("gstNumber", func(p *Profile) *string { return &p.GSTNumber }, optional(cleanGSTIN)),
	flagField("composition", func(p *Profile) *bool { return &p.Composition }),
	textField("state", func(p *Profile) *string { return &p.State }, optional(cleanState)),
	textField("udyamNumber", func(p *Profile) *string { return &p.UdyamNumber }, optional(cleanUdyam)),
	textField("businessType", func(p *Profile) *string { return &p.BusinessType }, upTo(MaxCategory)),
	textField("category", func(p *Profile) *string { return &p.Category }, upTo(MaxCategory)),
	textField("address", func(p *Profile) *string { return &p.Address }, upTo(MaxAddress)),
	textField("about", func(p *Profile) *string { return &p.About }, upTo(MaxAbout)),
	textField("upiId", func(p *Profile) *string { return &p.UPIID }, optional(shaped(MaxName, upiLayout, BadUPI))),
	flagField("onboarded", func(p *Profile) *bool { return &p.Onboarded }).laterWins(),
	textField("plan", func(p *Profile) *string { return &p.Plan }, oneOf("", freePlan, basicPlan, standardPlan, premiumPlan)),
	textField("language", func(p *Profile) *string { return &p.Language }, oneOf(contract.Languages...)).laterWins(),
}, templateFields()...)

// OpenShop is the first command in every book.
type OpenShop struct{ OwnerName string }

// Name implements Command.
func (OpenShop) Name() string { return "shop.open" }

// Rows implements Command.
func (OpenShop) Rows() []Ref { return []Ref{profileRef} }

func (c OpenShop) apply(ws *WorkingSet, s Signature) (Effect, error) {
	profile := Profile{Name: c.OwnerName, Language: "en"}
	if err := profileFields.check(&profile); err != nil {
		return Effect{}, err
	}
	s.By = profile.Name
	profile.Trail = s.trail()
	ws.Profile = profile
	return profileFields.created(profileRef, &profile), nil
}

// EditProfile sets some fields of the profile, but for those that no longer hold what Seen has.
type EditProfile struct {
	Fields Values `json:"fields"`
	Seen   Values `json:"seen,omitzero"`
}

// Name implements Command.
func (EditProfile) Name() string { return "profile.edit" }

// Rows implements Command.
func (EditProfile) Rows() []Ref { return []Ref{profileRef} }

func (c EditProfile) apply(ws *WorkingSet, s Signature) (Effect, error) {
	before, wanted := ws.Profile, step{Change: s.change(OpEdit, nil), values: c.Fields, seen: c.Seen}
	if done, err := profileFields.repeated(before, before.History, wanted); done {
		return Effect{}, err
	}
	profile, clash, err := profileFields.edit(before, wanted)
	switch {
	case err != nil:
		return Effect{}, err
	case c.Fields["plan"] == "":
		return Effect{}, RefuseField(BadValue, "plan")
	case profile.Onboarded && profile.BusinessName == "":
		return Effect{}, RefuseField(BusinessNameRequired, "businessName")
	case profileFields.equal(&before, &profile):
		return Effect{}, clashIn(clash)
	}
	if err := before.History.checkRoom(); err != nil {
		return Effect{}, err
	}
	effect := profileFields.changed(profileRef, &before, &profile)
	profile.History = profile.History.with(s.change(OpEdit, effect.Before))
	ws.Profile = profile
	return effect, clashIn(clash)
}
