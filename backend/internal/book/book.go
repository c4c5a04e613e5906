// Package book keeps each shop's book in PostgreSQL. Apply is the only way to write to one.
package book

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Options are a Book's settings. The zero value will do.
type Options struct {
	// EnforcePlans makes Do refuse what the shop's plan does not allow.
	EnforcePlans bool
	// OnCommit hears of each shop whose book may have changed.
	OnCommit func(shopID uuid.UUID)
	// Now is the server's clock.
	Now func() time.Time
}

// Book is every shop's book.
type Book struct {
	pool    *pgxpool.Pool
	options Options
	turns   turns
	watcher Watcher
}

// New opens the books in a migrated database.
func New(pool *pgxpool.Pool, options Options) *Book {
	if options.OnCommit == nil {
		options.OnCommit = func(uuid.UUID) {}
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Book{pool: pool, options: options}
}

// Today is the date in India, by the server's clock.
func (b *Book) Today() string { return ledger.DateInIndia(b.options.Now()) }

// Apply runs work in one transaction that holds the shop's lock. Rows, balances and journal records commit together,
// and none of them does if work gives an error.
func (b *Book) Apply(ctx context.Context, actor journal.Actor, work func(*Writer) error) error {
	done, err := b.turns.wait(ctx, actor.ShopID)
	if err != nil {
		return err
	}
	defer done()

	wrote := false
	// Each statement after the lock must see what the last holder wrote, whatever the database's default.
	err = pgx.BeginTxFunc(ctx, b.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		w := newWriter(tx, actor, b.options.Now)
		w.watcher = b.watcher
		if err := w.lock(ctx); err != nil {
			return err
		}
		before := w.Head()
		err := work(w)
		if err == nil {
			err = w.postBalances(ctx)
		}
		wrote = err == nil && w.Head() != before
		return err
	})
	// A commit whose answer was lost may have happened all the same.
	if wrote {
		b.options.OnCommit(actor.ShopID)
	}
	return err
}

// Do applies one command for a caller who waits for the answer. A refusal comes back as the error, and leaves no trace.
func (b *Book) Do(ctx context.Context, actor journal.Actor, command ledger.Command) (ledger.Effect, error) {
	return b.doPrepared(ctx, actor, func(*Writer) (ledger.Command, error) { return command, nil })
}

// doPrepared is Do for a command that is made from the book, under the same lock.
func (b *Book) doPrepared(ctx context.Context, actor journal.Actor, prepare func(*Writer) (ledger.Command, error)) (effect ledger.Effect, err error) {
	err = b.Apply(ctx, actor, func(w *Writer) error {
		command, err := prepare(w)
		if err != nil {
			return err
		}
		if effect, err = w.DoOne(ctx, command); err != nil || !b.options.EnforcePlans {
			return err
		}
		return w.checkPlan(ctx, command, effect)
	})
	return effect, err
}

// Open starts a new shop's book, within the transaction that registers its owner.
func Open(ctx context.Context, tx pgx.Tx, shopID, userID uuid.UUID, ownerName string) error {
	w := newWriter(tx, journal.Actor{ShopID: shopID, UserID: userID, Source: journal.FromAPI}, time.Now)
	batch := &pgx.Batch{}
	w.version.QueueOpen(batch)
	w.version.QueueLock(batch)
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	w.profile.Name = ledger.Trim(ownerName)
	_, err := w.DoOne(ctx, ledger.OpenShop{OwnerName: ownerName})
	return err
}

// Shop reads one shop's book. Each call on the Reader sees the book as it then is.
func (b *Book) Shop(shopID uuid.UUID) *Reader { return &Reader{db: b.pool, shopID: shopID} }

// Read lends a Reader that sees one unchanging state of the book.
func (b *Book) Read(ctx context.Context, shopID uuid.UUID, read func(*Reader) error) error {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, b.pool, options, func(tx pgx.Tx) error {
		return read(&Reader{db: tx, shopID: shopID})
	})
}
