package carryover

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	fileEvery   = 2 * time.Second
	replayBatch = 1000
	fileFailed  = "revocations are not being kept beside the dumps: choose a --dump-dir with room, that this user can write in"
)

// KeepFile replays the file now, and again whenever PostgreSQL has been restarted or replaced. Meanwhile it copies new
// notes to the file. Call stop before closing the pool.
func (r *Revocations) KeepFile(ctx context.Context) (stop func(), _ error) {
	if r.File == "" {
		return func() {}, nil
	}
	var replayedFor time.Time
	replayAfterRestart := func() error {
		var started time.Time
		err := r.Pool.QueryRow(ctx, `SELECT pg_postmaster_start_time()`).Scan(&started)
		if err == nil && !started.Equal(replayedFor) {
			if err = r.replayFile(ctx); err == nil {
				replayedFor = started
			}
		}
		return err
	}
	if err := replayAfterRestart(); err != nil {
		return nil, err
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for last, failing := false, false; !last; {
			select {
			case <-stopping:
				last = true
			case <-time.After(fileEvery):
				_ = replayAfterRestart() // a database that is away is logged elsewhere
			}
			err := r.copyNewNotes(context.WithoutCancel(ctx))
			_, isTheFile := errors.AsType[*fs.PathError](err)
			if isTheFile && !failing {
				r.Log.Error(fileFailed, "error", err)
			}
			failing = isTheFile
		}
	}()
	return func() { close(stopping); <-stopped }, nil
}

// copyNewNotes marks them as filed only once they are on the disk. Of several servers, one takes each note.
func (r *Revocations) copyNewNotes(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return pgx.BeginFunc(ctx, r.Pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			WITH taken AS (
				UPDATE revocations SET filed = true
				WHERE (user_id, at) IN (SELECT user_id, at FROM revocations WHERE NOT filed ORDER BY at LIMIT $1 FOR UPDATE SKIP LOCKED)
				RETURNING at, note
			) SELECT note FROM taken ORDER BY at`, replayBatch)
		notes, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if err != nil {
			return err
		}
		return r.appendToFile(notes)
	})
}

func (r *Revocations) appendToFile(notes []string) error {
	if r.File == "" || len(notes) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(r.File), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(r.File, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	// The newline comes first, so that a line that a power cut left unfinished spoils no other.
	_, err = file.WriteString("\n" + strings.Join(notes, "\n"))
	return errors.Join(err, file.Sync(), file.Close())
}

func (r *Revocations) replayFile(ctx context.Context) error {
	file, err := os.Open(r.File)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			r.Log.Error(fileFailed, "error", err)
		}
		return nil
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for batch := []string{}; ; {
		line, readErr := lines.ReadString('\n')
		if batch = append(batch, strings.TrimSpace(line)); len(batch) == replayBatch || readErr != nil {
			if err := r.Replay(ctx, batch); err != nil || readErr != nil {
				return err
			}
			batch = batch[:0]
		}
	}
}
