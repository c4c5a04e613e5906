package main

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/carryover"
	"bahi/backend/internal/database"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
	"bahi/migrations"
)

// openDatabase is the database of a running server.
type openDatabase struct {
	pool *pgxpool.Pool
	// directURL passes no pooler, so a connection to it can listen and hold a session's lock.
	directURL string
	// newestDump is nil if no dumps are made. It gives the zero time before the first.
	newestDump func() time.Time
	close      func()
}

func (s *storage) openToServe(ctx context.Context, log *slog.Logger) (*openDatabase, error) {
	at, err := s.locate(ctx, log, false)
	if err != nil {
		return nil, err
	}
	pool, err := s.migrate(ctx, at, log)
	if err != nil {
		at.release()
		return nil, err
	}
	watchAccess, err := s.guardAccess(ctx, pool, at, log)
	if err != nil {
		pool.Close()
		at.release()
		return nil, err
	}
	var background sync.WaitGroup
	ctx, stopBackground := context.WithCancel(ctx)
	background.Go(func() { watchAccess(ctx) })
	db := &openDatabase{pool: pool, directURL: at.directURL, close: func() {
		stopBackground()
		background.Wait()
		pool.Close()
		at.release()
	}}
	switch store := s.dumpStore(); {
	case s.KeepDumpDays == 0 || s.NoDumps:
	case at.private == nil:
		var newest atomic.Value
		newest.Store(time.Time{})
		background.Go(func() {
			store.KeepNightlyShared(ctx, pool, at.directURL, func(at time.Time) { newest.Store(at) }, log)
		})
		db.newestDump = func() time.Time { return newest.Load().(time.Time) }
	default:
		background.Go(func() { store.KeepNightly(ctx, at.url, at.private.CreatedAt(), log) })
		db.newestDump = func() time.Time {
			_, newest := store.Newest()
			return newest
		}
	}
	return db, nil
}

// withDatabase lends a command a database that exists already, whatever its schema. A server may be running.
func (s *storage) withDatabase(ctx context.Context, work func(location) error) error {
	if err := s.checkFlags(); err != nil {
		return err
	}
	// A command that was given the wrong directory must not make a new database in it.
	if s.DatabaseURL == "" && !localdb.Exists(s.DataDir) {
		return fmt.Errorf("%s holds no database: pass the --data-dir or --database-url that the server uses", s.DataDir)
	}
	at, err := s.locate(ctx, newLog(slog.LevelWarn), true)
	if err != nil {
		return err
	}
	defer at.release()
	return work(at)
}

// location is a database that takes connections, whatever its schema.
type location struct {
	url, directURL string
	// private is nil unless this process runs it.
	private *localdb.DB
}

func (at location) release() {
	if at.private != nil {
		at.private.Stop()
	}
}

func (s *storage) locate(ctx context.Context, log *slog.Logger, joinRunning bool) (location, error) {
	if s.DatabaseURL != "" {
		return location{url: s.DatabaseURL, directURL: s.unpooledURL()}, nil
	}
	if url := localdb.RunningURL(s.DataDir); joinRunning && url != "" {
		return location{url: url, directURL: url}, nil
	}
	// In time, the dumps of an empty database would push out the good ones.
	if newest, _ := s.dumpStore().Newest(); newest != "" && !localdb.Exists(s.DataDir) {
		return location{}, fmt.Errorf("%s has no database, but there are dumps of one: run bahi restore %s, or move them away to start afresh", s.DataDir, newest)
	}
	private, err := localdb.Start(ctx, s.privateOptions(log))
	if err != nil {
		return location{}, err
	}
	return location{url: private.URL(), directURL: private.URL(), private: private}, nil
}

func (s *storage) privateOptions(log *slog.Logger) localdb.Options {
	return localdb.Options{Dir: s.DataDir, BinDir: s.PostgresBin, Log: log}
}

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

// checkSchema refuses a database whose schema is older or newer than this build's.
func (at location) checkSchema(ctx context.Context) (isEmpty bool, _ error) {
	stored, err := dump.Database{URL: at.directURL}.Schema(ctx)
	if err != nil || stored.Tables == 0 {
		return err == nil, err
	}
	behind, err := stored.IsBehind()
	if behind {
		return false, fmt.Errorf("the database has the older schema %s: start the server with this bahi first, which migrates it", stored)
	}
	return false, err
}
