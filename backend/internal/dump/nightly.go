package dump

import (
	"context"
	"log/slog"
	"time"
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
