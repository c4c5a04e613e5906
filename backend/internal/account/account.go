// Package account holds the logins: users, their passwords, and the sign-ins that tokens name.
package account

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/ledger"
)

// OpenShop starts a new owner's book, inside the transaction that creates the login.
type OpenShop func(ctx context.Context, tx pgx.Tx, shopID, userID uuid.UUID, ownerName string) error

// Accounts keeps all of its state in PostgreSQL, so several servers can share it.
type Accounts struct {
	pool       *pgxpool.Pool
	openShop   OpenShop
	now        func() time.Time
	signingKey []byte
	hashCost   HashCost
	hashSlots  chan struct{}
}

// User is a login.
type User struct {
	ID              uuid.UUID
	ShopID          uuid.UUID
	Email           string
	HasRecoveryCode bool
	EmailConfirmed  bool
}

// Caller is where a request comes from.
type Caller struct {
	Address   string
	UserAgent string
	// Forwarded says that a proxy passed the request on, so Address may be the proxy's.
	Forwarded bool
	// SignIn is zero on a route that needs no token.
	SignIn uuid.UUID
	// DeviceTokens are what IssueDeviceToken last gave the device, or "".
	DeviceTokens string
}

func (c Caller) label() string { return deviceLabel(c.UserAgent) }

// New loads the signing key, making it if this is the database's first server.
func New(ctx context.Context, pool *pgxpool.Pool, openShop OpenShop, now func() time.Time, hashCost HashCost) (*Accounts, error) {
	key, err := loadSigningKey(ctx, pool)
	if err != nil {
		return nil, err
	}
	// Half of the cores at most, so that a flood of logins leaves the rest to the books.
	hashesAtOnce := min(max(runtime.GOMAXPROCS(0)/2, 1), 8)
	return &Accounts{pool: pool, openShop: openShop, now: now, signingKey: key, hashCost: hashCost, hashSlots: make(chan struct{}, hashesAtOnce)}, nil
}

// Register creates a login and its shop, or neither.
func (a *Accounts) Register(ctx context.Context, name, email, password string) (User, error) {
	user := User{ID: uuid.New(), ShopID: uuid.New(), Email: foldEmail(email)}
	if ledger.Trim(name) == "" || user.Email == "" || password == "" {
		return User{}, ledger.Refuse(ledger.RegisterIncomplete)
	}
	if _, err := ledger.CleanEmail(user.Email); err != nil {
		return User{}, err
	}
	if err := checkNewPassword(password, "password"); err != nil {
		return User{}, err
	}
	hash, err := a.hashChosen(ctx, password, user.Email, "password")
	if err != nil {
		return User{}, err
	}
	return user, pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		err := execOnRow(ctx, tx, ledger.RefuseField(ledger.EmailTaken, "email"), `
			INSERT INTO users (id, email, password_hash, shop_id, created_at) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (email) DO NOTHING`, user.ID, user.Email, hash, user.ShopID, a.now())
		if err != nil {
			return err
		}
		return a.openShop(ctx, tx, user.ShopID, user.ID, name)
	})
}

// NewPassword makes a random password that can be read out over the phone.
func NewPassword() string { return readableSecret(3) }

// Login starts a sign-in. An unknown email takes as long to refuse as a wrong password.
func (a *Accounts) Login(ctx context.Context, email, password string, caller Caller) (SignIn, error) {
	email = foldEmail(email)
	if email == "" || password == "" {
		return SignIn{}, ledger.Refuse(ledger.LoginIncomplete)
	}
	failed := ledger.Refuse(ledger.LoginFailed)
	found, err := a.find(ctx, email)
	if err != nil {
		return SignIn{}, err
	}
	err = a.try(ctx, a.loginAttempt(caller, email, found), failed, func() bool { return a.passwordMatches(found.passwordHash, password) })
	if err != nil {
		return SignIn{}, err
	}
	return a.startSignIn(ctx, found.User, SignedIn, caller, func(tx pgx.Tx) error {
		// Without this lock, a login with the old password could slip in behind a password change.
		return execOnRow(ctx, tx, failed, lockIfPasswordIs, found.ID, found.passwordHash)
	})
}

// Prune drops the sign-ins, failed attempts, reset links and email codes that are too old to matter.
func (a *Accounts) Prune(ctx context.Context) error {
	_, signInsErr := a.pool.Exec(ctx, `DELETE FROM sign_ins WHERE last_seen_at < $1`, a.lapsedBefore())
	_, attemptsErr := a.pool.Exec(ctx, `DELETE FROM failed_attempts WHERE at < $1`, a.now().Add(-attemptWindow))
	_, resetsErr := a.pool.Exec(ctx, `DELETE FROM password_resets WHERE created_at < $1`, a.now().Add(-resetLife))
	_, codesErr := a.pool.Exec(ctx, `DELETE FROM email_codes WHERE created_at < $1`, a.now().Add(-resetLife))
	return errors.Join(signInsErr, attemptsErr, resetsErr, codesErr)
}

type storedUser struct {
	User
	passwordHash string
	recoveryHash []byte
}

// find gives the zero user, whom no password or code matches, for an unknown email.
func (a *Accounts) find(ctx context.Context, email string) (storedUser, error) {
	var user storedUser
	email, _ = ledger.CleanEmail(email) // "" if malformed, so that a NUL never reaches SQL
	err := a.pool.QueryRow(ctx, `SELECT id, shop_id, email, email_confirmed, password_hash, recovery_hash FROM users WHERE email = $1`, email).
		Scan(&user.ID, &user.ShopID, &user.Email, &user.EmailConfirmed, &user.passwordHash, &user.recoveryHash)
	if errors.Is(err, pgx.ErrNoRows) {
		return storedUser{}, nil
	}
	user.HasRecoveryCode = user.recoveryHash != nil
	return user, err
}

func foldEmail(email string) string { return strings.ToLower(ledger.Trim(email)) }

const (
	lockUser         = `SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE`
	lockIfPasswordIs = `SELECT FROM users WHERE id = $1 AND password_hash = $2 FOR NO KEY UPDATE`
)

// execOnRow runs a statement that must find its row, and gives ifMissing when it does not.
func execOnRow(ctx context.Context, tx pgx.Tx, ifMissing error, sql string, args ...any) error {
	changed, err := tx.Exec(ctx, sql, args...)
	if err == nil && changed.RowsAffected() == 0 {
		return ifMissing
	}
	return err
}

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
