package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/carryover"
	"bahi/backend/internal/database"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
	"bahi/migrations"
)

// migrate dumps the database first, if that has anything to lose. It also finishes a restore that was cut short.
func (s *storage) migrate(ctx context.Context, at location, log *slog.Logger) (*pgxpool.Pool, error) {
	pool, err := database.Open(ctx, at.url, at.directURL, func(stored migrations.Version) error {
		if s.NoDumps {
			return nil
		}
		path, err := s.dumpStore().AddBeforeMigrating(ctx, at.directURL, stored)
		if err != nil {
			return fmt.Errorf("the database was not migrated, because it could not be dumped first (--no-dumps goes on without): %w", err)
		}
		log.Info("the database was dumped before migrating", "file", path)
		return nil
	})
	if err == nil {
		if _, err = carryover.Finish(ctx, pool); err == nil {
			return pool, nil
		}
		pool.Close()
	}
	if at.private != nil {
		err = localdb.BlameDisk(s.DataDir, err)
	}
	return nil, err
}

// outdatedSchema is zero unless the database has an older schema than this build's. A newer one is an error.
func (s *storage) outdatedSchema(ctx context.Context, at location) (none migrations.Version, err error) {
	stored, err := dump.Database{URL: at.directURL}.Schema(ctx)
	if err != nil {
		return none, err
	}
	if behind, err := stored.IsBehind(); !behind {
		return none, err
	}
	return stored, nil
}

func errOlderSchema(stored migrations.Version) error {
	return fmt.Errorf("the database has the older schema %s: start the server with this bahi first, which migrates it", stored)
}
