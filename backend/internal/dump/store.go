package dump

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"bahi/backend/internal/localdb"
	"bahi/migrations"
)

// Reason is why a dump was made, and ends its name.
type Reason string

// The reasons, apart from a migration, whose name has the schema in it.
const (
	Nightly       Reason = "nightly"
	BeforeRestore Reason = "before-restore"
	BeforeSignOut Reason = "before-sign-out"
	// releasedAtURL is what 0.1.0 kept from a restore at any URL. Every store expires it.
	releasedAtURL   Reason = "before-restore-at-url"
	beforeMigration Reason = "before-migrating-"
)

const stampLayout = "2006-01-02T150405Z"

// Store is the folder of the dumps that Bahi makes by itself. It never touches a file of any other name.
type Store struct {
	Dir string
	// DataDir has the private database, and those that a restore has replaced.
	DataDir string
	BinDir  string
	Days    int
	Now     func() time.Time
	// tag ends the name of each dump, and is "" for the private database.
	tag string
}

type storedDump struct {
	path   string
	at     time.Time
	reason Reason
}

// isOfCurrentDatabase is false for a copy of what a restore has since replaced.
func (s storedDump) isOfCurrentDatabase() bool {
	return s.reason == Nightly || strings.HasPrefix(string(s.reason), string(beforeMigration))
}

func (s Store) parse(path string) (dump storedDump, isOurs bool) {
	stem, isDump := strings.CutSuffix(filepath.Base(path), ".dump")
	stamp, rest, _ := strings.Cut(stem, "Z-")
	at, err := time.Parse(stampLayout, stamp+"Z")
	if !isDump || err != nil {
		return dump, false
	}
	if Reason(rest) == releasedAtURL {
		return storedDump{path, at, BeforeRestore}, true
	}
	reason, _, _ := strings.Cut(rest, "-at-")
	dump = storedDump{path, at, Reason(reason)}
	return dump, rest == reason+s.tag && (dump.isOfCurrentDatabase() || dump.reason == BeforeRestore || dump.reason == BeforeSignOut)
}

// list gives the newest first. It passes over those from the future, which a wrong clock has named or is reading.
func (s Store) list() (dumps []storedDump) {
	names, _ := os.ReadDir(s.Dir)
	for _, name := range slices.Backward(names) {
		if dump, isOurs := s.parse(filepath.Join(s.Dir, name.Name())); isOurs && !dump.at.After(s.Now().Add(time.Minute)) {
			dumps = append(dumps, dump)
		}
	}
	return dumps
}

// Newest gives the last dump of the books in use, or "" and the zero time.
func (s Store) Newest() (path string, at time.Time) {
	for _, dump := range s.list() {
		if dump.isOfCurrentDatabase() {
			return dump.path, dump.at
		}
	}
	return "", time.Time{}
}

// RevocationsPath names the file, beside the dumps, of what has been revoked. It never expires.
func (s Store) RevocationsPath() string { return filepath.Join(s.Dir, "revocations"+s.tag+".txt") }

// RequireWritable makes nothing, so it asks of the nearest folder that exists.
func (s Store) RequireWritable() error {
	const writeAndEnter = 0o3
	for dir := filepath.Clean(s.Dir); ; dir = filepath.Dir(dir) {
		// The dot makes a file fail as no folder.
		err := syscall.Access(dir+"/.", writeAndEnter)
		if err == nil {
			return nil
		}
		if !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
			return fmt.Errorf("cannot write dumps in %s (%w): choose a --dump-dir that this user can write in", s.Dir, err)
		}
	}
}

// Add dumps the database at url.
func (s Store) Add(ctx context.Context, url string, reason Reason) (path string, _ error) {
	if _, err := os.Stat(s.Dir); err != nil {
		if err := os.MkdirAll(s.Dir, 0o700); err != nil {
			return "", localdb.BlameDisk(s.Dir, fmt.Errorf("cannot make the folder for dumps (%w): choose another --dump-dir", err))
		}
		localdb.LeaveToOwner(s.Dir)
	}
	// Two restores in one second must not share a name.
	for at := s.Now().UTC(); ; at = at.Add(time.Second) {
		path = filepath.Join(s.Dir, at.Format(stampLayout)+"-"+string(reason)+s.tag+".dump")
		if _, err := os.Lstat(path); err != nil {
			break
		}
	}
	if err := (Database{url, s.BinDir}).Write(ctx, path); err != nil {
		return "", err
	}
	localdb.LeaveToOwner(path)
	return path, nil
}

// AddBeforeMigrating dumps a database that is about to leave a schema. The dump takes the place of those of the last
// hour from the same schema, or else a server that fails and is started over and over would fill the disk.
func (s Store) AddBeforeMigrating(ctx context.Context, url string, from migrations.Version) (string, error) {
	reason, earlier := beforeMigration+Reason(from.String()), s.list()
	path, err := s.Add(ctx, url, reason)
	for _, dump := range earlier {
		if err == nil && dump.reason == reason && s.Now().Sub(dump.at) < time.Hour {
			_ = os.Remove(dump.path)
		}
	}
	return path, err
}

func (s Store) cutoff() time.Time { return s.Now().AddDate(0, 0, -s.Days) }

// nightsAlwaysKept is what is left to go back to after weeks switched off, or a clock that has jumped ahead.
const nightsAlwaysKept = 3

// expire removes the copies that are older than both the limit and the nights always kept.
// everyNight has the times of the nightly dumps that any server made, if the database has several.
func (s Store) expire(ctx context.Context, everyNight ...time.Time) error {
	dumps := s.list()
	cutoff := slices.MinFunc([]time.Time{s.cutoff(), s.oldestAlwaysKept(ctx, dumps, everyNight)}, time.Time.Compare)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err := s.removeBefore(cutoff, dumps)
	if s.tag == "" {
		err = errors.Join(err, localdb.RemoveReplaced(s.DataDir, cutoff))
	}
	return err
}

// oldestAlwaysKept counts the nightly dumps that can be read or that another server has, and is the zero time while
// there are too few.
func (s Store) oldestAlwaysKept(ctx context.Context, dumps []storedDump, everyNight []time.Time) time.Time {
	nightly := slices.DeleteFunc(slices.Clone(dumps), func(dump storedDump) bool { return dump.reason != Nightly })
	for _, at := range everyNight {
		if !slices.ContainsFunc(nightly, func(dump storedDump) bool { return dump.at.Equal(at) }) {
			nightly = append(nightly, storedDump{at: at})
		}
	}
	slices.SortFunc(nightly, func(a, b storedDump) int { return b.at.Compare(a.at) })
	good := 0
	for _, dump := range nightly {
		if dump.path == "" {
			good++
		} else if _, err := Open(ctx, dump.path, s.BinDir); err == nil {
			good++
		}
		if good == nightsAlwaysKept {
			return dump.at
		}
	}
	return time.Time{}
}

func (s Store) removeBefore(cutoff time.Time, dumps []storedDump) (err error) {
	for _, dump := range dumps {
		if dump.at.Before(cutoff) {
			err = errors.Join(err, os.Remove(dump.path))
		}
	}
	// A kill leaves the file that was being written.
	names, _ := os.ReadDir(s.Dir)
	for _, name := range names {
		if info, gone := name.Info(); gone == nil && strings.HasPrefix(name.Name(), partialPrefix) && s.Now().Sub(info.ModTime()) > time.Hour {
			err = errors.Join(err, os.Remove(filepath.Join(s.Dir, name.Name())))
		}
	}
	return err
}
