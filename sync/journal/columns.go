package journal

import (
	"time"

	"github.com/google/uuid"
)

// Columns are rows of one kind, written field by field. They are half the bytes of objects once compressed,
// and far quicker to write and to read. sync/contract/columns.json has an example.
type Columns struct {
	Count  int               `json:"count"`
	Fields map[string]Column `json:"fields"`
}

// Column is one field of every row. It has one list: Values, IDs or Instants. A row takes the item that Picks names
// for it, or else the only item, or else the item at its own index.
type Column struct {
	// Values holds null for a row that lacks the field.
	Values any `json:"values,omitempty"`
	// IDs holds UUIDs, sixteen bytes to each.
	IDs []byte `json:"ids,omitempty"`
	// Instants holds the milliseconds from the one before, and for the first from 1970.
	Instants []int64 `json:"instants,omitempty"`
	Picks    []int   `json:"picks,omitempty"`
}

// Listed writes out each row's value.
func Listed[R, V any](rows []R, field func(R) V) Column {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = field(row)
	}
	return Column{Values: values}
}

// Picked writes each different value once, for a field whose values repeat.
func Picked[R any, V comparable](rows []R, field func(R) V) Column {
	var values []V
	positions, picks := map[V]int{}, make([]int, len(rows))
	for i, row := range rows {
		value := field(row)
		index, met := positions[value]
		if !met {
			index, positions[value], values = len(values), len(values), append(values, value)
		}
		picks[i] = index
	}
	if len(values) == 1 || len(values) == len(rows) {
		picks = nil
	}
	return Column{Values: values, Picks: picks}
}

// IDs packs a field that holds a UUID in every row. Anything else is listed as it is.
func IDs[R any](rows []R, field func(R) string) Column {
	packed := make([]byte, 0, len(rows)*len(uuid.Nil))
	for _, row := range rows {
		id, err := uuid.Parse(field(row))
		if err != nil {
			return Listed(rows, field)
		}
		packed = append(packed, id[:]...)
	}
	return Column{IDs: packed}
}

// Instants packs a field that holds an instant in every row. Anything else is listed as it is.
func Instants[R any](rows []R, field func(R) string) Column {
	steps := make([]int64, len(rows))
	var before int64
	for i, row := range rows {
		at, err := time.Parse(time.RFC3339, field(row))
		if err != nil {
			return Listed(rows, field)
		}
		steps[i], before = at.UnixMilli()-before, at.UnixMilli()
	}
	return Column{Instants: steps}
}
