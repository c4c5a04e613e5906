// Package ledger holds the pure rules of a shop's book: its kinds of row, the commands that change them, and the error
// codes. It does no I/O. report.go is the smallest declaration of a kind.
package ledger

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bahi/backend/internal/ledger/refusal"
)

// A declaration is all that the server knows of one kind of row, whose type is R. The table's SQL, the readers of
// mutations and offers, checksums, pull, backup and Activity derive from it.
type declaration[R any] struct {
	name, table string
	// id is left out for a kind of which a shop has just one row.
	id func(*R) *string
	// fields has every field of R but the id and the Trail.
	fields[R]
	// mutations are the commands that a device may send.
	mutations []mutation
	conflicts conflictRule
	least     leastRoles

	// The rest is optional.

	// after is a kind that is sent and restored before this one, though it is no parent.
	after *Kind
	// dependents lists the rows that are written together with one of these, and so are loaded with it.
	dependents func(id string) []Ref
	// summary is what Activity shows of the row that an event is about. It is given the row without its lists.
	summary func(R) any
	// validate holds a rule that spans fields. It applies to merges too.
	validate func(R) error
	// validateChange holds a rule for Add and Edit alone, which may look at other rows. before is zero for a new row.
	validateChange func(ws *WorkingSet, before, after R, wanted Values) error
	// follow writes the rows that follow from one which Add or Edit has just stored, and lists them.
	follow func(*WorkingSet, R, Signature) []Ref
	// record, merge and replay replace History.with, mergeRow and replayChange.
	record func(History, Change) History
	merge  func(*WorkingSet, *Merge[R]) (Effect, error)
	replay func(row *R, late Step) error

	// declare sets these.
	kind  *Kind
	trail func(*R) *Trail
}

// Row is a pointer to a row of any kind.
type Row = any

// Kind is a declaration without its type, for code that treats all kinds alike.
type Kind struct {
	Name, Table string
	// Singleton is set for a kind of which a shop has one row, with no id.
	Singleton bool
	// Fields has every field of a row's JSON, the id and the Trail included. Links has those that name another row.
	Fields, Links []Field
	// Columns are the Fields, except where several share a column.
	Columns []Field
	// Summary is nil unless Activity shows a summary of the kind's rows.
	Summary func(Row) any
	rowType

	mutations []mutation
	least     leastRoles
	notFound  refusal.Code
	// depth is above that of every kind that must come before this one.
	depth int
}

// rowType is what needs the row's type. *declaration[R] implements it.
type rowType interface {
	// New makes an empty row.
	New() Row
	// Copy overwrites one row with another.
	Copy(to, from Row)
	// Ref names a row.
	Ref(Row) Ref
	// History gives a row's history.
	History(Row) History
	readOffer(text []byte) Command
}

var kinds []*Kind

var capital = regexp.MustCompile(`[A-Z]`)

// SnakeCase gives a kind's or a field's name as error codes and columns have it.
func SnakeCase(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) }

// Kinds lists the kinds of row, parents before their children.
func Kinds() []*Kind { return slices.Clone(kinds) }

// KindNames lists the names of the Kinds.
func KindNames() []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	return names
}

// KindNamed gives nil for a kind that this server does not know.
func KindNamed(name string) *Kind {
	if i := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Name == name }); i >= 0 {
		return kinds[i]
	}
	return nil
}

// KindOf gives the kind whose rows have the type R.
func KindOf[R any]() *Kind { return declared[R]().kind }

// declared finds a declaration by its type. Go would refuse a declaration whose functions name its own variable.
func declared[R any]() *declaration[R] {
	for _, kind := range kinds {
		if d, found := kind.rowType.(*declaration[R]); found {
			return d
		}
	}
	panic(fmt.Sprintf("%T is not a declared kind of row", *new(R)))
}

// declare adds a kind to the book. R must embed Trail.
func declare[R any, P interface {
	*R
	trail() *Trail
}](d declaration[R]) *Kind {
	if d.least.add == 0 || d.least.change == 0 {
		panic(d.name + " must declare the least roles that may add a row and change one")
	}
	k := &Kind{Name: d.name, Table: d.table, Singleton: d.id == nil, rowType: &d}
	k.mutations, k.least, k.notFound = d.mutations, d.least, refusal.Code(SnakeCase(d.name)+"_not_found")
	d.kind, d.trail = k, func(row *R) *Trail { return P(row).trail() }
	all := d.fields
	if !k.Singleton {
		k.depth, all = 1, append(fields[R]{storedField("id", TypeID, d.id)}, all...)
	}
	for _, f := range append(all,
		storedField("createdAt", TypeInstant, func(row *R) *string { return &d.trail(row).CreatedAt }),
		storedField("createdBy", TypeText, func(row *R) *string { return &d.trail(row).CreatedBy }),
		listField("history", func(row *R) *History { return &d.trail(row).History }),
	) {
		k.placeAfter(f.Parent)
		if f.sameKind {
			f.Parent = k
		}
		if !f.inSharedColumn {
			k.Columns = append(k.Columns, f.Field)
		}
		if !f.isSharedColumn {
			k.Fields = append(k.Fields, f.Field)
		}
		if f.Parent != nil {
			k.Links = append(k.Links, f.Field)
		}
	}
	k.placeAfter(d.after)
	// From here on d.fields has only what a command can set by name.
	d.fields = slices.DeleteFunc(slices.Clone(d.fields), func(f field[R]) bool { return f.set == nil })

	if d.summary != nil {
		k.Summary = func(row Row) any { return d.summary(*row.(*R)) }
	}
	if d.record == nil {
		d.record = History.with
	}
	if d.merge == nil {
		d.merge = d.mergeRow
	}
	if d.replay == nil {
		d.replay = d.replayChange
	}
	kinds = append(kinds, k)
	slices.SortFunc(kinds, func(a, b *Kind) int { return cmp.Or(a.depth-b.depth, cmp.Compare(a.Name, b.Name)) })
	return k
}

func (k *Kind) placeAfter(other *Kind) {
	if other != nil {
		k.depth = max(k.depth, other.depth+1)
	}
}

// Field gives one of the Fields, or the zero Field.
func (k *Kind) Field(name string) Field {
	if i := slices.IndexFunc(k.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return k.Fields[i]
	}
	return Field{}
}

// LinkTo gives the field in which the kind's rows name their parent of another kind, if they have one.
func (k *Kind) LinkTo(parent *Kind) (Field, bool) {
	if i := slices.IndexFunc(k.Links, func(f Field) bool { return f.Parent == parent }); i >= 0 && parent != k {
		return k.Links[i], true
	}
	return Field{}, false
}

func (*declaration[R]) New() Row                  { return new(R) }
func (*declaration[R]) Copy(to, from Row)         { *to.(*R) = *from.(*R) }
func (d *declaration[R]) History(row Row) History { return d.trail(row.(*R)).History }

func (d *declaration[R]) Ref(row Row) Ref {
	if d.id == nil {
		return Ref{Kind: d.kind}
	}
	return Ref{d.kind, *d.id(row.(*R))}
}

// IsRowMissing tells whether a code is a kind's own "not found".
func IsRowMissing(code refusal.Code) bool {
	return slices.ContainsFunc(kinds, func(k *Kind) bool { return k.notFound == code })
}
