package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/carryover"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
)

const (
	guardEvery = 10 * time.Second
	wentBack   = "the database is a copy or has gone back in time, so every device is signed out, and recovery codes and customers' links are stopped. " +
		"Devices keep their entries, and hand back later passwords and deletions when they next connect"
)

func (s *storage) newGuard() *carryover.Guard {
	if s.DatabaseURL != "" {
		return &carryover.Guard{Trust: s.TrustCopy}
	}
	return &carryover.Guard{Trust: s.TrustCopy, DataDir: s.DataDir}
}

// guardAccess comes before the first request. It gives what must then run for as long as the server does.
func (s *storage) guardAccess(ctx context.Context, pool *pgxpool.Pool, at location, log *slog.Logger) (watch func(context.Context), _ error) {
	guard := s.newGuard()
	settle := func(ctx context.Context) error {
		wasReset, err := guard.Enforce(ctx, pool)
		if wasReset {
			log.Error(wentBack)
		}
		return err
	}
	isCopy, err := guard.WentBack(ctx, pool)
	if isCopy && !s.NoDumps {
		// A link that has stopped cannot be made again, so a planned move needs a way back.
		if path, err := s.dumpStore().Add(ctx, at.directURL, dump.BeforeSignOut); err != nil {
			log.Error("the database could not be dumped before its devices are signed out", "error", err)
		} else {
			log.Error("if this copy is the newest, as in a planned move, undo what follows with bahi restore --trust-dump", "file", path)
		}
	}
	if err == nil {
		err = settle(ctx)
	}
	if err != nil {
		if at.private != nil {
			err = localdb.BlameDisk(s.DataDir, err)
		}
		return nil, fmt.Errorf("cannot tell whether the database is an older copy: %w", err)
	}

	// A failure below means that the database is unavailable, which is logged elsewhere.
	if at.private != nil {
		// Once more at the stop, which outdates a copy that was made while the server ran.
		return func(ctx context.Context) {
			<-ctx.Done()
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
			defer cancel()
			// One that went back meanwhile is left to the next start, which dumps it first.
			if isCopy, err := guard.WentBack(ctx, pool); err == nil && !isCopy {
				_ = settle(ctx)
			}
		}, nil
	}
	return func(ctx context.Context) {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(guardEvery):
				bounded, cancel := context.WithTimeout(ctx, time.Minute)
				_ = settle(bounded)
				cancel()
			}
		}
	}, nil
}
