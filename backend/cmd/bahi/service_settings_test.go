package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACommandThatNamesNoDatabaseUsesTheServices(t *testing.T) {
	t.Setenv("BAHI_DATA_DIR", "") // TestMain names one
	const url = "postgres://bahi:a$b=c@db/bahi"
	path := filepath.Join(t.TempDir(), "bahi.env")
	must(t, os.WriteFile(path, []byte("BAHI_DOMAIN=khata.example.com\r\nDATABASE_URL=\""+url+"\"\r\n#DATABASE_URL=old\nBAHI_DUMP_DIR = /mnt/dumps"), 0o600))
	for args, want := range map[string]string{
		"":                    url + " /mnt/dumps",
		"--dump-dir /own":     url + " /own",
		"--data-dir /trial":   " ",
		"--database-url mine": "mine ",
	} {
		line := strings.Fields("restore a.dump " + args)
		_, err := parse(line, io.Discard, path+".missing")
		must(t, err)
		chosen, err := parse(line, io.Discard, path)
		must(t, err)
		restore := chosen.(*restoreCommand)
		if got := restore.DatabaseURL + " " + restore.DumpDir; got != want {
			t.Errorf("%q: got %q, want %q", args, got, want)
		}
	}
	if chosen, err := parse([]string{"serve"}, io.Discard, path); err != nil || chosen.(*serveCommand).DatabaseURL != "" {
		t.Errorf("serve got %+v, %v", chosen, err)
	}
}
