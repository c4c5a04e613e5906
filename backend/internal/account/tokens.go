package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/ledger"
)

const (
	tokenLife  = 90 * 24 * time.Hour
	renewAfter = 24 * time.Hour
	// seenEvery keeps a busy device from writing on every request.
	seenEvery = 5 * time.Minute
)

// SignIn is one device's standing login.
type SignIn struct {
	ID    uuid.UUID
	User  User
	Label string
	// RevocationStamp changes whenever something of the account is revoked. Only Authenticate gives it.
	RevocationStamp string
	// NewToken is set when the sign-in has just started, or its token is due for renewal.
	// Older tokens of the same sign-in work until they expire, so losing this one signs nobody out.
	NewToken string
}

// Authenticate gives the sign-in that a token names, if it still stands.
func (a *Accounts) Authenticate(ctx context.Context, token string) (SignIn, error) {
	unauthorized := ledger.Refuse(ledger.Unauthorized)
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return a.signingKey, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(a.now))
	userID, userErr := uuid.Parse(claims.Subject)
	signInID, signInErr := uuid.Parse(claims.ID)
	if errors.Join(err, userErr, signInErr) != nil {
		return SignIn{}, unauthorized
	}

	// Never cached, so that a sign-out holds at once on every server.
	signIn, lastSeen := SignIn{ID: signInID, User: User{ID: userID}}, time.Time{}
	user := &signIn.User
	err = a.pool.QueryRow(ctx, `
		SELECT u.shop_id, u.email, u.email_confirmed, u.recovery_hash IS NOT NULL, u.revocation_stamp, s.label, s.last_seen_at FROM
			(SELECT shop_id, email, email_confirmed, recovery_hash, revocation_stamp FROM users WHERE id = $1 LIMIT 1) u,
			(SELECT label, last_seen_at FROM sign_ins WHERE user_id = $1 AND id = $2 LIMIT 1) s`, [16]byte(userID), [16]byte(signInID)).
		Scan((*[16]byte)(&user.ShopID), &user.Email, &user.EmailConfirmed, &user.HasRecoveryCode, &signIn.RevocationStamp, &signIn.Label, &lastSeen)
	if errors.Is(err, pgx.ErrNoRows) {
		return SignIn{}, unauthorized
	}
	if err != nil {
		return SignIn{}, err
	}

	now := a.now()
	if now.Sub(lastSeen) > seenEvery {
		if _, err := a.pool.Exec(ctx, `UPDATE sign_ins SET last_seen_at = $3 WHERE user_id = $1 AND id = $2`, userID, signInID, now); err != nil {
			return SignIn{}, err
		}
	}
	if claims.ExpiresAt.Sub(now) < tokenLife-renewAfter {
		signIn.NewToken, err = a.token(signIn)
	}
	return signIn, err
}

// startSignIn runs first in the same transaction. That must lock the user's row, and can refuse.
func (a *Accounts) startSignIn(ctx context.Context, user User, by Action, caller Caller, first func(pgx.Tx) error) (_ SignIn, err error) {
	signIn := SignIn{ID: uuid.New(), User: user, Label: caller.label()}
	if signIn.NewToken, err = a.token(signIn); err != nil {
		return SignIn{}, err
	}
	err = pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		if err := first(tx); err != nil {
			return err
		}
		const insert = `INSERT INTO sign_ins (user_id, id, label, created_at, last_seen_at) VALUES ($1, $2, $3, $4, $4)`
		if _, err := tx.Exec(ctx, insert, user.ID, signIn.ID, signIn.Label, a.now()); err != nil {
			return err
		}
		return a.record(ctx, tx, user, Event{Action: by, Device: signIn.Label})
	})
	if err != nil {
		return SignIn{}, err
	}
	return signIn, nil
}

func (a *Accounts) token(signIn SignIn) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		Subject:   signIn.User.ID.String(),
		ID:        signIn.ID.String(),
		IssuedAt:  jwt.NewNumericDate(a.now()),
		ExpiresAt: jwt.NewNumericDate(a.now().Add(tokenLife)),
	}).SignedString(a.signingKey)
}

// lapsedBefore is the last use before which a sign-in can have no token left that works.
func (a *Accounts) lapsedBefore() time.Time { return a.now().Add(-tokenLife - seenEvery) }

func loadSigningKey(ctx context.Context, pool *pgxpool.Pool) ([]byte, error) {
	if _, err := pool.Exec(ctx, `INSERT INTO signing_key (secret) VALUES ($1) ON CONFLICT DO NOTHING`, randomBytes(32)); err != nil {
		return nil, err
	}
	var key []byte
	err := pool.QueryRow(ctx, `SELECT secret FROM signing_key`).Scan(&key)
	return key, err
}

// SignOutByStub ends the sign-in of a token of which only the stub is left: the token, with its signature replaced by
// that text's SHA-256 in hex. A device that logs out with no network keeps the stub, which can do nothing else.
// A stub that names no standing sign-in is no error, since there is nothing left to end.
func (a *Accounts) SignOutByStub(ctx context.Context, stub string) error {
	signed := stub[:max(strings.LastIndexByte(stub, '.'), 0)]
	signature, err := jwt.SigningMethodHS256.Sign(signed, a.signingKey)
	if err != nil {
		return err
	}
	text := base64.RawURLEncoding.EncodeToString(signature)
	proof := sha256.Sum256([]byte(text))
	if !hmac.Equal([]byte(stub), []byte(signed+"."+hex.EncodeToString(proof[:]))) {
		return nil
	}
	// Its expiry does not matter: a renewal of the token may be in other hands.
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(signed+"."+text, &claims); err != nil {
		return err
	}
	userID, _ := uuid.Parse(claims.Subject)
	signInID, _ := uuid.Parse(claims.ID)
	err = a.SignOut(ctx, SignIn{ID: signInID, User: User{ID: userID}}, signInID)
	if ledger.CodeOf(err) == ledger.NotFound {
		return nil
	}
	return err
}
