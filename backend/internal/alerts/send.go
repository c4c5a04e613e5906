package alerts

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

const mostAttempts = 5

// sendAlert may run any number of times for one alert. Only the run that moves the row from waiting to sending talks
// to the provider, and that move commits first: a server that dies in mid-send leaves a row that nobody sends again.
func (a *Alerts) sendAlert(ctx context.Context, job *river.Job[alertJob]) error {
	shopID := job.Args.ShopID
	rows, _ := a.pool.Query(ctx, `
		SELECT id, attempt, customer_id::text, channel, entry_ids::text[], coalesce(to_char(reminder_date, 'YYYY-MM-DD'), ''), due_at, at
		FROM alerts WHERE shop_id = $1 AND id = $2 AND outcome = 'waiting'`, shopID, job.Args.ID)
	next, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[alert])
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	now := a.Now()
	if next.DueAt.After(now) {
		return river.JobSnooze(next.DueAt.Sub(now))
	}
	if morning := a.Quiet.after(now); morning.After(now) {
		return river.JobSnooze(morning.Sub(now))
	}

	facts, err := a.read(ctx, shopID, next)
	if err != nil {
		return err
	}
	if facts.isCalledOff {
		return a.callOff(ctx, shopID, next)
	}
	if result, held := a.holdBack(facts); held {
		_, err := a.move(ctx, a.pool, shopID, next, Waiting, result)
		return err
	}
	message := facts.message()
	if claimed, err := a.claim(ctx, shopID, next, message); err != nil || !claimed {
		return err
	}
	return a.record(ctx, shopID, next, a.Senders[next.Channel].Send(ctx, message))
}

// callOff deletes a reminder, so that the same date can be set again. It looks once more under the shop's lock, since a
// write that is setting the date back finds the row still there, and plans no other.
func (a *Alerts) callOff(ctx context.Context, shopID uuid.UUID, reminder alert) error {
	return a.books.Apply(ctx, journal.Actor{ShopID: shopID}, func(w *book.Writer) error {
		khata, err := w.Khata(ctx, reminder.CustomerID)
		if err != nil {
			return err
		}
		if off, err := reminder.calledOff(ctx, &w.Reader, khata); err != nil || !off {
			return cmp.Or(err, river.JobSnooze(0))
		}
		tx, err := w.Tx(ctx)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM alerts WHERE shop_id = $1 AND id = $2 AND attempt = $3 AND outcome = 'waiting'`,
			shopID, reminder.ID, reminder.Attempt)
		return err
	})
}

// claim takes the right to send, within the shop's cap for the day.
func (a *Alerts) claim(ctx context.Context, shopID uuid.UUID, next alert, message Message) (claimed bool, err error) {
	err = pgx.BeginTxFunc(ctx, a.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		// Not the shop's version row: no entry should wait for an alert.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, "alerts "+shopID.String()); err != nil {
			return err
		}
		today, err := usageSince(ctx, tx, shopID, ledger.DateInIndia(a.Now()))
		if err != nil {
			return err
		}
		if today.SMS+today.Emails >= a.DailyCap {
			_, err := a.move(ctx, tx, shopID, next, Waiting, Result{Skipped, "daily_cap"})
			return err
		}
		if claimed, err = a.move(ctx, tx, shopID, next, Waiting, Result{Outcome: Sending}); err != nil || !claimed {
			return err
		}
		parts := 0
		if next.Channel == SMS {
			parts = smsParts(message.Summary)
		}
		_, err = tx.Exec(ctx, `UPDATE alerts SET recipient = $4, message = $5, sms_parts = $6 WHERE shop_id = $1 AND id = $2 AND attempt = $3`,
			shopID, next.ID, next.Attempt, message.To, message.Summary, parts)
		return err
	})
	return claimed, err
}

// record keeps what the provider said, even during a shutdown, and plans another attempt if it was busy.
func (a *Alerts) record(ctx context.Context, shopID uuid.UUID, tried alert, result Result) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if result.Outcome == Busy && tried.Attempt == mostAttempts {
		result.Outcome = Failed
	}
	if result.Outcome != Sent {
		a.Log.Warn("an alert was not confirmed", "shop", shopID, "channel", tried.Channel, "outcome", result.Outcome, "reason", result.Reason)
	}
	pause := time.Minute << (2 * (tried.Attempt - 1))
	err := pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		if _, err := a.move(ctx, tx, shopID, tried, Sending, result); err != nil || result.Outcome != Busy {
			return err
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO alerts (shop_id, id, attempt, customer_id, channel, entry_ids, reminder_date, due_at, at)
			SELECT shop_id, id, attempt + 1, customer_id, channel, entry_ids, reminder_date, $4, at
			FROM alerts WHERE shop_id = $1 AND id = $2 AND attempt = $3`, shopID, tried.ID, tried.Attempt, a.Now().Add(pause))
		return err
	})
	if err == nil && result.Outcome == Busy {
		return river.JobSnooze(pause)
	}
	return err
}

// move gives an attempt its next outcome, and tells whether it still had the one expected.
func (a *Alerts) move(ctx context.Context, db database, shopID uuid.UUID, row alert, from Outcome, to Result) (bool, error) {
	moved, err := db.Exec(ctx, `
		UPDATE alerts SET outcome = $5, reason = $6, at = $7 WHERE shop_id = $1 AND id = $2 AND attempt = $3 AND outcome = $4`,
		shopID, row.ID, row.Attempt, from, to.Outcome, to.Reason, a.Now())
	return moved.RowsAffected() == 1, err
}
