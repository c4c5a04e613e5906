package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACommandThatNamesNoDatabaseUsesTheServices(t *testing.T) {
	t.Parallel()
	const url = "postgres://bahi:a$b=c@db/bahi"
	path := filepath.Join(t.TempDir(), "bahi.env")
	must(t, os.WriteFile(path, []byte("BAHI_DOMAIN=khata.example.com\r\nDATABASE_URL=\""+url+"\"\r\n#DATABASE_URL=old\nBAHI_DUMP_DIR = /mnt/dumps"), 0o600))
	for args, want := range map[string]string{
		"":                    url + " /mnt/dumps",
		"--dump-dir /own":     url + " /own",
		"--data-dir /trial":   " ",
		"--database-url mine": "mine ",
	} {
		var s storage
		f := newFlags("restore")
		s.addFlags(f)
		s.addDumpDirFlag(f)
		must(t, f.Parse(strings.Fields(args)))
		must(t, f.followService(path+".missing"))
		must(t, f.followService(path))
		if got := s.databaseURL + " " + s.dumpDir; got != want {
			t.Errorf("%q: got %q, want %q", args, got, want)
		}
	}
}
