package account

import (
	"context"
	"crypto/subtle"
	"strings"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
	"bahi/backend/internal/revocation"
)

// NewRecoveryCode replaces the user's code. Only its hash is kept, so it can be shown just once.
func (a *Accounts) NewRecoveryCode(ctx context.Context, user User, password string, caller Caller) (string, error) {
	wrong := refusal.OfField(refusal.WrongPassword, "password")
	passwordHash, err := a.confirmPassword(ctx, user, password, caller, wrong)
	if err != nil {
		return "", err
	}
	code := readableSecret(5)
	return code, pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		if err := execOnRow(ctx, tx, wrong, lockIfPasswordIs, user.ID, passwordHash); err != nil {
			return err
		}
		old := revocation.Revocation{Kind: revocation.RecoveryCode}
		const replace = `UPDATE users u SET recovery_hash = $2 FROM users was WHERE u.id = $1 AND was.id = $1 RETURNING was.recovery_hash`
		err := tx.QueryRow(ctx, replace, user.ID, hashOfCode(code)).Scan(&old.Target)
		if err == nil && old.Target != nil {
			err = revocation.Record(ctx, tx, user.ID, old)
		}
		if err != nil {
			return err
		}
		return a.record(ctx, tx, user.ID, Event{Action: MadeRecoveryCode, Device: caller.device()})
	})
}

// Recover spends the recovery code on a new password. It ends every sign-in, and starts one for the caller.
func (a *Accounts) Recover(ctx context.Context, asked LoginRequest, code, newPassword string, caller Caller) (SignIn, error) {
	if err := checkNewPassword(newPassword, "newPassword"); err != nil {
		return SignIn{}, err
	}
	name, shopID, err := asked.clean()
	if err != nil {
		return SignIn{}, err
	}
	wrong := refusal.OfField(refusal.BadRecoveryCode, "recoveryCode")
	found, err := a.find(ctx, name)
	if err != nil {
		return SignIn{}, err
	}
	guess := caller.attempt(recovering, guessedAt(found.User, name))
	if known, isKnown := a.findDeviceToken(caller.DeviceTokens, found); isKnown {
		guess.source = deviceSource(known.signIn)
	}
	err = a.try(ctx, guess, wrong, func() bool { return subtle.ConstantTimeCompare(found.recoveryHash, hashOfCode(code)) == 1 })
	if err != nil {
		return SignIn{}, err
	}
	hash, err := a.hashChosen(ctx, newPassword, found.User, "newPassword")
	if err != nil {
		return SignIn{}, err
	}
	found.HasRecoveryCode = false
	signIn := newDevice(found.User, asked.DeviceName, caller)
	return a.startSignIn(ctx, &signIn, Recovered, func(tx pgx.Tx) error {
		const unspent = `SELECT FROM users WHERE id = $1 AND recovery_hash = $2 FOR NO KEY UPDATE`
		if err := execOnRow(ctx, tx, wrong, unspent, found.ID, found.recoveryHash); err != nil {
			return err
		}
		if err := chooseShop(ctx, tx, &signIn, shopID); err != nil {
			return err
		}
		return replacePassword(ctx, tx, found.User, hash)
	})
}

// readableSecret has 20 random bits in each group of four, and no letter that looks like a digit.
func readableSecret(groups int) string { return readable(randomBytes(4 * groups)) }

func readable(secretBytes []byte) string {
	const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	var secret strings.Builder
	for i, random := range secretBytes {
		if i > 0 && i%4 == 0 {
			secret.WriteByte('-')
		}
		secret.WriteByte(alphabet[int(random)%len(alphabet)])
	}
	return secret.String()
}

// lookalikes undoes the usual slips in copying a code by hand.
var lookalikes = strings.NewReplacer("-", "", " ", "", "O", "0", "I", "1", "L", "1")

// hashOfCode can be a fast hash, because a recovery code's 100 random bits cannot be guessed, and the shorter codes soon end.
func hashOfCode(code string) []byte {
	return hashOfToken(lookalikes.Replace(strings.ToUpper(rules.Trim(code))))
}
