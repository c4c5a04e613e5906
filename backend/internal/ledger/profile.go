package ledger

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/url"
	"slices"
	"strings"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
	"bahi/backend/internal/ledger/templates"
	"bahi/sync/contract"
)

// Profile is the shop's own row: its card, and the owner's choices.
type Profile struct {
	Name         string            `json:"name"`
	Phone        string            `json:"phone"`
	BusinessName string            `json:"businessName"`
	ProfileImage string            `json:"profileImage"`
	GSTNumber    string            `json:"gstNumber"`
	Composition  bool              `json:"composition"`
	UsesStock    bool              `json:"usesStock"`
	State        string            `json:"state"`
	UdyamNumber  string            `json:"udyamNumber"`
	BusinessType string            `json:"businessType"`
	Category     string            `json:"category"`
	Address      string            `json:"address"`
	About        string            `json:"about"`
	UPIID        string            `json:"upiId"`
	BankHolder   string            `json:"bankHolder"`
	BankName     string            `json:"bankName"`
	BankAccount  string            `json:"bankAccount"`
	BankIFSC     string            `json:"bankIfsc"`
	BillTerms    string            `json:"billTerms"`
	LogoOnBills  bool              `json:"logoOnBills"`
	UsesCheques  bool              `json:"usesCheques"`
	Onboarded    bool              `json:"onboarded"`
	Plan         string            `json:"plan"`
	Language     string            `json:"language"`
	Templates    templates.ByField `json:",embed"`
	// UsesDeliveries only tells the app what to show.
	UsesDeliveries bool `json:"usesDeliveries"`
	Trail
}

// KindProfile declares Profile. Only an upload may name the picture, since only then are its bytes there.
var KindProfile = declare(declaration[Profile]{
	name: "profile", table: "profiles",
	fields: append(fields[Profile]{
		textField("name", func(p *Profile) *string { return &p.Name }, rules.Required(refusal.NameRequired, rules.UpTo(bounds.MaxName))).needs(Owner),
		textField("phone", func(p *Profile) *string { return &p.Phone }, rules.UpTo(bounds.MaxPhone)),
		textField("businessName", func(p *Profile) *string { return &p.BusinessName }, rules.UpTo(bounds.MaxName)),
		textField("profileImage", func(p *Profile) *string { return &p.ProfileImage }, rules.UpTo(bounds.MaxName)).laterWins().serverOnly(),
		textField("gstNumber", func(p *Profile) *string { return &p.GSTNumber }, rules.Optional(rules.GSTIN)),
		flagField("composition", func(p *Profile) *bool { return &p.Composition }),
		flagField("usesStock", func(p *Profile) *bool { return &p.UsesStock }),
		flagField("usesDeliveries", func(p *Profile) *bool { return &p.UsesDeliveries }).laterWins(),
		textField("state", func(p *Profile) *string { return &p.State }, rules.Optional(rules.State)),
		textField("udyamNumber", func(p *Profile) *string { return &p.UdyamNumber }, rules.Optional(rules.Udyam)),
		textField("businessType", func(p *Profile) *string { return &p.BusinessType }, rules.UpTo(bounds.MaxCategory)),
		textField("category", func(p *Profile) *string { return &p.Category }, rules.UpTo(bounds.MaxCategory)),
		textField("address", func(p *Profile) *string { return &p.Address }, rules.UpTo(bounds.MaxAddress)),
		textField("about", func(p *Profile) *string { return &p.About }, rules.UpTo(bounds.MaxAbout)),
		textField("upiId", func(p *Profile) *string { return &p.UPIID }, rules.Optional(rules.Code(rules.UPILayout, refusal.BadUPI))).needs(Owner),
		textField("bankHolder", func(p *Profile) *string { return &p.BankHolder }, rules.UpTo(bounds.MaxName)).needs(Owner),
		textField("bankName", func(p *Profile) *string { return &p.BankName }, rules.UpTo(bounds.MaxName)).needs(Owner),
		textField("bankAccount", func(p *Profile) *string { return &p.BankAccount }, rules.Optional(rules.BankCode(rules.BankAccountLayout, refusal.BadBankAccount))).needs(Owner),
		textField("bankIfsc", func(p *Profile) *string { return &p.BankIFSC }, rules.Optional(rules.BankCode(rules.IFSCLayout, refusal.BadIFSC))).needs(Owner),
		textField("billTerms", func(p *Profile) *string { return &p.BillTerms }, rules.UpTo(bounds.MaxTerms)),
		flagField("logoOnBills", func(p *Profile) *bool { return &p.LogoOnBills }),
		flagField("usesCheques", func(p *Profile) *bool { return &p.UsesCheques }),
		flagField("onboarded", func(p *Profile) *bool { return &p.Onboarded }).laterWins(),
		textField("plan", func(p *Profile) *string { return &p.Plan }, rules.OneOf("", freePlan, basicPlan, standardPlan, premiumPlan)).needs(Owner),
		textField("language", func(p *Profile) *string { return &p.Language }, rules.OneOf(contract.Languages...)).laterWins(),
	}, templateFields()...),
	mutations: []mutation{v1[EditProfile]()},
	conflicts: byField,
	least:     leastRoles{add: Owner, change: Manager},
	validateChange: func(ws *WorkingSet, before, profile Profile, wanted Values) error {
		switch {
		case wanted["plan"] == "":
			return refusal.OfField(refusal.BadValue, "plan")
		case profile.Name != before.Name && slices.ContainsFunc(ws.StaffNames, func(name string) bool { return SameName(name, profile.Name) }):
			return refusal.OfField(refusal.NameTaken, "name")
		case profile.Onboarded && profile.BusinessName == "":
			return refusal.OfField(refusal.BusinessNameRequired, "businessName")
		}
		return nil
	},
	merge: mergeProfile,
})

// EditProfile sets some fields of the profile.
type EditProfile = Edit[Profile]

// MergeProfile offers a device's copy of the profile.
type MergeProfile = Merge[Profile]

// OpenShop is the first command in every book.
type OpenShop struct{ OwnerName string }

// Name implements Command.
func (OpenShop) Name() string { return "shop.open" }

// Rows implements Command.
func (OpenShop) Rows() []Ref { return []Ref{refTo[Profile]("")} }

func (c OpenShop) apply(ws *WorkingSet, s Signature) (Effect, error) {
	profile := Profile{Name: c.OwnerName, Language: "en"}
	if err := declared[Profile]().check(&profile); err != nil {
		return Effect{}, err
	}
	s.By = profile.Name
	profile.Trail = s.newTrail()
	put(ws, profile)
	return declared[Profile]().created(&profile), nil
}

const (
	freePlan     = "free"
	basicPlan    = "basic"
	standardPlan = "standard"
	premiumPlan  = "premium"
)

// OnFreePlan tells whether the limits on customers and entries are the shop's. They are until it has chosen a plan.
func (p Profile) OnFreePlan() bool { return p.Plan == freePlan || p.Plan == "" }

// HasInvoices tells whether the shop's plan includes invoices.
func (p Profile) HasInvoices() bool { return p.Plan == standardPlan || p.Plan == premiumPlan }

// HasAlerts tells whether the shop's plan includes alerts.
func (p Profile) HasAlerts() bool { return p.Plan == standardPlan || p.Plan == premiumPlan }

// ShopName is what customers know the shop as.
func (p Profile) ShopName() string { return rules.OneLine(cmp.Or(p.BusinessName, p.Name)) }

// LanguageFor gives the language in which the shop speaks to a customer.
func (p Profile) LanguageFor(c Customer) string { return cmp.Or(c.Language, p.Language) }

// UPILink asks for an amount to be paid to the shop. Some apps misread an escaped @, or a + for a space.
// NPCI's linking specification asks for a reference in a link that is made for one payment.
func (p Profile) UPILink(amount money.Paise) string {
	name := strings.ReplaceAll(url.QueryEscape(p.ShopName()), "+", "%20")
	return "upi://pay?pa=" + p.UPIID + "&pn=" + name + "&am=" + amount.Decimal() + "&cu=INR&tr=" + rand.Text()[:16]
}

// Another account's profile is merged too, so the two need not have begun alike.
func mergeProfile(ws *WorkingSet, c *MergeProfile) (Effect, error) {
	d, stored, offered := declared[Profile](), Get[Profile](ws, ""), c.Row
	if err := cmp.Or(offered.CheckDecoded(), d.checkOffered(&offered)); err != nil {
		return Effect{}, err
	}
	joined, isNews, err := d.join(stored, offered, c.replayOnly)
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

// CheckDecoded refuses what is no template, as readWhole does for other rows. Blank members are dropped.
func (p *Profile) CheckDecoded() error {
	p.Templates = maps.Clone(p.Templates)
	maps.DeleteFunc(p.Templates, func(_ string, value any) bool { return dropEmpty(value) })
	for name, value := range p.Templates {
		if !slices.Contains(templates.Fields, name) {
			return refusal.New(refusal.UnknownMutation)
		}
		if _, isText := value.(string); !isText {
			return refusal.OfField(refusal.BadValue, name)
		}
	}
	return nil
}

func templateFields() fields[Profile] {
	all := fields[Profile]{{
		Field:          Field{Name: "reminderTemplates", Type: TypeObject, In: func(row Row) any { return &row.(*Profile).Templates }},
		isSharedColumn: true,
	}}
	for _, name := range templates.Fields {
		// Copies of a profile share the map, so a change replaces it.
		put := func(p *Profile, text string) {
			changed := templates.ByField{}
			maps.Copy(changed, p.Templates)
			changed[name], p.Templates = text, changed
		}
		all = append(all, field[Profile]{
			Field: Field{
				Name:   name,
				In:     func(row Row) any { return new(row.(*Profile).Templates.Text(name)) },
				IsZero: func(row Row) bool { return row.(*Profile).Templates.Text(name) == "" },
			},
			inSharedColumn: true,
			get:            func(p *Profile) any { return p.Templates.Text(name) },
			same:           func(a, b *Profile) bool { return a.Templates.Text(name) == b.Templates.Text(name) },
			copy:           func(to, from *Profile) { put(to, from.Templates.Text(name)) },
			set: func(p *Profile, value any) refusal.Code {
				text, isText := value.(string)
				if !isText {
					return refusal.BadValue
				}
				text, code := rules.Optional(rules.Template)(text)
				if code == "" {
					put(p, text)
				}
				return code
			},
		})
	}
	return all
}
