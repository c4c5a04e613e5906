package journal

import (
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Source says by which way a change came.
type Source string

// The ways into a book.
const (
	FromApp      Source = "app"
	FromImport   Source = "import"
	FromAPI      Source = "api"
	FromRecovery Source = "recovery"
	FromMove     Source = "move"
	FromRestore  Source = "restore"
)

// Actor is who is changing which shop's book, and from where.
type Actor struct {
	ShopID uuid.UUID
	UserID uuid.UUID
	Device string
	Source Source
}

// Record is one row of the journal.
type Record struct {
	Mark
	Verdict
	ChangeID string
	Name     string
	// RowID is "" for the profile.
	RowID   string
	By      string
	TypedAt time.Time
	Reason  string
	// Before and After are JSON objects, or nil.
	Before, After []byte
}

// QueueAppend adds records to the journal, in one statement.
func QueueAppend(batch *pgx.Batch, actor Actor, records []Record) {
	batch.Queue(`
		INSERT INTO journal (shop_id, user_id, device, source, version, stamp, change_id, digest, refusal, refused_field,
			name, row_id, actor, typed_at, reason, before, after)
		SELECT $1, $2, $3, $4, version, stamp, change_id::uuid, digest, refusal, refused_field,
			name, nullif(row_id, '')::uuid, actor, typed_at, reason, before, after
		FROM unnest($5::bigint[], $6::text[], $7::text[], $8::bytea[], $9::text[], $10::text[], $11::text[], $12::text[],
			$13::text[], $14::timestamptz[], $15::text[], $16::json[], $17::json[])
			AS r (version, stamp, change_id, digest, refusal, refused_field, name, row_id, actor, typed_at, reason, before, after)`,
		actor.ShopID, actor.UserID, actor.Device, actor.Source,
		column(records, func(r *Record) int64 { return r.Version }),
		column(records, func(r *Record) string { return r.Stamp }),
		column(records, func(r *Record) string { return r.ChangeID }),
		column(records, func(r *Record) []byte { return r.Digest }),
		column(records, func(r *Record) string { return r.Refusal }),
		column(records, func(r *Record) string { return r.RefusedField }),
		column(records, func(r *Record) string { return r.Name }),
		column(records, func(r *Record) string { return r.RowID }),
		column(records, func(r *Record) string { return r.By }),
		column(records, func(r *Record) time.Time { return r.TypedAt }),
		column(records, func(r *Record) string { return r.Reason }),
		column(records, func(r *Record) []byte { return r.Before }),
		column(records, func(r *Record) []byte { return r.After }))
}

func column[V any](records []Record, of func(*Record) V) []V {
	values := make([]V, len(records))
	for i := range records {
		values[i] = of(&records[i])
	}
	return values
}
