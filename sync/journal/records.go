package journal

import (
	"context"
	"time"

	"github.com/google/uuid"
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
	StoredReceipt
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

var appending = NewInsertion("journal", "shop_id", "user_id", "device", "source", "version", "stamp", "change_id", "digest",
	"refusal", "refused_field", "name", "row_id", "actor", "typed_at", "reason", "before", "after")

// Append adds records to the journal.
func Append(ctx context.Context, tx Inserter, actor Actor, records []Record) error {
	shared := []any{StoredUUID(actor.ShopID), StoredUUID(actor.UserID), actor.Device, string(actor.Source)}
	return appending.Insert(ctx, tx, len(records), func(to []any, i int) []any {
		r := &records[i]
		return append(append(to, shared...), r.Version, r.Stamp, StoredID(r.ChangeID), r.ContentHash,
			r.Refusal, r.RefusedField, r.Name, StoredID(r.RowID), r.By, r.TypedAt, r.Reason, r.Before, r.After)
	})
}
