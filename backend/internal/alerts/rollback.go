package alerts

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
)

// A snapshot that is rolled back looks just like a server that was off since it was taken. Either leaves alerts whose
// time passed with nobody at work, and only those can have gone already.
const (
	// restartTime is how late an ordinary restart makes an alert.
	restartTime = 5 * time.Minute
	// idleAfter ends a run of work. A backlog makes progress sooner, since an attempt ends within jobTimeout.
	idleAfter = 2 * jobTimeout
)

// mayHaveGone reports whether a database that has since been rolled back could have sent the alert. Its error may be a
// snooze.
func (a *Alerts) mayHaveGone(ctx context.Context, shopID uuid.UUID, s snapshot) (bool, error) {
	due, until := a.Quiet.firstChance(s.DueAt), a.startedAt
	wasMissed := s.workingSince.Sub(due) > restartTime
	history, canAsk := a.Senders[s.Channel].(History)
	if !canAsk {
		return wasMissed, nil
	}
	if wasMissed {
		if back, err := a.isDeviceBack(ctx, shopID, due); err != nil || !back {
			return false, cmp.Or(err, river.JobSnooze(time.Minute))
		}
		if s.workingSince.After(until) {
			until = s.workingSince
		}
	}
	if !due.Before(until) {
		return false, nil
	}
	sent, answered := history.SentBetween(ctx, s.recipient(), due, until)
	if !answered {
		return false, river.JobSnooze(time.Minute)
	}
	return sent, nil
}

// isDeviceBack reports whether one of the shop's devices, if it has any, has had a minute to bring the entries that the
// server lacks. Until then a balance may be stale.
func (a *Alerts) isDeviceBack(ctx context.Context, shopID uuid.UUID, since time.Time) (back bool, err error) {
	err = a.pool.QueryRow(ctx, `
		SELECT coalesce(bool_or(last_seen_at BETWEEN $2 AND $3), true) FROM sign_ins JOIN members m ON m.id = member_id
		WHERE m.shop_id = $1 AND NOT hand_over AND NOT ended`,
		shopID, since, a.Now().Add(-time.Minute)).Scan(&back)
	return back, err
}

// home is what the database knows of its own past.
type home struct {
	// restoredAt is when a restore was last detected. A restored copy has no record of what was sent after it was made.
	restoredAt time.Time
	// workingSince is when the servers began their present run of work on alerts.
	workingSince time.Time
}

// visitHome notes that a server is at work. Restoring a dump changes the object ids, and a point-in-time recovery or a
// failover begins a new timeline.
func (a *Alerts) visitHome(ctx context.Context) (h home, err error) {
	err = a.pool.QueryRow(ctx, `
		INSERT INTO alerts_home AS home (identity, timeline)
		SELECT concat_ws('/', system_identifier, d.oid, 'alerts'::regclass::oid), left(pg_walfile_name(pg_current_wal_lsn()), 8)
		FROM pg_control_system(), pg_database d WHERE datname = current_database()
		ON CONFLICT (only_row) DO UPDATE SET identity = excluded.identity, timeline = excluded.timeline,
			restored_at = CASE WHEN home.identity <> excluded.identity OR home.timeline <> excluded.timeline THEN $1 ELSE home.restored_at END,
			worked_at = $1, working_since = CASE WHEN home.worked_at > $2 THEN home.working_since ELSE $1 END
		RETURNING coalesce(restored_at, 'epoch'), coalesce(working_since, $1)`, a.Now(), a.Now().Add(-idleAfter)).Scan(&h.restoredAt, &h.workingSince)
	return h, err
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
