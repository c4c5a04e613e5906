package dump

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/database"
	"bahi/migrations"
)

// lastNight is the latest 02:00 in India, when the shops are shut.
func lastNight(now time.Time) time.Time {
	const afterMidnightUTC = 20*time.Hour + 30*time.Minute
	return now.Add(-afterMidnightUTC).Truncate(24 * time.Hour).Add(afterMidnightUTC)
}

// isDue is false for a database that has not seen a night, so a first start costs nothing.
func (s Store) isDue(createdAt time.Time) bool {
	night := lastNight(s.Now())
	for _, dump := range s.list() {
		if dump.reason == Nightly && !dump.at.Before(night) {
			return false
		}
	}
	// A clock that was ahead when the database was made must not hold the dumps off.
	return createdAt.Before(night) || createdAt.After(s.Now().Add(24*time.Hour))
}

// KeepNightly dumps the private database each night, or as soon after as the computer is on, until ctx ends.
func (s Store) KeepNightly(ctx context.Context, url string, createdAt time.Time, log *slog.Logger) {
	// The clock is read every minute, since a long timer stands still while a laptop sleeps.
	repeat(ctx, func() time.Duration {
		if !s.isDue(createdAt) {
			return time.Minute
		}
		path, err := s.Add(ctx, url, Nightly)
		if ctx.Err() != nil {
			return 0
		}
		pause := time.Minute
		if err == nil {
			log.Info("the database was dumped", "file", path)
		} else {
			log.Error("the nightly dump failed, and will be tried again in an hour", "error", err)
			pause = time.Hour
		}
		if err := s.expire(ctx); err != nil && ctx.Err() == nil {
			log.Error("old dumps were not removed", "error", err)
		}
		return pause
	})
}

func repeat(ctx context.Context, work func() (pause time.Duration)) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(work()):
		}
	}
}

// ForURL gives the store of a database that is not the private one. Its dumps have a tag of their own, so that databases
// which share a folder never count or remove each other's.
func (s Store) ForURL(url string) Store {
	s.tag = fmt.Sprintf("-at-%.4x", sha256.Sum256([]byte(Database{URL: url}.String())))
	return s
}

// KeepNightlyShared is KeepNightly for each of the servers that share a database. Whichever comes first makes the
// dump, in its own folder. It calls newest with the time of the last dump that any of them made.
func (s Store) KeepNightlyShared(ctx context.Context, pool *pgxpool.Pool, directURL string, newest func(time.Time), log *slog.Logger) {
	if _, err := (Database{directURL, s.BinDir}).findTools(ctx); err != nil && ctx.Err() == nil {
		log.Error("the database cannot be dumped from this machine: mend that, or pass --no-dumps if it is backed up in another way", "error", err)
	}
	var expiredFor time.Time
	repeat(ctx, func() time.Duration {
		nights, err := readNights(ctx, pool, s.Now())
		if err != nil { // the database is away, which the log says elsewhere
			return time.Minute
		}
		newest(nights.newest())
		pause := time.Minute
		if nights.isDue(s.Now()) {
			made, err := s.addNightlyOnce(ctx, directURL, log)
			if made || ctx.Err() != nil {
				return 0
			}
			if err != nil {
				log.Error("the nightly dump failed, and will be tried again in an hour", "error", err)
				pause = time.Hour
			}
		}
		if night := lastNight(s.Now()); !night.Equal(expiredFor) {
			expiredFor = night
			if err := s.expire(ctx, nights.made...); err != nil && ctx.Err() == nil {
				log.Error("old dumps were not removed", "error", err)
			}
		}
		return pause
	})
}

// addNightlyOnce holds a session's lock, which is freed if this server dies, so that another takes the night over.
func (s Store) addNightlyOnce(ctx context.Context, url string, log *slog.Logger) (made bool, _ error) {
	conn, err := database.Dial(ctx, url)
	if err != nil {
		return false, err
	}
	defer conn.Close(context.WithoutCancel(ctx))
	var ours bool
	if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(hashtextextended('nightly dump', 0))`).Scan(&ours); err != nil || !ours {
		return false, err
	}
	if nights, err := readNights(ctx, conn, s.Now()); err != nil || !nights.isDue(s.Now()) {
		return false, err
	}
	path, err := s.Add(ctx, url, Nightly)
	if err != nil {
		return false, err
	}
	dump, _ := s.parse(path)
	if _, err := conn.Exec(ctx, `INSERT INTO nightly_dumps (at, made) VALUES ($1, true) ON CONFLICT (at) DO UPDATE SET made = true`, dump.at); err != nil {
		return false, err
	}
	log.Info("the database was dumped", "file", path)
	return true, nil
}

// nights is what the database remembers of its nightly dumps.
type nights struct {
	// made is newest first.
	made []time.Time
	// latest is the newest of them, or else when they began to count.
	latest time.Time
}

// readNights passes over the future, so that a clock that was once ahead does not hold the dumps off.
func readNights(ctx context.Context, db migrations.Querier, now time.Time) (n nights, err error) {
	err = db.QueryRow(ctx, `
		SELECT ARRAY(SELECT at FROM nightly_dumps WHERE made AND at < $1 ORDER BY at DESC LIMIT 400), coalesce(max(at), 'epoch')
		FROM nightly_dumps WHERE at < $1`, now.Add(time.Hour)).Scan(&n.made, &n.latest)
	return n, err
}

func (n nights) isDue(now time.Time) bool { return n.latest.Before(lastNight(now)) }

func (n nights) newest() time.Time { return append(n.made, time.Time{})[0] }
