package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bahi/sync/contract"
)

// Templates has the owner's own wording of a reminder in each language, by field name; "" is the built-in wording.
// They share one column, but each is a field of its own in JSON, in edits and in histories, so that edits in two
// languages merge. Decoding a profile puts every unknown member here too, which is why the values may be of any type.
type Templates map[string]any

// TemplateFields names each language's template: reminderTemplateHi for hi, and reminderTemplateHiLatn for hi-Latn.
var TemplateFields = func() (names []string) {
	for _, code := range contract.Languages {
		names = append(names, "reminderTemplate"+strings.ToUpper(code[:1])+strings.ReplaceAll(code[1:], "-", ""))
	}
	return names
}()

// Text gives one template.
func (t Templates) Text(name string) string {
	text, _ := t[name].(string)
	return text
}

// Scan reads the stored JSON, and gives a blank to each language that has been added since it was stored.
func (t *Templates) Scan(stored any) error {
	*t = Templates{}
	for _, name := range TemplateFields {
		(*t)[name] = ""
	}
	return readJSON(fmt.Appendf(nil, "%s", stored), t)
}

// CheckDecoded refuses what is no template, as readWhole does for other rows. Blank members are dropped.
func (p *Profile) CheckDecoded() error {
	p.Templates = maps.Clone(p.Templates)
	maps.DeleteFunc(p.Templates, func(_ string, value any) bool { return dropEmpty(value) })
	for name, value := range p.Templates {
		if !slices.Contains(TemplateFields, name) {
			return Refuse(UnknownMutation)
		}
		if _, isText := value.(string); !isText {
			return RefuseField(BadValue, name)
		}
	}
	return nil
}

func templateFields() fields[Profile] {
	all := fields[Profile]{{
		Field:          Field{Name: "reminderTemplates", Type: TypeObject, In: func(row Row) any { return &row.(*Profile).Templates }},
		isSharedColumn: true,
	}}
	for _, name := range TemplateFields {
		// Copies of a profile share the map, so a change replaces it.
		put := func(p *Profile, text string) {
			changed := Templates{}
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
			set: func(p *Profile, value any) Code {
				text, isText := value.(string)
				if !isText {
					return BadValue
				}
				text, code := optional(cleanTemplate)(text)
				if code == "" {
					put(p, text)
				}
				return code
			},
		})
	}
	return all
}
