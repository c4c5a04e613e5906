package account

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/revocation"
)

// Device is a sign-in as its owner sees it.
type Device struct {
	ID         uuid.UUID
	Label      string
	CreatedAt  time.Time
	LastSeenAt time.Time
	Current    bool
}

// Devices lists the user's sign-ins: the asking one, then the most recently used.
func (a *Accounts) Devices(ctx context.Context, asking SignIn) ([]Device, error) {
	rows, _ := a.pool.Query(ctx, `
		SELECT id, label, created_at, last_seen_at, id = $2 FROM sign_ins
		WHERE user_id = $1 AND last_seen_at >= $3
		ORDER BY id = $2 DESC, last_seen_at DESC, id`, asking.User.ID, asking.ID, a.lapsedBefore())
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Device])
}

// SignOut ends one of the user's sign-ins, and with it every token that names it.
func (a *Accounts) SignOut(ctx context.Context, asking SignIn, signInID uuid.UUID) error {
	return pgx.BeginFunc(ctx, a.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lockUser, asking.User.ID); err != nil {
			return err
		}
		event := Event{Action: SignedOutAnother, Device: asking.Label}
		err := tx.QueryRow(ctx, `DELETE FROM sign_ins WHERE user_id = $1 AND id = $2 RETURNING label`, asking.User.ID, signInID).Scan(&event.Target)
		if errors.Is(err, pgx.ErrNoRows) {
			return ledger.Refuse(ledger.NotFound)
		}
		if err != nil {
			return err
		}
		if err := revocation.Record(ctx, tx, asking.User.ID, revocation.Revocation{Kind: revocation.SignIn, Target: signInID[:]}); err != nil {
			return err
		}
		if signInID == asking.ID {
			event = Event{Action: SignedOut, Device: event.Target}
		}
		return a.record(ctx, tx, asking.User, event)
	})
}

type agentName struct{ substring, name string }

// Browsers name the ones they imitate too, so the more particular substrings come first.
var (
	browsers = []agentName{
		{"Edg", "Edge"}, {"OPR/", "Opera"}, {"SamsungBrowser/", "Samsung Internet"}, {"MiuiBrowser/", "Mi Browser"},
		{"UCBrowser/", "UC Browser"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"CriOS/", "Chrome"},
		{"Chrome/", "Chrome"}, {"Safari/", "Safari"},
	}
	systems = []agentName{
		{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"},
		{"CrOS", "ChromeOS"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},
	}
)

// deviceLabel is made only of names from the tables, so it needs no translation and holds nothing a caller wrote.
func deviceLabel(userAgent string) string {
	var names []string
	for _, table := range [][]agentName{browsers, systems} {
		for _, known := range table {
			if strings.Contains(userAgent, known.substring) {
				names = append(names, known.name)
				break
			}
		}
	}
	return strings.Join(names, " · ")
}
