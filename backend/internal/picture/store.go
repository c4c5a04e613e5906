package picture

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

var nameLayout = regexp.MustCompile(`^[A-Z2-7]+\.jpg$`)

// Store keeps each shop's picture in PostgreSQL, where every server finds it and every dump holds it.
type Store struct {
	pool *pgxpool.Pool
	book *book.Book
}

// NewStore makes a Store.
func NewStore(pool *pgxpool.Pool, shops *book.Book) *Store {
	return &Store{pool: pool, book: shops}
}

// Replace stores the picture and points the profile at it, in one transaction. It gives the new path.
func (s *Store) Replace(ctx context.Context, actor journal.Actor, small Small) (string, error) {
	name := rand.Text() + ".jpg"
	path := fmt.Sprintf("/pictures/%s/%s", actor.ShopID, name)
	return path, s.pointProfileAt(ctx, actor, path, `
		INSERT INTO pictures (shop_id, name, jpeg) VALUES ($1, $2, $3)
		ON CONFLICT (shop_id) DO UPDATE SET name = excluded.name, jpeg = excluded.jpeg`, actor.ShopID, name, []byte(small))
}

// Remove erases the picture, if there is one, and takes it off the profile.
func (s *Store) Remove(ctx context.Context, actor journal.Actor) error {
	return s.pointProfileAt(ctx, actor, "", `DELETE FROM pictures WHERE shop_id = $1`, actor.ShopID)
}

// pointProfileAt commits the profile's new path together with the statement that stores or erases the bytes.
func (s *Store) pointProfileAt(ctx context.Context, actor journal.Actor, path, statement string, args ...any) error {
	return s.book.Apply(ctx, actor, func(w *book.Writer) error {
		if _, err := w.DoOne(ctx, ledger.EditProfile{Fields: ledger.Values{"profileImage": path}}); err != nil {
			return err
		}
		return w.Exec(ctx, statement, args...)
	})
}

// JPEG gives the picture at the last two parts of a path that Replace gave.
func (s *Store) JPEG(ctx context.Context, shop, name string) ([]byte, error) {
	shopID, err := uuid.Parse(shop)
	if err != nil || !nameLayout.MatchString(name) {
		return nil, ledger.Refuse(ledger.NotFound)
	}
	var stored []byte
	err = s.pool.QueryRow(ctx, `SELECT jpeg FROM pictures WHERE shop_id = $1 AND name = $2`, shopID, name).Scan(&stored)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, ledger.Refuse(ledger.NotFound)
	}
	return stored, err
}
