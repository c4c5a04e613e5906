package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bahi/backend/internal/ledger/rules"
	"bahi/sync/contract"
)

// Role is what a member may do in a shop: Viewer < Helper < Manager < Owner. The zero Role allows nothing.
type Role = contract.Role

// The roles.
const (
	Viewer  = contract.Viewer
	Helper  = contract.Helper
	Manager = contract.Manager
	Owner   = contract.Owner
)

// RoleNamed gives the zero Role for a name that is no role's.
func RoleNamed(name string) Role { return contract.RoleNamed(name) }

// CorrectionTime is how long after a row's arrival the helper who added it may still correct it.
var CorrectionTime = contract.Limit[time.Duration]("correctionMinutes") * time.Minute

// leastRoles says who may add a row of a kind, and who may change one. A field can ask for another role: see needs.
type leastRoles struct{ add, change Role }

// A demand is what a command asks of its sender.
type demand struct {
	least Role
	// correctable lets whoever added the row a moment ago make the change too.
	correctable bool
}

// toAdd gives the least role that may add a row which has a value in some fields.
func (k *Kind) toAdd(isFilled func(Field) bool) Role {
	least := k.least.add
	for _, f := range k.Fields {
		if f.least > least && isFilled(f) {
			least = f.least
		}
	}
	return least
}

func (k *Kind) toAddRow(row Row) Role { return k.toAdd(func(f Field) bool { return !f.IsZero(row) }) }

// toChange gives the demand of a change to some fields, or of one that names none.
func (k *Kind) toChange(fields ...Values) demand {
	asked := demand{correctable: k.least.add == Helper}
	for _, values := range fields {
		for name := range values {
			own := k.Field(name).least
			asked = demand{max(asked.least, cmp.Or(own, k.least.change)), asked.correctable && own <= Helper}
		}
	}
	asked.least = cmp.Or(asked.least, k.least.change)
	return asked
}

// SameName is as a reader would judge it, since a row says who made it by name.
func SameName(one, other string) bool {
	visible := func(name string) string {
		return norm.NFKC.String(rules.OneLine(strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, name)))
	}
	return strings.EqualFold(visible(one), visible(other))
}

// Sender is the member whose commands are being judged.
type Sender struct {
	Name string
	Role Role
	// JustAdded has the rows that they added within the CorrectionTime.
	JustAdded map[Ref]bool
}

// Allows tells whether a command is within its sender's role. Only the owner may merge a row whole: see AllowedPart.
func (ws *WorkingSet) Allows(sender Sender, command Command) bool {
	if sender.Role == Owner {
		return true
	}
	if edit, isEdit := command.(EditEntry); isEdit && ws.withdrawsOwn(edit, sender.Name) {
		return sender.Role >= KindOf[Entry]().least.add
	}
	asked, ref := command.demand(ws), command.Rows()[0]
	if row := ws.Rows[ref]; row != nil && asked.correctable && sender.JustAdded[ref] && sender.Role >= ref.Kind.toAddRow(row) &&
		!slices.ContainsFunc(ref.Kind.History(row), func(c Change) bool { return c.By != sender.Name }) {
		return true
	}
	return sender.Role >= asked.least
}

func (c Add[R]) demand(*WorkingSet) demand { return demandOfAdd(KindOf[R](), c.Fields) }

// A delivery that differs from the book's would change it, so a helper's goes to the owner.
func (c AddEntry) demand(ws *WorkingSet) demand {
	if stored := Get[Entry](ws, rowID(c.ID)); stored.IsDelivery() && !stored.IsUnmarked() {
		if added, err := c.typed(); err == nil && !stored.hasMarkOf(added) {
			return demand{least: KindOf[Entry]().least.change}
		}
	}
	return demandOfAdd(KindOf[Entry](), c.Fields)
}

func demandOfAdd(kind *Kind, values Values) demand {
	return demand{least: kind.toAdd(func(f Field) bool { value, given := values[f.Name]; return given && value != "" })}
}

func (c AddInvoice) demand(*WorkingSet) demand {
	return demand{least: KindOf[Invoice]().toAddRow(&Invoice{Printed: c.Fields})}
}

// A value that the row already has asks for nothing, so that a record which was read can be sent back.
func (c Edit[R]) demand(ws *WorkingSet) demand {
	d, changed := declared[R](), maps.Clone(c.Fields)
	if row, err := d.find(ws, c.ID); err == nil {
		held := d.pick(&row, changed)
		maps.DeleteFunc(changed, func(name string, value any) bool { return value != nil && held[name] == value })
	}
	return d.kind.toChange(changed)
}

func (c EditEntry) demand(*WorkingSet) demand      { return KindOf[Entry]().toChange(c.Fields) }
func (Delete[R]) demand(*WorkingSet) demand        { return KindOf[R]().toChange() }
func (DeleteEntry) demand(*WorkingSet) demand      { return KindOf[Entry]().toChange() }
func (RestoreEntry) demand(*WorkingSet) demand     { return KindOf[Entry]().toChange() }
func (CancelInvoice) demand(*WorkingSet) demand    { return KindOf[Invoice]().toChange() }
func (UnimportEntry) demand(*WorkingSet) demand    { return demand{least: Manager} }
func (UnimportCustomer) demand(*WorkingSet) demand { return demand{least: Manager} }
func (OpenShop) demand(*WorkingSet) demand         { return demand{least: Owner} }
func (Merge[R]) demand(*WorkingSet) demand         { return demand{least: Owner} }

// Anyone may be told that a command could not be read.
func (unreadable) demand(*WorkingSet) demand { return demand{} }
