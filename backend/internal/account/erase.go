package account

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
)

// Erasure checks the user's password, and gives the step that deletes their login, for the transaction that erases
// their shop. Its sign-ins, codes and events go with the login. The step fails if the password has changed meanwhile.
func (a *Accounts) Erasure(ctx context.Context, user User, password string, caller Caller) (func(context.Context, pgx.Tx) error, error) {
	wrong := ledger.RefuseField(ledger.WrongPassword, "password")
	hash, err := a.confirmPassword(ctx, user, password, caller, wrong)
	if err != nil {
		return nil, err
	}
	var guessedAt [][]byte
	for _, why := range purposesOfAnAccount {
		guessedAt = append(guessedAt, why.subject(user.Email))
	}
	return func(ctx context.Context, tx pgx.Tx) error {
		if err := execOnRow(ctx, tx, wrong, `DELETE FROM users WHERE id = $1 AND password_hash = $2`, user.ID, hash); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `INSERT INTO deleted_accounts (id_hash) VALUES (sha256(uuid_send($1))) ON CONFLICT DO NOTHING`, user.ID); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM failed_attempts WHERE subject = ANY ($1)`, guessedAt)
		return err
	}, nil
}
