package alerts

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/phone"
)

// staleAfter keeps a server that was down for days from sending what it missed.
const staleAfter = 24 * time.Hour

// facts are the book as it stands at the moment of sending.
type facts struct {
	alert
	shop  ledger.Profile
	khata ledger.Account
	// entries has those of the alert that are still this customer's.
	entries     []ledger.Entry
	link        string
	restoredAt  time.Time
	isCalledOff bool
	isAllowed   bool
}

func (a *Alerts) read(ctx context.Context, shopID uuid.UUID, next alert) (f facts, err error) {
	f.alert = next
	if f.restoredAt, err = a.restoredAt(ctx); err != nil {
		return f, err
	}
	if f.isAllowed = next.Channel != SMS; !f.isAllowed {
		if f.isAllowed, err = a.MaySendSMS(ctx, shopID); err != nil {
			return f, err
		}
	}
	err = a.books.Read(ctx, shopID, func(r *book.Reader) (err error) {
		if f.shop, err = r.Profile(ctx); err != nil {
			return err
		}
		if f.khata, err = r.Account(ctx, next.CustomerID); err != nil {
			return err
		}
		if f.isCalledOff, err = next.calledOff(ctx, r, f.khata); err != nil {
			return err
		}
		f.entries, err = r.Entries(ctx, next.EntryIDs)
		return err
	})
	f.entries = slices.DeleteFunc(f.entries, func(e ledger.Entry) bool { return e.Deleted || !f.khata.Holds(e.CustomerID) })
	if err == nil && next.Channel == Email && a.PublicURL != "" {
		f.link, err = a.LinkOf(ctx, shopID, f.khata.ID)
	}
	return f, err
}

func (f facts) recipient() string {
	if f.Channel == SMS {
		return phone.IndianMobile(f.khata.Phone)
	}
	return f.khata.Email
}

// predatesRestore tells whether the database that a dump replaced could have sent this.
func (f facts) predatesRestore() bool {
	if f.isReminder() {
		return !morningOf(f.ReminderDate).After(f.restoredAt)
	}
	// An entry's own time is by its phone's clock, and is needed only for one that the phone has sent again.
	return !f.At.After(f.restoredAt) ||
		slices.ContainsFunc(f.entries, func(e ledger.Entry) bool { return e.CreatedAt <= ledger.Instant(f.restoredAt) })
}

// holdBack gives the reason not to send, if there is one.
func (a *Alerts) holdBack(f facts) (Result, bool) {
	var reason string
	switch {
	case f.predatesRestore():
		return Result{Outcome: Unknown, Reason: "restored"}, true
	case !f.isReminder() && len(f.entries) == 0:
		reason = "entry_deleted"
	case !wants(f.khata.Customer, f.Channel):
		reason = "switched_off"
	case f.isReminder() && f.khata.Balance.Due() <= 0:
		reason = "nothing_due"
	case a.EnforcePlans && !f.shop.HasAlerts():
		reason = "plan"
	case !a.Has(f.Channel):
		reason = "no_provider"
	case !f.isAllowed:
		reason = "not_allowed"
	case f.recipient() == "":
		reason = "no_address"
	case a.Now().Sub(f.DueAt) > staleAfter:
		reason = "too_late"
	}
	return Result{Outcome: Skipped, Reason: reason}, reason != ""
}
