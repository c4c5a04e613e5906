package carryover

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/alerts"
	"bahi/backend/internal/book"
	"bahi/backend/internal/revocation"
	"bahi/sync/journal"
)

// notesPerDevice is as many as the app keeps.
const notesPerDevice = 1000

// Revocations gives out the notes of package revocation, and replays those that the database has lost.
type Revocations struct {
	Pool  *pgxpool.Pool
	Books *book.Book
	// File keeps a copy of every note, unless it is "".
	File string
	Log  *slog.Logger
}

func latestNotes(ctx context.Context, db journal.Querier, userID uuid.UUID) ([]string, error) {
	rows, _ := db.Query(ctx, `
		SELECT note FROM (SELECT at, note FROM revocations WHERE user_id = $1 ORDER BY at DESC LIMIT $2) latest ORDER BY at`,
		userID, notesPerDevice)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Of gives an account's latest notes, oldest first.
func (r *Revocations) Of(ctx context.Context, userID uuid.UUID) ([]string, error) {
	return latestNotes(ctx, r.Pool, userID)
}

// EraseAccount erases a shop along with its login, and gives the account's notes, since they go from the database too.
func (r *Revocations) EraseAccount(ctx context.Context, owner journal.Actor, email string, login func(context.Context, pgx.Tx) error) (notes []string, _ error) {
	err := r.Books.Erase(ctx, owner, alerts.Erasure(owner.ShopID, email), func(ctx context.Context, tx pgx.Tx) error {
		var hash string
		// It needs no lock, since login fails if the password changes.
		if err := tx.QueryRow(ctx, `SELECT password_hash FROM users WHERE id = $1`, owner.UserID).Scan(&hash); err != nil {
			return err
		}
		deletion, err := revocation.Seal(ctx, tx, owner.UserID, revocation.Revocation{Kind: revocation.Account, Target: []byte(hash)})
		if err == nil {
			notes, err = latestNotes(ctx, tx, owner.UserID)
		}
		notes = append(notes, deletion.Text)
		return err
	}, login)
	if err != nil {
		return nil, err
	}
	if err := r.appendToFile(notes); err != nil {
		r.Log.Error(fileFailed, "error", err)
	}
	return notes, nil
}

// lostNote is a note that the database lacks, of an account that it has.
type lostNote struct {
	Index       int
	Key, ShopID uuid.UUID
	Email       string
}

// Replay takes notes in the order that they were made, from anyone. It passes over those that are known, forged or damaged.
func (r *Revocations) Replay(ctx context.Context, texts []string) error {
	var notes []revocation.Note
	var userIDs []string
	var times []time.Time
	for _, text := range texts {
		if note, ok := revocation.Parse(text); ok {
			notes, userIDs, times = append(notes, note), append(userIDs, note.UserID.String()), append(times, note.At)
		}
	}
	rows, _ := r.Pool.Query(ctx, `
		SELECT number - 1, revocation_key, shop_id, email
		FROM unnest($1::text[]::uuid[], $2::timestamptz[]) WITH ORDINALITY AS given (id, at, number) JOIN users USING (id)
		WHERE NOT EXISTS (SELECT FROM revocations known WHERE known.user_id = given.id AND known.at = given.at)
		ORDER BY number`, userIDs, times)
	lost, err := pgx.CollectRows(rows, pgx.RowToStructByPos[lostNote])
	if err != nil {
		return err
	}
	for _, each := range lost {
		revoked, genuine := notes[each.Index].Open(each.Key)
		if !genuine {
			continue
		}
		replay := r.revokeAgain
		if revoked.Kind == revocation.Account {
			replay = r.eraseAgain
		}
		if err := replay(ctx, notes[each.Index], revoked, each); err == nil {
			r.Log.Warn("the database had lost a revocation, which is in force again", "kind", revoked.Kind, "shop", each.ShopID)
		} else if !errors.Is(err, errStale) && !errors.Is(err, journal.ErrNoShop) {
			return err
		}
	}
	return nil
}

var errStale = errors.New("the note no longer applies")

// In each, $1 is the user and $2 the target.
var revokeSQL = map[revocation.Kind]string{
	revocation.SignIn:       `DELETE FROM sign_ins WHERE user_id = $1 AND uuid_send(id) = $2`,
	revocation.RecoveryCode: `UPDATE users SET recovery_hash = NULL WHERE id = $1 AND recovery_hash = $2`,
	revocation.Link:         `DELETE FROM customer_links WHERE shop_id = (SELECT shop_id FROM users WHERE id = $1) AND secret = $2`,
	revocation.LinkNotes:    `UPDATE customer_links SET shows_notes = false WHERE shop_id = (SELECT shop_id FROM users WHERE id = $1) AND secret = $2`,
}

// As with any new password, every other way in ends, so also what the old one has opened since the database went back.
const replacePassword = `
	WITH changed AS (UPDATE users SET password_hash = $3, recovery_hash = NULL WHERE id = $1 AND password_hash = $2 RETURNING id),
		signed_out AS (DELETE FROM sign_ins USING changed WHERE user_id = changed.id),
		cancelled AS (DELETE FROM password_resets USING changed WHERE user_id = changed.id)
	SELECT FROM changed`

func (r *Revocations) revokeAgain(ctx context.Context, note revocation.Note, revoked revocation.Revocation, _ lostNote) error {
	return pgx.BeginFunc(ctx, r.Pool, func(tx pgx.Tx) error {
		if err := execOnRow(ctx, tx, `SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE`, note.UserID); err != nil {
			return err
		}
		switch isNew, err := revocation.Store(ctx, tx, note); {
		case err != nil:
			return err
		case isNew && revoked.Kind == revocation.Password:
			// If the password is another, the note is not stored, since the note of an earlier change may yet lead to it.
			return execOnRow(ctx, tx, replacePassword, note.UserID, string(revoked.Target), revoked.NewHash)
		case isNew && revokeSQL[revoked.Kind] != "":
			_, err := tx.Exec(ctx, revokeSQL[revoked.Kind], note.UserID, revoked.Target)
			return err
		}
		return errStale
	})
}

func (r *Revocations) eraseAgain(ctx context.Context, note revocation.Note, revoked revocation.Revocation, of lostNote) error {
	const unchanged = `FROM users WHERE id = $1 AND password_hash = $2`
	// Asked first too, so that a stale note cannot be used to hold the shop's lock.
	if err := execOnRow(ctx, r.Pool, `SELECT `+unchanged, note.UserID, string(revoked.Target)); err != nil {
		return err
	}
	_, err := r.EraseAccount(ctx, journal.Actor{ShopID: of.ShopID, UserID: note.UserID, Source: journal.FromAPI}, of.Email,
		func(ctx context.Context, tx pgx.Tx) error {
			return execOnRow(ctx, tx, `
				WITH noted AS (INSERT INTO deleted_accounts (id_hash) VALUES (sha256(uuid_send($1))) ON CONFLICT DO NOTHING)
				DELETE `+unchanged, note.UserID, string(revoked.Target))
		})
	return err
}

// execOnRow gives errStale if the statement finds no row.
func execOnRow(ctx context.Context, db journal.Querier, sql string, args ...any) error {
	rows, _ := db.Query(ctx, sql, args...)
	if rows.Close(); rows.Err() == nil && rows.CommandTag().RowsAffected() == 0 {
		return errStale
	}
	return rows.Err()
}
