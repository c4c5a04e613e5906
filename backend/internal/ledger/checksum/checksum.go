// Package checksum sums a kind's rows, so that a device can tell whether its copy is the server's.
package checksum

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/contract"
)

// Version is the newest version of the field lists. Every earlier one is answered too.
var Version = contract.Checksum.Version

// Sum sums the rows of one kind, in any order.
type Sum struct {
	kind    *ledger.Kind
	version int
	fields  []ledger.Field
	rows    int
	sum     uint32
	// text is reused from row to row.
	text []byte
}

// New takes its fields from the contract, and not from the kind, so that a new field cannot change what an
// older app is told.
func New(kind *ledger.Kind, version int) *Sum {
	c := &Sum{kind: kind, version: version}
	for _, name := range contract.Checksum.Fields[kind.Name] {
		if contract.Checksum.Since[kind.Name][name] <= version {
			c.fields = append(c.fields, kind.Field(name))
		}
	}
	return c
}

func (c *Sum) String() string { return fmt.Sprintf("%d:%08x", c.rows, c.sum) }

// Add counts one row in.
func (c *Sum) Add(row ledger.Row) {
	c.text = c.text[:0]
	for _, f := range c.fields {
		if f.Type == ledger.TypeObject || f.Type == ledger.TypeList {
			c.addParts(f, row)
		} else if f.ZeroIsNone && f.IsZero(row) {
			c.addValue("")
		} else {
			c.addValue(f.In(row))
		}
	}
	for _, change := range c.kind.History(row) {
		c.addValue(&change.ID)
	}
	// The id goes last, where it stirs any difference before it through the whole hash.
	hash := fnv.New32a()
	_, _ = hash.Write(append(c.text, c.kind.Ref(row).ID...))
	c.rows++
	c.sum += hash.Sum32()
}

// addParts goes by way of JSON, where the fields of an object have their names.
func (c *Sum) addParts(f ledger.Field, row ledger.Row) {
	list := f.In(row)
	if f.Type == ledger.TypeObject {
		list = []any{list}
	}
	var objects []ledger.Values
	text, _ := json.Marshal(list, jsontext.AllowInvalidUTF8(true)) // plain data, which cannot fail
	_ = json.Unmarshal(text, &objects)
	for _, object := range objects {
		for _, name := range contract.Checksum.Parts[f.Name] {
			if contract.Checksum.Since[f.Name][name] <= c.version {
				c.addValue(object[name])
			}
		}
	}
}

// addValue takes a field's pointer, or one of an object's Values.
func (c *Sum) addValue(value any) {
	switch value := value.(type) {
	case *string:
		c.text = append(c.text, *value...)
	case *bool:
		c.text = strconv.AppendBool(c.text, *value)
	case *money.Paise:
		c.text = strconv.AppendInt(c.text, int64(*value), 10)
	case *int64:
		c.text = strconv.AppendInt(c.text, *value, 10)
	case string, bool, money.Paise:
		c.text = fmt.Append(c.text, value)
	}
	c.text = append(c.text, '\x1f')
}
