package carryover

import (
	"context"
	_ "embed" // for the SQL

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/alerts"
	"bahi/backend/internal/book"
)

// Disposition is what a restore did with an account.
type Disposition string

// The dispositions, as decide.sql names them.
const (
	// Trusted is as the dump has it, at the operator's word.
	Trusted Disposition = "trusted"
	// Carried has the password, recovery code, sign-ins and links that it had in the replaced database.
	Carried Disposition = "carried"
	// New is not in the dump. It is carried with an empty book, which its phones fill.
	New Disposition = "new"
	// Deleted was deleted after the dump, and stays so.
	Deleted Disposition = "deleted"
	// AccessReset has the dump's password and no other way in, since nothing says what has been taken away since.
	AccessReset Disposition = "accessReset"
	// BroughtBack had been deleted, and is otherwise as AccessReset.
	BroughtBack Disposition = "broughtBack"
	// Displaced is not in the dump, where another account has its email. It is gone.
	Displaced Disposition = "displaced"
)

// Outcome has the emails that met each disposition.
type Outcome map[Disposition][]string

var (
	//go:embed decide.sql
	decide string
	//go:embed apply.sql
	apply string
)

// Finish completes a restore, in one transaction on a migrated database. It does nothing if none is waiting.
func Finish(ctx context.Context, pool *pgxpool.Pool) (Outcome, error) {
	outcome := Outcome{}
	return outcome, pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		// Servers that start together take turns, and only the first finds the table.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('unfinished restore', 0))`); err != nil {
			return err
		}
		var waiting bool
		const find = `SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'unfinished_restore')`
		if err := tx.QueryRow(ctx, find).Scan(&waiting); err != nil || !waiting {
			return err
		}
		if _, err := tx.Exec(ctx, decide); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `SELECT id, shop_id, email, disposition, owner_name FROM dispositions ORDER BY email`)
		accounts, err := pgx.CollectRows(rows, pgx.RowToStructByPos[restoredAccount])
		if err != nil {
			return err
		}
		for _, each := range accounts {
			outcome[each.Disposition] = append(outcome[each.Disposition], each.Email)
			if err := each.applyToShop(ctx, tx); err != nil {
				return err
			}
		}
		_, err = tx.Exec(ctx, apply)
		return err
	})
}

type restoredAccount struct {
	ID, ShopID  uuid.UUID
	Email       string
	Disposition Disposition
	OwnerName   string
}

func (a restoredAccount) applyToShop(ctx context.Context, tx pgx.Tx) error {
	switch a.Disposition {
	case New:
		return book.Open(ctx, tx, a.ShopID, a.ID, a.OwnerName)
	case Deleted:
		if err := book.EraseWithin(ctx, tx, a.ShopID); err != nil {
			return err
		}
		return alerts.Erasure(a.ShopID, a.Email)(ctx, tx)
	}
	return nil
}
