package alerts

import (
	"cmp"
	"context"
	"time"
)

// restoredAt is when a restore of the database was last detected, or the zero time. A restored copy has no record of
// what was sent after it was made. Restoring a dump changes the object ids, and a point-in-time recovery or a failover
// begins a new timeline.
func (a *Alerts) restoredAt(ctx context.Context) (time.Time, error) {
	var at *time.Time
	err := a.pool.QueryRow(ctx, `
		INSERT INTO alerts_home AS home (identity, timeline)
		SELECT concat_ws('/', system_identifier, d.oid, 'alerts'::regclass::oid), left(pg_walfile_name(pg_current_wal_lsn()), 8)
		FROM pg_control_system(), pg_database d WHERE datname = current_database()
		ON CONFLICT (only_row) DO UPDATE SET identity = excluded.identity, timeline = excluded.timeline,
			restored_at = CASE WHEN home.identity <> excluded.identity OR home.timeline <> excluded.timeline THEN $1 ELSE home.restored_at END
		RETURNING restored_at`, a.Now()).Scan(&at)
	return *cmp.Or(at, &time.Time{}), err
}

// detectCopiedFiles counts a data directory that was copied into place as a restore. No copy can keep a file's ctime.
// PG_VERSION shows a whole copy, since PostgreSQL never writes it again. A tool that skips unchanged files sets the
// mtime of the alerts' own file back, which leaves its ctime the later of the two.
func (a *Alerts) detectCopiedFiles(ctx context.Context) error {
	var permitted bool
	err := a.pool.QueryRow(ctx, `SELECT has_function_privilege('pg_stat_file(text)', 'execute')`).Scan(&permitted)
	if err != nil || !permitted {
		return err
	}
	_, err = a.pool.Exec(ctx, `
		WITH placed AS (
			SELECT greatest(version.change, CASE WHEN own.change > own.modification THEN own.change END) AS at
			FROM pg_stat_file('PG_VERSION') version, pg_stat_file(pg_relation_filepath('alerts')) own
		)
		UPDATE alerts_home SET files_placed_at = greatest(files_placed_at, placed.at),
			restored_at = CASE WHEN placed.at > files_placed_at THEN $1 ELSE restored_at END
		FROM placed`, a.Now())
	return err
}
