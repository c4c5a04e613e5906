package book

import (
	"time"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

// A columnType says how a field, most often text in Go and on the wire, is stored and read back.
type columnType struct {
	// read is SQL, in which %s stands for the column.
	read string
	// size is SQL for its bytes, or "" if they are few.
	size string
	// stored is given a pointer to the field.
	stored func(field any) any
}

var (
	asText    = columnType{"%s", "octet_length(%s)", func(field any) any { return *field.(*string) }}
	asID      = columnType{"coalesce(%s::text, '')", "", func(field any) any { return journal.StoredID(*field.(*string)) }}
	asDate    = columnType{"coalesce(to_char(%s::timestamp, 'YYYY-MM-DD'), '')", "", storedTime(time.DateOnly)}
	asInstant = columnType{`to_char(%s AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`, "", storedTime(time.RFC3339)}
	asPaise   = columnType{"%s", "", func(field any) any { return int64(*field.(*money.Paise)) }}
	asFlag    = columnType{"%s", "", func(field any) any { return *field.(*bool) }}
	asJSON    = columnType{"%s", "coalesce(octet_length(%s::text), 0)", storedJSON}
)

// A column ties a name in SQL to a field of one row.
type column struct {
	name  string
	kind  columnType
	field any
}

// storedTime gives null for "". What is no time stays text, for pgx to refuse.
func storedTime(layout string) func(any) any {
	return func(field any) any {
		text := *field.(*string)
		if text == "" {
			return nil
		}
		if at, err := time.Parse(layout, text); err == nil {
			return at
		}
		return text
	}
}

func storedJSON(field any) any {
	if history, is := field.(*ledger.History); is && *history == nil {
		return nil
	}
	text, _ := json.Marshal(field) // plain data, which cannot fail
	return text
}
