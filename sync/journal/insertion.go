package journal

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// few is the most rows that go quicker in a statement each, which needs no round trip of its own, than all in one.
const few = 4

// Queuer is a *pgx.Batch, or a transaction that has one.
type Queuer interface {
	Queue(sql string, args ...any) *pgx.QueuedQuery
}

// Inserter is a transaction that sends its queued statements before anything else.
type Inserter interface {
	Queuer
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// An Insertion adds rows to one table.
type Insertion struct {
	table   string
	columns []string
	// SQL inserts one row.
	SQL string
}

// NewInsertion prepares for rows that have a value for each of columns.
func NewInsertion(table string, columns ...string) Insertion {
	positions := make([]string, len(columns))
	for i := range positions {
		positions[i] = fmt.Sprint("$", i+1)
	}
	return Insertion{table, columns, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(columns, ", "), strings.Join(positions, ", "))}
}

// Insert adds count rows. values appends those of one row.
func (n Insertion) Insert(ctx context.Context, tx Inserter, count int, values func(to []any, row int) []any) error {
	if count <= few {
		for row := range count {
			tx.Queue(n.SQL, values(make([]any, 0, len(n.columns)), row)...)
		}
		return nil
	}
	reused := make([]any, 0, len(n.columns))
	_, err := tx.CopyFrom(ctx, pgx.Identifier{n.table}, n.columns, pgx.CopyFromSlice(count, func(row int) ([]any, error) {
		return values(reused, row), nil
	}))
	return err
}

// StoredID gives an id in the form that pgx sends quickest, and null for "". What is no id stays text, for pgx to refuse.
func StoredID(text string) any {
	if text == "" {
		return nil
	}
	id, err := uuid.Parse(text)
	if err != nil {
		return text
	}
	return StoredUUID(id)
}

// StoredUUID spares pgx the way round through text that it takes with a uuid.UUID.
func StoredUUID(id uuid.UUID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: true} }

// StoredIDs is StoredID for an array of ids that have been checked.
func StoredIDs(texts []string) []pgtype.UUID {
	ids := make([]pgtype.UUID, len(texts))
	for i, text := range texts {
		ids[i], _ = StoredID(text).(pgtype.UUID)
	}
	return ids
}
