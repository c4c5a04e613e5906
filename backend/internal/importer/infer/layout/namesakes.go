package layout

import (
	"regexp"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/sheet"
)

// identifying matches what cell.Words gives for the headings by which a shop tells two people of one name apart.
var identifying = regexp.MustCompile(`^([sdwc] o|(son|wife|daughter) of)( |$)|father|husband|pita|पिता|पति|वल्द|ਪਿਤਾ|ਪਤੀ|` +
	`^(khata|account|a c|customer|party|खाता|ਖਾਤਾ) (no|number|id|code|नंबर|नं|संख्या|ਨੰਬਰ|ਨੰ)$`)

// identifier follows one such column, to see whether a name comes with two values.
type identifier struct {
	*guess
	byName map[string]string
}

func (gs guesses) identifiers() (found []identifier) {
	for _, g := range gs.open(func(g *guess) bool { return identifying.MatchString(g.words) && !g.sense.Has(cell.Phone) }) {
		found = append(found, identifier{g, map[string]string{}})
	}
	return found
}

func (i identifier) note(name string, row sheet.Row) {
	if i.tellsApart || name == "" || cell.IsDitto(name) || cell.IsNothing(row.Cell(i.index)) || len(i.byName) > 200_000 {
		return
	}
	name, value := cell.Key(name), cell.Key(row.Cell(i.index))
	earlier, seen := i.byName[name]
	i.tellsApart, i.byName[name] = seen && earlier != value, value
}

// keepNamesakesApart makes such a column part of the address, which is how the book tells them apart.
func (t *Table) keepNamesakesApart(gs guesses) {
	for _, g := range gs.open(func(g *guess) bool { return g.tellsApart }) {
		g.role, t.Identifiers = Address, append(t.Identifiers, g.index)
	}
}
