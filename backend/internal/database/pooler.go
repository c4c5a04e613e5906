package database

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"bahi/migrations"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// isPooled tells whether something stands in for PostgreSQL. PostgreSQL greets a client with the id of the process
// that serves it, and a pooler has to make one up.
func isPooled(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	process, err := processOf(ctx, conn)
	return process != conn.PgConn().PID(), err
}

func processOf(ctx context.Context, conn *pgx.Conn) (process uint32, err error) {
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&process)
	return process, err
}

// RequireDirect refuses a pooler in transaction mode, for a command that will hold a session's lock over url.
func RequireDirect(ctx context.Context, url string) error {
	pool, err := Connect(ctx, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	shared, err := sharesSessions(ctx, pool)
	if shared {
		return errors.New("a pooler in transaction mode cannot lock: give the address of PostgreSQL itself in --direct-database-url")
	}
	return err
}

// migrate works over connections that can hold a session's lock, after checking that they can listen too.
// Through a pooler in transaction mode both would seem to work, and do nothing.
func migrate(ctx context.Context, pool *pgxpool.Pool, directURL string, first []func(migrations.Version) error) error {
	config, err := Parse(directURL)
	if err != nil {
		return fmt.Errorf("--direct-database-url: %w", err)
	}
	config.MaxConns = max(config.MaxConns, 2)
	direct, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer direct.Close()
	if err := checkDirect(ctx, pool, direct); err != nil {
		return err
	}
	return migrations.Up(ctx, direct, first...)
}

func checkDirect(ctx context.Context, pool, direct *pgxpool.Pool) error {
	given := direct.Config().ConnString() != pool.Config().ConnString()
	shared, err := sharesSessions(ctx, direct)
	switch {
	case err != nil && given:
		return fmt.Errorf("cannot reach the database; check that --direct-database-url is right: %w", err)
	case err != nil:
		return err
	case shared && given:
		return errors.New("--direct-database-url is a pooler's too: give the address of PostgreSQL itself")
	case shared:
		return errors.New("--database-url is a pooler in transaction mode, which cannot listen or lock: " +
			"give the address of PostgreSQL itself in --direct-database-url too")
	case given:
		return requireSameDatabase(ctx, pool, direct)
	}
	return nil
}

// sharesSessions alternates between two connections. A pooler in transaction mode either hands both the same process
// or moves one to another. A proxy that only passes sessions on does neither, and is as good as no proxy.
func sharesSessions(ctx context.Context, pool *pgxpool.Pool) (bool, error) {
	var conns [2]*pgx.Conn
	for i := range conns {
		held, err := pool.Acquire(ctx)
		if err != nil {
			return false, err
		}
		defer held.Release()
		conns[i] = held.Conn()
	}
	var served [2]uint32
	for _, i := range []int{0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1} {
		process, err := processOf(ctx, conns[i])
		if err != nil {
			return false, err
		}
		if process == served[1-i] || served[i] != 0 && process != served[i] {
			return true, nil
		}
		served[i] = process
	}
	return false, nil
}

// requireSameDatabase takes a lock by one address, and expects to find it taken by the other.
func requireSameDatabase(ctx context.Context, pool, direct *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, direct, func(tx pgx.Tx) error {
		key, free := rand.Int64(), false
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, key); err != nil {
			return err
		}
		if err := pool.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock($1)`, key).Scan(&free); err != nil || !free {
			return err
		}
		return errors.New("--database-url and --direct-database-url lead to different databases: give two addresses of the same one")
	})
}
