package localdb

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// successorName is a whole new cluster that has yet to take its place. Once it exists, the replacement has happened.
	successorName = "postgres-restored"
	// replacedLayout names a cluster that was replaced, by when.
	replacedLayout = "postgres-until-2006-01-02T150405.000Z"
)

// Replacement is a new database, and what is to become of the old.
type Replacement struct {
	// Read looks at the old database first. It may be nil, and is not called if Copy would not be.
	Read func(url string)
	// Fill puts the data into the new, empty database.
	Fill func(url string) error
	// Copy copies the old database. It is not called if there is none, or if it does not start.
	Copy func(url string) error
}

// Replaced says what became of the old database.
type Replaced struct {
	// Folder has its files if it could not be copied, for the reason in Why.
	Folder string
	Why    error
}

// Replace builds a database with the newest PostgreSQL, and swaps it for the one in the data directory.
// Whenever it fails or is killed, the directory has one of the two, whole.
func Replace(ctx context.Context, options Options, with Replacement) (old Replaced, err error) {
	db, err := claim(options)
	if err != nil {
		return old, err
	}
	defer db.unlock()
	major, err := clusterVersion(db.cluster)
	if errors.Is(err, errOtherUser) {
		return old, err
	}
	old.Why = err

	draft := *db
	if major != 0 {
		if _, err := FindPrograms(db.BinDir, major); err != nil {
			db.BinDir = "" // the setting names the new version, and the old may be installed all the same
		}
		if with.Read != nil {
			// If it does not start, the attempt to copy it will say why.
			_ = db.borrow(ctx, func(url string) error { with.Read(url); return nil })
		}
	}

	draft.cluster = filepath.Join(db.Dir, draftPrefix+rand.Text()[:8])
	// The rows are synced once, at the commit, and not written to the log as well.
	draft.Settings = slices.Concat(db.Settings, []string{"wal_level=minimal", "max_wal_senders=0"})
	defer os.RemoveAll(draft.cluster)
	if err := draft.borrow(ctx, with.Fill); err != nil {
		return old, err
	}

	if major != 0 {
		old.Why = db.borrow(ctx, with.Copy)
	}
	if err := errors.Join(ctx.Err(), clearLeftovers(ctx, db.cluster)); err != nil {
		return old, err
	}
	successor := filepath.Join(db.Dir, successorName)
	if err := os.Rename(draft.cluster, successor); err != nil {
		return old, BlameDisk(db.Dir, err)
	}
	if old.Folder, err = finishReplacing(db.Dir); err != nil {
		if _, there := os.Lstat(db.cluster); there == nil {
			_ = os.Rename(successor, draft.cluster)
		}
		return old, err
	}
	if old.Why == nil && old.Folder != "" {
		_ = os.RemoveAll(old.Folder) // what stays behind expires like any other
		old.Folder = ""
	}
	return old, nil
}

// borrow runs the database for as long as use takes.
func (db *DB) borrow(ctx context.Context, use func(url string) error) error {
	defer db.removeSocketDir()
	running, err := db.open(ctx)
	if err != nil {
		return err
	}
	defer running.shutDown()
	return BlameDisk(db.Dir, use(db.URL()))
}

// finishReplacing moves a successor, if there is one, into place. It gives where the old cluster went.
func finishReplacing(dir string) (replaced string, err error) {
	successor := filepath.Join(dir, successorName)
	if _, err := os.Lstat(successor); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	replaced = filepath.Join(dir, time.Now().UTC().Format(replacedLayout))
	if err = SyncFolder(dir); err == nil {
		err = os.Rename(clusterIn(dir), replaced)
	}
	if errors.Is(err, fs.ErrNotExist) {
		replaced, err = "", nil
	}
	if err == nil {
		err = os.Rename(successor, clusterIn(dir))
	}
	if err != nil {
		return "", fmt.Errorf("cannot put the restored database in place (%w): restore into another --data-dir", err)
	}
	return replaced, SyncFolder(dir)
}

// RemoveReplaced removes the clusters that were replaced before a time.
func RemoveReplaced(dir string, before time.Time) error {
	names, err := os.ReadDir(dir)
	for _, name := range names {
		if at, notOne := time.Parse(replacedLayout, name.Name()); notOne == nil && at.Before(before) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name.Name())))
		}
	}
	return err
}

// removeDrafts clears what a killed start or restore left half made.
func removeDrafts(dir string) {
	names, _ := os.ReadDir(dir)
	for _, name := range names {
		if strings.HasPrefix(name.Name(), draftPrefix) {
			_ = os.RemoveAll(filepath.Join(dir, name.Name()))
		}
	}
}
