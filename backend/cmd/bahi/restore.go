package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/carryover"
	"bahi/backend/internal/database"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
)

type restoreCommand struct {
	File      string   `arg:"" help:"The dump"`
	SignOut   bool     `help:"Sign every device out, and change the key that signs tokens"`
	TrustDump bool     `help:"Take accounts, passwords, sign-ins and links as the dump has them, as for a planned move"`
	BringBack []string `placeholder:"LOGINS" sep:"none" help:"Let the deleted accounts and shops of these emails or numbers return"`
	databaseFlags
	dumpDirFlag
}

func (*restoreCommand) Help() string {
	return `Stop the server first. Passwords, sign-ins, staff, links and deletions stay as they are in the database that is replaced.
If that cannot be read, every device is signed out and links stop.

	# Go back to last night
	bahi restore /mnt/usb/bahi.dump
	# Move to this machine, with a dump made just now
	bahi restore --trust-dump /mnt/usb/bahi.dump`
}

// restoring is one run of bahi restore.
type restoring struct {
	storage
	choices carryover.Options
	file    *dump.File
	// access is the replaced database's, unless there was none or unread says why it could not be read.
	access  carryover.Access
	unread  error
	outcome carryover.Outcome
	// kept is a dump of the database that was replaced. Failing that, old has its files.
	kept string
	old  localdb.Replaced
}

func (c *restoreCommand) run(ctx context.Context, p program) (err error) {
	r := restoring{
		storage: storage{databaseFlags: c.databaseFlags, dumpDirFlag: c.dumpDirFlag},
		choices: carryover.Options{SignOut: c.SignOut, TrustDump: c.TrustDump, BringBack: loginNames(strings.Join(c.BringBack, ","))},
	}
	if err := r.checkFlags(); err != nil {
		return err
	}
	defer r.access.Close()
	if r.file, err = dump.Open(ctx, c.File, r.PostgresBin); err == nil {
		if r.DatabaseURL != "" {
			err = r.atURL(ctx)
		} else {
			err = r.inDataDir(ctx)
		}
	}
	if err != nil {
		return unlessStopped(ctx, fmt.Errorf("nothing was restored: %w", err), "nothing was restored")
	}
	if r.DatabaseURL != "" {
		if err := r.finish(ctx, r.unpooledURL()); err != nil {
			return fmt.Errorf("the dump is restored, but its logins are not settled yet (%w): the server does that before it serves", err)
		}
	}
	_, err = io.WriteString(p.out, r.report())
	return err
}

// atURL leaves a pooler alone: it would keep a connection open, which looks like a server's.
func (r *restoring) atURL(ctx context.Context) error {
	books := dump.Database{URL: r.unpooledURL(), BinDir: r.PostgresBin}
	// The lock that holds servers back would hold nothing through a pooler.
	if err := database.RequireDirect(ctx, books.URL); err != nil {
		return err
	}
	return books.Restore(ctx, r.file, dump.RestoreOptions{Append: r.writeAccess, Keep: func(conn *pgx.Conn) (err error) {
		r.unread = r.readAccess(ctx, conn)
		r.kept, err = r.dumpStore().Add(ctx, books.URL, dump.BeforeRestore)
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
			if err := (dump.Database{URL: url}).Restore(ctx, r.file, dump.RestoreOptions{Append: r.writeAccess}); err != nil {
				return err
			}
			return r.finish(ctx, url)
		},
		Copy: func(url string) (err error) {
			r.kept, err = r.dumpStore().Add(ctx, url, dump.BeforeRestore)
			return err
		},
	})
	if errors.Is(err, localdb.ErrInUse) {
		return fmt.Errorf("a server is using %s: stop it, and try again", r.DataDir)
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

var dispositionWords = []struct {
	disposition carryover.Disposition
	text        string
}{
	{carryover.Trusted, "Passwords, recovery codes, sign-ins, staff and customers' links are as the dump has them"},
	{carryover.Carried, "Passwords, recovery codes, sign-ins, staff and customers' links are as they were just before this restore"},
	{carryover.New, "Made since the dump, and kept. A new shop has an empty book that its phones will fill"},
	{carryover.Deleted, "Deleted since the dump, and still deleted. For one to return, restore again with --bring-back EMAIL or NUMBER"},
	{carryover.ShopDeleted, "Deleted a shop since the dump, which is still deleted. For it to return, restore again with --bring-back EMAIL or NUMBER"},
	{carryover.ShopBroughtBack, "Have a deleted shop back, with no customers' links. Its staff need new invitations"},
	{carryover.BroughtBack, "Brought back, with the dump's password, no device signed in and no customers' links. Their staff need new invitations"},
	{carryover.Displaced, "Made since the dump, and gone, since an account in the dump has the same email or number"},
	{carryover.AccessReset, "Nothing says what was taken away since the dump, so devices are signed out, and recovery codes and customers' links are stopped. " +
		"Staff with no password need a new invitation from their owner. " +
		"A later password, removal or deletion comes back from the revocations file beside the dumps, or else from the owner's devices. " +
		"If nothing was taken away, as in a planned move, restore again with --trust-dump"},
}

func (r *restoring) report() string {
	text := fmt.Sprintf("Restored the dump of %s to %s.\n", r.file.MadeAt.Local().Format("2 January 2006, 15:04 MST"), r.place())
	switch {
	case r.kept != "":
		text += fmt.Sprintf("The database that it replaced is kept for as long as nightly dumps are. To undo, restore this file:\n  %s\n", r.kept)
	case r.old.Folder != "":
		text += fmt.Sprintf("The database that it replaced could not be dumped, so its files are kept for as long as nightly dumps are:\n  %s\n  (%v)\n", r.old.Folder, r.old.Why)
	default:
		text += "There was no Bahi database there before. If you meant to replace one, restore again with the --data-dir or --database-url that the server uses.\n"
	}
	if r.unread != nil {
		text += fmt.Sprintf("Its logins could not be read (%v).\n", r.unread)
	}
	for _, each := range dispositionWords {
		if emails := r.outcome[each.disposition]; len(emails) > 0 {
			text += fmt.Sprintf("\n%s:\n  %s\n", each.text, someOf(emails))
		}
	}
	for _, email := range r.choices.BringBack {
		if !slices.Contains(slices.Concat(r.outcome[carryover.BroughtBack], r.outcome[carryover.ShopBroughtBack]), email) {
			text += fmt.Sprintf("\n--bring-back did nothing for %s: no account or shop of the dump under that name was known to be deleted.\n", email)
		}
	}
	if r.choices.SignOut {
		text += "\nAs you asked, every device is signed out all the same.\n"
	}
	return text + "\nStart the server. Every device keeps its entries, and once signed in sends back what was recorded after the dump.\n"
}

func someOf(emails []string) string {
	const named = 10
	if len(emails) <= named {
		return strings.Join(emails, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(emails[:named], ", "), len(emails)-named)
}
