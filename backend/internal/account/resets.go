package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

const (
	// The mail says how long this is.
	resetLife = 30 * time.Minute
	// However many addresses ask, so that nobody's inbox can be flooded.
	resetsAtOnce = 3
)

// AllowReset counts a request for a reset link, and gives the email as accounts hold it. It never looks for the
// account, so neither its answer nor its time can tell whether there is one.
func (a *Accounts) AllowReset(ctx context.Context, email string, caller Caller) (string, error) {
	email, err := rules.CleanEmail(foldEmail(email))
	if err != nil {
		return "", err
	}
	return email, a.count(ctx, caller.attempt(resetting, email))
}

// NewReset makes the token of a reset link. It is "" if no account has confirmed the email, or it has enough links.
// Older links stay good, or a stranger could cancel the owner's by asking for another.
func (a *Accounts) NewReset(ctx context.Context, email string) (token, language string, err error) {
	found, err := a.find(ctx, email)
	if err != nil || !found.EmailConfirmed {
		return "", "", err
	}
	err = pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		const stillTheirs = `SELECT FROM users WHERE id = $1 AND email = $2 AND email_confirmed FOR NO KEY UPDATE`
		if locked, err := tx.Exec(ctx, stillTheirs, found.ID, email); err != nil || locked.RowsAffected() == 0 {
			return err
		}
		fresh, now := rand.Text(), a.now()
		made, err := tx.Exec(ctx, `
			INSERT INTO password_resets (token_hash, user_id, created_at) SELECT $1, $2, $3
			WHERE (SELECT count(*) FROM password_resets WHERE user_id = $2 AND created_at > $4) < $5`,
			hashOfToken(fresh), found.ID, now, now.Add(-resetLife), resetsAtOnce)
		if made.RowsAffected() == 1 {
			token = fresh
		}
		return err
	})
	return token, found.Language, err
}

// WithdrawReset forgets a token that reached nobody, so that it does not count among the account's links.
func (a *Accounts) WithdrawReset(ctx context.Context, token string) error {
	_, err := a.pool.Exec(ctx, `DELETE FROM password_resets WHERE token_hash = $1`, hashOfToken(token))
	return err
}

// Reset spends a link's token on a new password, and gives the account's email. It ends every other way in.
func (a *Accounts) Reset(ctx context.Context, token, newPassword string, caller Caller) (string, error) {
	if err := checkNewPassword(newPassword, "newPassword"); err != nil {
		return "", err
	}
	var user User
	dead := refusal.New(refusal.BadResetLink)
	err := a.pool.QueryRow(ctx, `
		SELECT `+userColumns+` FROM password_resets r JOIN users u ON u.id = r.user_id
		WHERE token_hash = $1 AND r.created_at > $2 AND u.email_confirmed`,
		hashOfToken(token), a.now().Add(-resetLife)).Scan(user.fields()...)
	if err != nil {
		return "", ifNoRow(err, dead)
	}
	hash, err := a.hashChosen(ctx, newPassword, user, "newPassword")
	if err != nil {
		return "", err
	}
	return user.Email, pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		// The user's row is locked first, as in every change of password. Of two uses at once, the second finds no token.
		if err := lockLogins(ctx, tx, user.ID); err != nil {
			return err
		}
		if err := execOnRow(ctx, tx, dead, `DELETE FROM password_resets WHERE token_hash = $1`, hashOfToken(token)); err != nil {
			return err
		}
		if err := replacePassword(ctx, tx, user, hash); err != nil {
			return err
		}
		return a.record(ctx, tx, user.ID, Event{Action: ResetByEmail, Device: caller.device()})
	})
}

func hashOfToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
