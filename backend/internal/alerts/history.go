package alerts

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/logs"
)

const maxHistory = 500

type database interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Attempt is one try at an alert, as the customer's log shows it.
type Attempt struct {
	ID      uuid.UUID `json:"id"`
	At      string    `json:"at"`
	Channel Channel   `json:"channel"`
	// About is "entry", "reminder" or "bill".
	About     string  `json:"about"`
	Outcome   Outcome `json:"outcome"`
	Reason    string  `json:"reason"`
	Recipient string  `json:"recipient"`
	Message   string  `json:"message"`
	SMSParts  int     `json:"smsParts"`
}

// Attempts gives a customer's latest attempts, newest first. A reminder shows once it has been tried.
func (a *Alerts) Attempts(ctx context.Context, shopID uuid.UUID, customerID string) ([]Attempt, error) {
	account, err := a.books.Shop(shopID).Account(ctx, customerID)
	if err != nil {
		return nil, err
	}
	rows, _ := a.pool.Query(ctx, `
		SELECT id, attempt, at, channel, CASE WHEN bill_month IS NOT NULL THEN 'bill' WHEN reminder_date IS NULL THEN 'entry' ELSE 'reminder' END,
			outcome, reason, recipient, message, sms_parts
		FROM alerts WHERE shop_id = $1 AND customer_id = ANY ($2::text[]::uuid[]) AND (outcome <> 'waiting' OR reminder_date IS NULL)
		ORDER BY at DESC, attempt DESC, due_at DESC, channel, id LIMIT $3`, shopID, account.IDs(), maxHistory)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (t Attempt, err error) {
		var number byte
		var at time.Time
		err = row.Scan(&t.ID, &number, &at, &t.Channel, &t.About, &t.Outcome, &t.Reason, &t.Recipient, &t.Message, &t.SMSParts)
		t.ID, t.At = uuid.NewSHA1(t.ID, []byte{number}), calendar.Instant(at)
		if t.Outcome == Sending && a.Now().Sub(at) > jobTimeout {
			t.Outcome, t.Reason = Unknown, "interrupted"
		}
		return t, err
	})
}

// Log describes an attempt in English, for the API's log.
func (t Attempt) Log() logs.Log {
	channel := map[Channel]string{SMS: "SMS", Email: "Email"}[t.Channel]
	details := slices.DeleteFunc([]string{strings.ReplaceAll(t.Reason, "_", " "), t.Recipient, t.Message}, func(part string) bool { return part == "" })
	return logs.Log{
		ID: t.ID.String(), Description: fmt.Sprintf("%s %s alert: %s", channel, t.About, t.Outcome),
		Details: strings.Join(details, "; "), Actor: "Bahi", CreatedAt: t.At,
	}
}

// Usage counts the messages that went, or may have gone.
type Usage struct {
	SMS      int `json:"sms"`
	SMSParts int `json:"smsParts"`
	Emails   int `json:"emails"`
}

// UsageThisMonth counts from the first of the month in India.
func (a *Alerts) UsageThisMonth(ctx context.Context, shopID uuid.UUID) (Usage, error) {
	return usageSince(ctx, a.pool, shopID, calendar.InIndia(a.Now()).Format("2006-01")+"-01")
}

func usageSince(ctx context.Context, db database, shopID uuid.UUID, date string) (used Usage, err error) {
	// An unknown one with no recipient was never handed to a provider from here.
	err = db.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE channel = 'sms'), coalesce(sum(sms_parts), 0), count(*) FILTER (WHERE channel = 'email')
		FROM alerts WHERE shop_id = $1 AND at >= $2 AND outcome IN ('sending', 'queued', 'sent', 'unknown') AND recipient <> ''`,
		shopID, calendar.StartOfDate(date)).Scan(&used.SMS, &used.SMSParts, &used.Emails)
	return used, err
}
