package api

import (
	"context"
	"io/fs"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/account"
	"bahi/backend/internal/alerts"
	"bahi/backend/internal/book"
	"bahi/backend/internal/carryover"
	"bahi/backend/internal/picture"
	"bahi/backend/internal/statement"
	"bahi/sync/journal"
	"bahi/sync/service"
)

// Options is what the routes are built on.
type Options struct {
	Accounts    *account.Accounts
	Alerts      *alerts.Alerts
	Book        *book.Book
	Links       *statement.Links
	Pictures    *picture.Store
	Revocations *carryover.Revocations
	Sync        *service.Service
	App         fs.FS
	Log         *slog.Logger

	// Meter and OtherServers may be nil.
	Meter        Meter
	OtherServers OtherServers

	// Lifetime ends the work that outlives its request. It may be nil.
	Lifetime context.Context

	PingDatabase        func(context.Context) error
	DatabaseUnavailable func(error) bool

	PlansEnforced      bool
	RegistrationClosed bool
	// TrustedProxies are the addresses and ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	// ClientTimeout is how long a client may stall while it sends or reads.
	ClientTimeout time.Duration
	// TempBytes bounds the imports and backups that are held on disk at once. Zero is DefaultTempBytes.
	TempBytes int64
	// EntriesInPage is the most that are in memory for one request. Zero is 5,000.
	EntriesInPage int
}

// A Meter counts what the routes do.
type Meter interface {
	Request(method, route string, status int, took time.Duration)
	Exchange(journal.Reply)
}

// OtherServers are those on the same database. They pass round a note on each running import, or "".
type OtherServers interface {
	ShowProgress(shopID uuid.UUID, note string)
	Progress(shopID uuid.UUID) string
}
