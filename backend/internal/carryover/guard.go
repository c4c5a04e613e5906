package carryover

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// failoverGap is how far a database at a URL may seem to have gone back, and still be taken for a standby that was up
// to date. To sign every shop out at each failover would do more harm than its last seconds can.
const failoverGap = 5 * time.Minute

// A Guard ends every sign-in, recovery code and link of a database that went back in time by other means than bahi
// restore, since it cannot tell which had been revoked. It is for one goroutine.
type Guard struct {
	// DataDir has the private database, and is "" for one at a URL.
	DataDir string
	// Trust leaves access as it is.
	Trust bool
	// servedAt is what this server last wrote.
	servedAt time.Time
}

type querier interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// placeAtURL changes with pg_restore, which makes the table anew, and with a recovery or a failover, which begin a timeline.
const placeAtURL = `(
	SELECT concat_ws('/', system_identifier, 'access_home'::regclass::oid, left(pg_walfile_name(pg_current_wal_lsn()), 8))
	FROM pg_control_system())`

// WentBack changes nothing. It is false for a schema from before the guard.
func (g *Guard) WentBack(ctx context.Context, db querier) (bool, error) {
	var guarded bool
	if err := db.QueryRow(ctx, `SELECT to_regclass('access_home') IS NOT NULL`).Scan(&guarded); err != nil || !guarded || g.Trust {
		return false, err
	}
	var was, is string
	var servedAt, now time.Time
	err := db.QueryRow(ctx, `SELECT place, served_at, `+placeAtURL+`, now() FROM access_home`).Scan(&was, &servedAt, &is, &now)
	switch {
	case err != nil || was == "":
		return false, err
	case g.DataDir != "":
		return isCopied(g.DataDir, was)
	case !g.servedAt.IsZero(): // a server that stayed up knows how much is missing, however long the database was away
		return g.servedAt.Sub(servedAt) > failoverGap, nil
	}
	return was != is && now.Sub(servedAt) > failoverGap, nil
}

// Enforce resets access if the database went back, and records where and when it was last served.
func (g *Guard) Enforce(ctx context.Context, pool *pgxpool.Pool) (wasReset bool, _ error) {
	var marker string
	var servedAt time.Time
	err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) (err error) {
		// Of several servers, only the first must reset access, or it would undo the logins that followed.
		if _, err := tx.Exec(ctx, `SELECT FROM access_home FOR UPDATE`); err != nil {
			return err
		}
		if wasReset, err = g.WentBack(ctx, tx); wasReset {
			_, err = tx.Exec(ctx, `
				UPDATE users SET recovery_hash = NULL WHERE recovery_hash IS NOT NULL;
				DELETE FROM sign_ins; DELETE FROM password_resets; DELETE FROM customer_links`)
		}
		if err == nil && g.DataDir != "" {
			marker, err = newMarker(g.DataDir)
		}
		if err != nil {
			return err
		}
		const note = `UPDATE access_home SET place = coalesce(nullif($1, ''), ` + placeAtURL + `), served_at = now() RETURNING served_at`
		return tx.QueryRow(ctx, note, marker).Scan(&servedAt)
	})
	if err != nil {
		return false, err
	}
	g.servedAt = servedAt
	if marker != "" {
		removeOtherMarkers(g.DataDir, marker)
	}
	return wasReset, nil
}
