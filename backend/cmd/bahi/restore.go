package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/carryover"
	"bahi/backend/internal/database"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
)

// restoring is one run of bahi restore.
type restoring struct {
	storage
	choices carryover.Choices
	file    *dump.File
	// access is the replaced database's, unless there was none or unread says why it could not be read.
	access  carryover.Access
	unread  error
	outcome carryover.Outcome
	// kept is a dump of the database that was replaced. Failing that, old has its files.
	kept string
	old  localdb.Replaced
}

func restoreDatabase(ctx context.Context, args []string, out io.Writer) error {
	var r restoring
	f := newFlags("restore", "FILE")
	r.addFlags(f)
	r.addDumpDirFlag(f)
	f.BoolVar(&r.choices.SignOut, "sign-out", false, "sign every device out, and change the key that signs tokens")
	f.BoolVar(&r.choices.TrustDump, "trust-dump", false, "take accounts, passwords, sign-ins and links as the dump has them, as for a planned move")
	f.Func("bring-back", "let the deleted accounts with this `LIST` of emails return", func(list string) error {
		r.choices.BringBack = append(r.choices.BringBack, strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " ")))...)
		return nil
	})
	operands, err := f.parse(args, out)
	if err != nil {
		return err
	}
	if err := r.checkFlags(); err != nil {
		return err
	}
	defer r.access.Close()
	if r.file, err = dump.Open(ctx, operands[0], r.postgresBin); err == nil {
		if r.databaseURL != "" {
			err = r.atURL(ctx)
		} else {
			err = r.inDataDir(ctx)
		}
	}
	if err != nil {
		return unlessStopped(ctx, fmt.Errorf("nothing was restored: %w", err), "nothing was restored")
	}
	if r.databaseURL != "" {
		if err := r.finish(ctx, cmp.Or(r.directURL, r.databaseURL)); err != nil {
			return fmt.Errorf("the dump is restored, but its logins are not settled yet (%w): the server does that before it serves", err)
		}
	}
	_, err = io.WriteString(out, r.report())
	return err
}

// atURL leaves a pooler alone: it would keep a connection open, which looks like a server's.
func (r *restoring) atURL(ctx context.Context) error {
	books := dump.Database{URL: cmp.Or(r.directURL, r.databaseURL), BinDir: r.postgresBin}
	// The lock that holds servers back would hold nothing through a pooler.
	if err := database.RequireDirect(ctx, books.URL); err != nil {
		return err
	}
	return books.Restore(ctx, r.file, dump.Restoring{Append: r.writeAccess, Keep: func(conn *pgx.Conn) (err error) {
		r.unread = r.readAccess(ctx, conn)
		r.kept, err = r.shelf().Add(ctx, books.URL, dump.BeforeRestore)
		return err
	}})
}

func (r *restoring) inDataDir(ctx context.Context) (err error) {
	r.old, err = localdb.Replace(ctx, r.privateOptions(newLog(slog.LevelWarn)), localdb.Replacement{
		Read: func(url string) {
			var conn *pgx.Conn
			if conn, r.unread = database.Dial(ctx, url); r.unread == nil {
				defer conn.Close(ctx)
				r.unread = r.readAccess(ctx, conn)
			}
		},
		Fill: func(url string) error {
			if err := (dump.Database{URL: url}).Restore(ctx, r.file, dump.Restoring{Append: r.writeAccess}); err != nil {
				return err
			}
			return r.finish(ctx, url)
		},
		Copy: func(url string) (err error) {
			r.kept, err = r.shelf().Add(ctx, url, dump.BeforeRestore)
			return err
		},
	})
	if errors.Is(err, localdb.ErrInUse) {
		return fmt.Errorf("a server is using %s: stop it, and try again", r.dataDir)
	}
	return err
}

// readAccess takes nothing from a database that is itself an older copy.
func (r *restoring) readAccess(ctx context.Context, conn *pgx.Conn) error {
	if isCopy, _ := r.newGuard().WentBack(ctx, conn); isCopy {
		return errors.New("it is itself a copy, which may be out of date")
	}
	return r.access.Read(ctx, conn)
}

func (r *restoring) writeAccess(script io.Writer) error {
	return r.access.WriteScript(script, r.choices, r.file.Version.Tables)
}

// finish migrates with no dump first, since the file that was restored is one.
func (r *restoring) finish(ctx context.Context, url string) error {
	pool, err := database.Open(ctx, url, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	r.outcome, err = carryover.Finish(ctx, pool)
	return err
}
