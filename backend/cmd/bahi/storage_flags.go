package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"bahi/backend/internal/dump"
)

// storage says where the books are kept. Each command takes the parts that it has a use for.
type storage struct {
	databaseFlags
	dumpDirFlag
	servingFlags
}

type databaseFlags struct {
	DataDir     string `group:"Data" placeholder:"DIR" help:"Keep the private database here"`
	DatabaseURL string `group:"Data" placeholder:"URL" env:"DATABASE_URL" help:"Use this PostgreSQL, and no private one"`
	DirectURL   string `group:"Data" placeholder:"URL" name:"direct-database-url" help:"Reach the same PostgreSQL here to listen and lock, if --database-url is a pooler"`
	postgresBinFlag
}

func (f databaseFlags) unpooledURL() string { return cmp.Or(f.DirectURL, f.DatabaseURL) }

type postgresBinFlag struct {
	PostgresBin string `group:"Data" placeholder:"DIR" help:"Run PostgreSQL's programs from here, instead of searching"`
}

// dumpDirFlag is for a command that may dump by itself, as before a migration.
type dumpDirFlag struct {
	DumpDir string `group:"Data" placeholder:"DIR" help:"Keep nightly and other automatic dumps here, and not in the data directory"`
}

type servingFlags struct {
	// KeepDumpDays is 0 for a database that is thrown away, and so never dumped.
	KeepDumpDays days `group:"Data" placeholder:"DAYS" default:"14" help:"Remove automatic dumps after so many days, but never the last three good nightly ones"`
	NoDumps      bool `group:"Data" help:"Make no automatic dumps, since the database is backed up in another way"`
	TrustCopy    bool `group:"Data" help:"Keep sign-ins and links though the database has been copied or recovered, as for a planned move"`
}

type days int

func (d *days) UnmarshalText(text []byte) error {
	count, err := strconv.Atoi(string(text))
	if err != nil || count < 1 || count > 36500 {
		return errors.New("write a number of days from 1 to 36500")
	}
	*d = days(count)
	return nil
}

func (s *storage) dumpStore() dump.Store {
	dir := cmp.Or(s.DumpDir, filepath.Join(s.DataDir, "dumps"))
	store := dump.Store{Dir: dir, DataDir: s.DataDir, BinDir: s.PostgresBin, Days: int(s.KeepDumpDays), Now: time.Now}
	if s.DatabaseURL != "" {
		return store.ForURL(s.unpooledURL())
	}
	return store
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
	case s.DatabaseURL == "" && s.DirectURL != "":
		return errors.New("--direct-database-url is a second address of --database-url: pass both, or --database-url alone")
	case s.DatabaseURL == "" && s.DataDir == "":
		return errors.New("there is no place for the data: pass --data-dir or --database-url")
	case s.DumpDir != "":
		return s.dumpStore().RequireWritable()
	}
	return nil
}

// place names the database in a report, so that work on the wrong one is noticed.
func (s *storage) place() string {
	if s.DatabaseURL != "" {
		return dump.Database{URL: s.unpooledURL()}.String()
	}
	dir, _ := filepath.Abs(s.DataDir)
	return "the database in " + cmp.Or(dir, s.DataDir)
}
