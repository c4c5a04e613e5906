package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"bahi/backend/internal/account"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
)

// accountFlags name a database, and an account in it.
type accountFlags struct {
	Email string `arg:"" help:"The account's email"`
	databaseFlags
	dumpDirFlag
}

// addAccountCommand lets a server be closed to registration from its first start, with no moment in which a stranger could join.
type addAccountCommand struct {
	accountFlags
	Name string `arg:"" help:"The owner's name"`
}

func (*addAccountCommand) Help() string {
	return `It makes the account's shop too, and prints its password. The server may be running.

	bahi add-account asha@example.com "Asha Rani"`
}

func (c *addAccountCommand) run(ctx context.Context, p program) error {
	return c.withAccounts(ctx, p, func(accounts *account.Accounts) error {
		password := account.NewPassword()
		owner, err := accounts.Register(ctx, c.Name, c.Email, password)
		if err != nil {
			return fmt.Errorf("no account was made: %w", err)
		}
		_, err = fmt.Fprintf(p.out, "Password for %s: %s\nThe owner can log in now, and change it in Settings.\n", owner.Email, password)
		return err
	})
}

// resetPasswordCommand makes the password itself, so that none is left in a shell's history.
type resetPasswordCommand struct{ accountFlags }

func (*resetPasswordCommand) Help() string {
	return `It prints the password, signs the account's devices out and cancels its recovery code. The server may be running.

	bahi reset-password asha@example.com`
}

func (c *resetPasswordCommand) run(ctx context.Context, p program) error {
	return c.withAccounts(ctx, p, func(accounts *account.Accounts) error {
		password, err := accounts.ResetPassword(ctx, c.Email)
		if ledger.CodeOf(err) == ledger.NotFound {
			return fmt.Errorf("no account has the email %s", c.Email)
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(p.out, "New password for %s: %s\nEvery device is signed out, and keeps its unsent entries.\n", c.Email, password)
		return err
	})
}

func (f *accountFlags) withAccounts(ctx context.Context, p program, work func(*account.Accounts) error) error {
	s := storage{databaseFlags: f.databaseFlags, dumpDirFlag: f.dumpDirFlag}
	return s.withDatabase(ctx, func(at location) error {
		// A migration here would change the tables under an older server.
		if at.private == nil {
			if _, err := at.checkSchema(ctx); err != nil {
				return err
			}
		}
		pool, err := s.migrate(ctx, at, newLog(slog.LevelWarn))
		if err != nil {
			return err
		}
		defer pool.Close()
		accounts, err := account.New(ctx, pool, book.Open, time.Now, p.hashCost)
		if err != nil {
			return err
		}
		return work(accounts)
	})
}
