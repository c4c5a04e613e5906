package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
)

// storage says where the books are kept.
type storage struct {
	dataDir     string
	databaseURL string
	directURL   string
	postgresBin string
	dumpDir     string
	// keepDumpDays is 0 for a database that is thrown away, and so never dumped.
	keepDumpDays days
	noDumps      bool
	trustCopy    bool
}

type days int

func (d *days) String() string { return strconv.Itoa(int(*d)) }

func (d *days) Set(text string) error {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 || count > 36500 {
		return errors.New("write a number of days from 1 to 36500")
	}
	*d = days(count)
	return nil
}

func (s *storage) addFlags(f flags) {
	f.StringVar(&s.dataDir, "data-dir", defaultDataDir(), "keep the private database in `DIR`")
	f.StringVar(&s.databaseURL, "database-url", "", "use the PostgreSQL at `URL`, and no private one")
	f.StringVar(&s.directURL, "direct-database-url", "", "reach the same PostgreSQL at `URL` to listen and lock, if --database-url is a pooler")
	s.addProgramsFlag(f)
}

// addDumpDirFlag is for a command that may dump by itself, as before a migration.
func (s *storage) addDumpDirFlag(f flags) {
	f.StringVar(&s.dumpDir, "dump-dir", "", "keep nightly and other automatic dumps in `DIR`, and not in the data directory")
}

func (s *storage) addNightlyFlags(f flags) {
	s.keepDumpDays = 14
	f.Var(&s.keepDumpDays, "keep-dump-days", "remove automatic dumps after so many `DAYS`, but never the last three good nightly ones")
	f.BoolVar(&s.noDumps, "no-dumps", false, "make no automatic dumps, since the database is backed up in another way")
}

func (s *storage) addProgramsFlag(f flags) {
	f.StringVar(&s.postgresBin, "postgres-bin", "", "run PostgreSQL's programs from `DIR`, instead of searching")
}

func (s *storage) shelf() dump.Shelf {
	dir := cmp.Or(s.dumpDir, filepath.Join(s.dataDir, "dumps"))
	shelf := dump.Shelf{Dir: dir, DataDir: s.dataDir, BinDir: s.postgresBin, Days: int(s.keepDumpDays), Now: time.Now}
	if s.databaseURL != "" {
		return shelf.Of(cmp.Or(s.directURL, s.databaseURL))
	}
	return shelf
}

// defaultDataDir avoids root's home, which the user that PostgreSQL runs as cannot enter.
func defaultDataDir() string {
	if os.Geteuid() == 0 {
		return "/var/lib/bahi"
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "bahi")
	}
	home, err := os.UserHomeDir()
	switch {
	case err != nil:
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "bahi")
	}
	return filepath.Join(home, ".local", "share", "bahi")
}

// checkFlags touches nothing.
func (s *storage) checkFlags() error {
	switch {
	case s.databaseURL == "" && s.directURL != "":
		return errors.New("--direct-database-url is a second address of --database-url: pass both, or --database-url alone")
	case s.databaseURL == "" && s.dataDir == "":
		return errors.New("there is no place for the data: pass --data-dir or --database-url")
	case s.dumpDir != "":
		return s.shelf().RequireWritable()
	}
	return nil
}

// place names the database in a report, so that work on the wrong one is noticed.
func (s *storage) place() string {
	if s.databaseURL != "" {
		return dump.Database{URL: cmp.Or(s.directURL, s.databaseURL)}.String()
	}
	dir, _ := filepath.Abs(s.dataDir)
	return "the database in " + cmp.Or(dir, s.dataDir)
}

// requireDatabase keeps a command that was given the wrong directory from making a new database in it.
func (s *storage) requireDatabase() error {
	if err := s.checkFlags(); err != nil {
		return err
	}
	if s.databaseURL == "" && !localdb.Exists(s.dataDir) {
		return fmt.Errorf("%s holds no database: pass the --data-dir or --database-url that the server uses", s.dataDir)
	}
	return nil
}
