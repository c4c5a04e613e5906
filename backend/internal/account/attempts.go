package account

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger/refusal"
)

const (
	attemptWindow     = 15 * time.Minute
	attemptsPerSource = 10
	// attemptsPerAccount is shared by all the sources that the account does not know.
	attemptsPerAccount = 30
	// A mobile carrier puts thousands of phones behind one address.
	attemptsPerAddress      = 2000
	registrationsPerAddress = 1000
	// codesPerAddress is for invitations and device codes, which name no account. Each has 60 random bits.
	codesPerAddress = 30
)

// purpose keeps the counts apart: an owner locked out of login is the one who needs the recovery code.
type purpose string

const (
	loggingIn   purpose = "login"
	confirming  purpose = "confirm"
	recovering  purpose = "recover"
	resetting   purpose = "reset"
	registering purpose = "register"
	joining     purpose = "join"
	// returning is a login from a device that has signed in before.
	returning       purpose = "return"
	mailing         purpose = "mail"
	confirmingEmail purpose = "confirm email"
)

var purposesOfAnAccount = []purpose{loggingIn, returning, confirming, recovering, resetting, mailing, confirmingEmail}

func (p purpose) subject(name string) []byte { return hashOfToken(string(p) + ":" + name) }

// guessedAt is what guesses at a login count against, whichever of its names was typed.
func guessedAt(user User, typed string) string {
	if user.ID == uuid.Nil {
		return typed
	}
	return user.ID.String()
}

func subjectsOf(user User, purposes ...purpose) (subjects [][]byte) {
	for _, why := range purposes {
		subjects = append(subjects, why.subject(user.ID.String()))
		if why == resetting { // counted without looking for the login
			subjects = append(subjects, why.subject(user.Email))
		}
	}
	return subjects
}

// LockedOutError is too_many_attempts, with the time until another attempt is allowed.
type LockedOutError struct{ Wait time.Duration }

func (e *LockedOutError) Error() string { return e.Unwrap().Error() }
func (e *LockedOutError) Unwrap() error { return refusal.New(refusal.TooManyAttempts) }

// An attempt is one guess or request, and the limits that it counts against.
type attempt struct {
	// source is a network address, a device or a user.
	source  string
	subject []byte
	// perSource bounds the subject from this source. perSubject bounds it from all sources together, unless it is 0.
	perSource, perSubject int
}

// attempt counts against the caller's sign-in if they have one, so that no neighbour can use its guesses up, and no
// change of address gives it more.
func (c Caller) attempt(why purpose, name string) attempt {
	source := Network(c.Address)
	if c.SignIn != uuid.Nil {
		source = deviceSource(c.SignIn)
	}
	return attempt{source: source, subject: why.subject(name), perSource: attemptsPerSource}
}

func deviceSource(signIn uuid.UUID) string { return "device " + signIn.String() }

// loginAttempt slows strangers for the whole account, and keeps them from locking out a device that it knows.
func (a *Accounts) loginAttempt(caller Caller, typed string, user storedUser) attempt {
	name := guessedAt(user.User, typed)
	guess := caller.attempt(loggingIn, name)
	guess.perSubject = attemptsPerAccount
	if known, found := a.findDeviceToken(caller.DeviceTokens, user); found {
		guess.source, guess.subject = deviceSource(known.signIn), returning.subject(name)
		// Whoever knew an earlier password may have collected any number of device tokens, so those share a limit.
		if known.ofPassword {
			guess.perSubject = 0
		}
	}
	return guess
}

// try runs one guess at a secret, and gives ifWrong for a wrong one. The guess is counted as failed before it is looked
// at, so that guesses sent together cannot outrun the limit, and a right one clears its source's count.
func (a *Accounts) try(ctx context.Context, guess attempt, ifWrong error, isRight func() bool) error {
	// Counting while the hash slot is held keeps a burst of right passwords from locking their owner out.
	done, err := a.acquireHashSlot(ctx)
	if err != nil {
		return err
	}
	defer done()
	if err := a.count(ctx, guess); err != nil || !isRight() {
		return cmp.Or(err, ifWrong)
	}
	_, err = a.pool.Exec(ctx, `DELETE FROM failed_attempts WHERE address = $1 AND subject = $2`, guess.source, guess.subject)
	return err
}

// AllowRegistration counts a request for an account, a shop or a login's name. This machine's own are not counted: they are the operator's.
func (a *Accounts) AllowRegistration(ctx context.Context, caller Caller) error {
	if ip, err := netip.ParseAddr(caller.Address); err == nil && ip.IsLoopback() && !caller.Forwarded {
		return nil
	}
	// Kept under a name of their own, so that they use up none of the address's logins.
	source := string(registering) + " " + Network(caller.Address)
	return a.count(ctx, attempt{source: source, subject: registering.subject(""), perSource: registrationsPerAddress})
}

// count records an attempt, or refuses it if a limit has been reached.
func (a *Accounts) count(ctx context.Context, this attempt) error {
	now := a.now()
	return pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		// Always the source and then the subject, so that two attempts cannot deadlock.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, this.source); err != nil {
			return err
		}
		if this.perSubject > 0 {
			if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended(encode($1, 'hex'), 0))`, this.subject); err != nil {
				return err
			}
		}
		// The attempt that has to leave the window before there is room for another, if any.
		var blocking *time.Time
		err := tx.QueryRow(ctx, `
			SELECT greatest(
				(SELECT at FROM failed_attempts WHERE address = $1 AND at > $3 AND subject = $2 ORDER BY at DESC OFFSET $4 LIMIT 1),
				(SELECT at FROM failed_attempts WHERE address = $1 AND at > $3 ORDER BY at DESC OFFSET $5 LIMIT 1),
				(SELECT at FROM failed_attempts WHERE $6 >= 0 AND subject = $2 AND at > $3 ORDER BY at DESC OFFSET greatest($6, 0) LIMIT 1))`,
			this.source, this.subject, now.Add(-attemptWindow), this.perSource-1, attemptsPerAddress-1, this.perSubject-1).Scan(&blocking)
		if err != nil {
			return err
		}
		if blocking != nil {
			return &LockedOutError{Wait: blocking.Add(attemptWindow).Sub(now)}
		}
		_, err = tx.Exec(ctx, `INSERT INTO failed_attempts (address, subject, at) VALUES ($1, $2, $3)`, this.source, this.subject, now)
		return err
	})
}

// Network counts an IPv6 /64 as one address, since one phone can use any address in it.
func Network(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil {
		return "unknown"
	}
	if ip = ip.Unmap(); ip.Is4() {
		return ip.String()
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}
