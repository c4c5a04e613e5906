package journal

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ErrNoShop says that a shop has no version row, so it is gone or never was.
var ErrNoShop = errors.New("no such shop")

// Querier is a pool or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// Mark names one version of a shop. A restored database counts through the same numbers again, but never with the
// same stamps. The zero Mark is the empty book.
type Mark struct {
	Version int64  `json:"version"`
	Stamp   string `json:"stamp"`
}

// Next gives the version after m.
func (m Mark) Next() Mark {
	return Mark{m.Version + 1, hex.EncodeToString(binary.BigEndian.AppendUint64(nil, rand.Uint64()))} // it need only differ, not be secret
}

// Head gives a shop's newest version.
func Head(ctx context.Context, db Querier, shopID uuid.UUID) (Mark, error) {
	var position Position
	err := position.ReadHead(ctx, db, shopID)
	return position.Head, err
}

// VersionRow is a shop's counter, as a transaction that has locked it sees it.
type VersionRow struct {
	ShopID uuid.UUID
	Head   Mark
	// StoredBytes is an estimate of what the shop takes on disk.
	StoredBytes int64
	// Held counts the changes that wait for the owner.
	Held int
	// Locked is false until the row has been read.
	Locked bool
	clock  time.Time
}

// QueueOpen creates the version row of a new shop.
func (v *VersionRow) QueueOpen(batch *pgx.Batch) {
	batch.Queue(`INSERT INTO shops (shop_id) VALUES ($1)`, v.ShopID)
}

// QueueLock reads the row and holds it until commit, which makes version order commit order.
// A sequence or a timestamp would let a slow writer commit behind a reader's cursor.
func (v *VersionRow) QueueLock(batch *pgx.Batch) {
	batch.Queue(lockVersionRow, StoredUUID(v.ShopID)).QueryRow(v.scan)
}

// QueueTryLock is QueueLock, but leaves Locked false if another holds the row or the shop is gone.
func (v *VersionRow) QueueTryLock(batch *pgx.Batch) {
	batch.Queue(lockVersionRow+" SKIP LOCKED", StoredUUID(v.ShopID)).QueryRow(func(row pgx.Row) error {
		if err := v.scan(row); !errors.Is(err, ErrNoShop) {
			return err
		}
		return nil
	})
}

const lockVersionRow = `SELECT version, stamp, clock, stored_bytes, held FROM shops WHERE shop_id = $1 FOR NO KEY UPDATE`

func (v *VersionRow) scan(row pgx.Row) error {
	err := row.Scan(&v.Head.Version, &v.Head.Stamp, &v.clock, &v.StoredBytes, &v.Held)
	v.Locked = err == nil
	return orNoShop(err)
}

// Tick gives the server's time for a change: now, or else a millisecond after the one before.
func (v *VersionRow) Tick(now time.Time) time.Time {
	v.clock = v.clock.Add(time.Millisecond)
	if now = now.Truncate(time.Millisecond); now.After(v.clock) {
		v.clock = now
	}
	return v.clock
}

// QueueSave writes the row back.
func (v *VersionRow) QueueSave(batch *pgx.Batch) {
	batch.Queue(`UPDATE shops SET version = $2, stamp = $3, clock = $4, stored_bytes = $5, held = $6 WHERE shop_id = $1`,
		StoredUUID(v.ShopID), v.Head.Version, v.Head.Stamp, v.clock, v.StoredBytes, v.Held)
}

func orNoShop(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNoShop
	}
	return err
}

// ErrRewound says that a device has seen a version which this database never had.
var ErrRewound = errors.New("the server was restored from an older dump")

// Position is where a shop is, beside what a device has seen of it.
type Position struct {
	Head Mark
	// Held counts the changes that wait for the owner.
	Held    int
	rewound bool
}

// ReadHead reads where the shop is, with no regard to any device.
func (p *Position) ReadHead(ctx context.Context, db Querier, shopID uuid.UUID) error {
	return orNoShop(db.QueryRow(ctx, `SELECT version, stamp, held FROM shops WHERE shop_id = $1`, shopID).Scan(&p.Head.Version, &p.Head.Stamp, &p.Held))
}

// The head, and the stamp that the version $2 has here.
const readPosition = `
	SELECT version, stamp, held, CASE WHEN version = $2 THEN stamp
		ELSE (SELECT stamp FROM journal WHERE shop_id = $1 AND version = $2) END
	FROM shops WHERE shop_id = $1`

func (p *Position) scan(row pgx.Row, seen Mark) error {
	var stamp *string
	err := row.Scan(&p.Head.Version, &p.Head.Stamp, &p.Held, &stamp)
	p.rewound = seen != Mark{} && (stamp == nil || *stamp != seen.Stamp)
	return orNoShop(err)
}

// QueueRead fills p in once the batch is sent. A rewind does not fail the batch: ask Err.
func (p *Position) QueueRead(batch *pgx.Batch, shopID uuid.UUID, seen Mark) {
	batch.Queue(readPosition, shopID, seen.Version).QueryRow(func(row pgx.Row) error { return p.scan(row, seen) })
}

// Err gives ErrRewound unless what the device has seen lies on the way to Head.
func (p *Position) Err() error {
	if p.rewound {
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
