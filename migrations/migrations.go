// Package migrations holds the schema as numbered, forward-only SQL.
package migrations

import (
	"context"
	"embed"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed *.sql
var files embed.FS

// lockKey is "bahi" in ASCII.
const lockKey = 0x62616869

// Up brings the database to this build's schema. Servers that start together take turns.
// Each of first is called by the one server that is about to change an older schema, and can stop it.
func Up(ctx context.Context, pool *pgxpool.Pool, first ...func(stored Version) error) error {
	// goose's own locker polls by the second, and makes its version table before it locks.
	turn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer turn.Close(context.WithoutCancel(ctx))
	if _, err := turn.Exec(ctx, `SELECT pg_advisory_lock($1)`, lockKey); err != nil {
		return err
	}
	stored, err := Stored(ctx, turn)
	if err != nil {
		return err
	}
	behind, err := stored.IsBehind()
	if err != nil {
		return err
	}
	if behind && stored.Tables > 0 {
		for _, step := range first {
			if err := step(stored); err != nil {
				return err
			}
		}
	}

	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	// River numbers its own tables' migrations, and relies on the caller to run them one at a time.
	jobs, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = jobs.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}
