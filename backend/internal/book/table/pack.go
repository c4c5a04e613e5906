package table

import (
	"slices"

	"github.com/go-json-experiment/json"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

// Pack gives rows as columns, with just the fields that they would have as objects.
func (t *Table) Pack(rows []ledger.Row) journal.Columns {
	// An object leaves out some fields when they are empty, and the empty row shows which.
	var alwaysSent map[string]any
	blank, _ := json.Marshal(t.Kind.New()) // plain data, which cannot fail
	_ = json.Unmarshal(blank, &alwaysSent)

	columns := map[string]journal.Column{}
	for _, f := range t.Kind.Fields {
		if _, always := alwaysSent[f.Name]; always {
			columns[f.Name] = pack(f, rows)
		} else if slices.ContainsFunc(rows, func(row ledger.Row) bool { return !f.IsZero(row) }) {
			columns[f.Name] = journal.Listed(rows, func(row ledger.Row) any {
				if f.IsZero(row) {
					return nil
				}
				return f.In(row)
			})
		}
	}
	return journal.Columns{Count: len(rows), Fields: columns}
}

func pack(f ledger.Field, rows []ledger.Row) journal.Column {
	text := func(row ledger.Row) string { return *f.In(row).(*string) }
	switch f.In(rows[0]).(type) {
	case *string:
		if f.Name == "id" {
			return journal.IDs(rows, text)
		} else if f.Type == ledger.TypeInstant {
			return journal.Instants(rows, text)
		}
		return journal.Picked(rows, text)
	case *bool:
		return journal.Picked(rows, func(row ledger.Row) bool { return *f.In(row).(*bool) })
	case *money.Paise:
		return journal.Listed(rows, func(row ledger.Row) int64 { return int64(*f.In(row).(*money.Paise)) })
	}
	return journal.Listed(rows, f.In)
}
