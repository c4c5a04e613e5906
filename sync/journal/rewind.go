package journal

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ErrRewound says that a device has seen a version which this database never had.
var ErrRewound = errors.New("the server was restored from an older dump")

// Position is where a shop is, beside what a device has seen of it.
type Position struct {
	Head    Mark
	rewound bool
}

// The head, and the stamp that the version $2 has here.
const readPosition = `
	SELECT version, stamp, CASE WHEN version = $2 THEN stamp
		ELSE (SELECT stamp FROM journal WHERE shop_id = $1 AND version = $2) END
	FROM shops WHERE shop_id = $1`

func (s *Position) scan(row pgx.Row, seen Mark) error {
	var stamp *string
	err := row.Scan(&s.Head.Version, &s.Head.Stamp, &stamp)
	s.rewound = seen != Mark{} && (stamp == nil || *stamp != seen.Stamp)
	return orNoShop(err)
}

// QueueRead fills s in once the batch is sent. A rewind does not fail the batch: ask Err.
func (s *Position) QueueRead(batch *pgx.Batch, shopID uuid.UUID, seen Mark) {
	batch.Queue(readPosition, shopID, seen.Version).QueryRow(func(row pgx.Row) error { return s.scan(row, seen) })
}

// Err gives ErrRewound unless what the device has seen lies on the way to Head.
func (s *Position) Err() error {
	if s.rewound {
		return ErrRewound
	}
	return nil
}

// CheckSeen is Err for a writer, who knows the head and so seldom needs to ask.
func CheckSeen(ctx context.Context, db Querier, shopID uuid.UUID, seen, head Mark) error {
	if seen == head || seen == (Mark{}) {
		return nil
	}
	var position Position
	if err := position.scan(db.QueryRow(ctx, readPosition, shopID, seen.Version), seen); err != nil {
		return err
	}
	return position.Err()
}
