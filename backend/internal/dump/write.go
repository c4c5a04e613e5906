package dump

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"bahi/backend/internal/localdb"
)

// partialPrefix begins the name of a dump that is still being written.
const partialPrefix = ".bahi-partial-"

// Write dumps the database to a file that only its owner can read. The file has its name only once it is
// on the disk and has been read back. The database may be in use: the dump is of one moment.
func (d Database) Write(ctx context.Context, path string) error {
	with, err := d.findTools(ctx)
	if err != nil {
		return err
	}
	return localdb.BlameDisk(filepath.Dir(path), d.write(ctx, with, path))
}

func (d Database) write(ctx context.Context, with tools, path string) error {
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, partialPrefix)
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w): choose a folder that this user can write in", dir, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	defer file.Close()

	run := with.command(ctx, "pg_dump", "--format=custom", "--no-privileges", "--no-tablespaces")
	if err := d.addConnectionArgs(run); err != nil {
		return err
	}
	out := &diskReserveWriter{file: file, dir: dir}
	run.Stdout = out
	if err := run.explain(run.Run()); out.err != nil {
		return out.err
	} else if err != nil {
		return fmt.Errorf("pg_dump failed: %w", err)
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := with.readThrough(ctx, file.Name()); err != nil {
		return fmt.Errorf("the dump cannot be read back, so check the disk that holds %s: %w", dir, err)
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return localdb.SyncFolder(dir)
}

// diskReserveWriter stops short of filling a disk, which could be the one that PostgreSQL is writing to.
type diskReserveWriter struct {
	file io.Writer
	dir  string
	err  error
}

func (w *diskReserveWriter) Write(data []byte) (written int, _ error) {
	if localdb.FreeBytes(w.dir) < localdb.Headroom {
		w.err = syscall.ENOSPC
	} else {
		written, w.err = w.file.Write(data)
	}
	return written, w.err
}
