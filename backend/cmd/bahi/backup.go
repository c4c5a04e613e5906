package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"bahi/backend/internal/dump"
)

// backupCommand never migrates, so any bahi can copy any schema.
type backupCommand struct {
	File string `arg:"" default:"." help:"A new file, or a folder to make one in"`
	databaseFlags
}

func (*backupCommand) Help() string {
	return `The dump has every shop, login and picture. The server may be running.

	bahi backup
	bahi backup /mnt/usb/bahi.dump`
}

func (c *backupCommand) run(ctx context.Context, p program) error {
	s := storage{databaseFlags: c.databaseFlags}
	path, err := placeForDump(c.File)
	if err != nil {
		return err
	}
	err = s.withDatabase(ctx, func(at location) error {
		books := dump.Database{URL: at.directURL, BinDir: s.PostgresBin}
		if schema, err := books.Schema(ctx); err != nil || schema.Tables == 0 {
			return cmp.Or(err, errors.New("the database holds nothing of Bahi's: pass the --data-dir or --database-url that the server uses"))
		}
		return books.Write(ctx, path)
	})
	if err != nil {
		return unlessStopped(ctx, err, "no dump was written")
	}
	_, err = fmt.Fprintf(p.out, "Wrote %s\nIt is a dump of %s.\nIt holds every shop's book, the password hashes and the key that signs tokens. Keep it private, on another disk.\n", path, s.place())
	return err
}

// placeForDump gives a new name inside a folder, and refuses a file that has something in it.
func placeForDump(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, time.Now().UTC().Format("bahi-2006-01-02T150405Z.dump"))
	}
	if path == "" || path == "-" {
		return "", errors.New("a dump is checked after it is written, so it needs a file: name one, or a folder")
	}
	if info, err := os.Lstat(path); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) {
		return "", fmt.Errorf("%s exists already: choose another name, or name a folder", path)
	}
	return filepath.Abs(path)
}
