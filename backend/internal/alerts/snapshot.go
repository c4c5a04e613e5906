package alerts

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/asking"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/monthly"
	"bahi/backend/internal/ledger/phone"
)

// staleAfter keeps a server that was down for days from sending what it missed.
const staleAfter = 24 * time.Hour

// snapshot is an alert with what the book holds at the moment of sending.
type snapshot struct {
	alert
	home
	shop    ledger.Profile
	account balances.Account
	// entries are the alert's entries that are not deleted and still belong to this customer.
	entries     []ledger.Entry
	bill        monthly.Bill
	orders      monthly.Orders
	link        string
	isCancelled bool
	isAllowed   bool
	// asked is the amount in a reminder.
	asked money.Paise
}

func (a *Alerts) readSnapshot(ctx context.Context, shopID uuid.UUID, next alert) (s snapshot, err error) {
	s.alert = next
	if s.home, err = a.visitHome(ctx); err != nil {
		return s, err
	}
	if s.isAllowed = next.Channel != SMS; !s.isAllowed {
		if s.isAllowed, err = a.MaySendSMS(ctx, shopID); err != nil {
			return s, err
		}
	}
	err = a.books.Read(ctx, shopID, func(r *book.Reader) (err error) {
		if s.shop, err = r.Profile(ctx); err != nil {
			return err
		}
		if s.account, err = r.Account(ctx, next.CustomerID); err != nil {
			return err
		}
		if s.isCancelled, err = next.cancelled(ctx, r, s.account); err != nil {
			return err
		}
		if next.isBill() {
			return s.readBill(ctx, r)
		}
		if next.isReminder() {
			s.asked, err = asking.Amount(ctx, r, s.account, calendar.DateInIndia(a.Now()))
			return err
		}
		s.entries, err = r.Entries(ctx, next.EntryIDs)
		return err
	})
	s.entries = slices.DeleteFunc(s.entries, func(e ledger.Entry) bool { return e.Deleted || !s.account.Holds(e.CustomerID) })
	if err == nil && next.Channel == Email && a.PublicURL != "" {
		s.link, err = a.LinkOf(ctx, shopID, s.account.ID)
	}
	return s, err
}

func (s snapshot) recipient() string {
	if s.Channel == SMS {
		return phone.IndianMobile(s.account.Phone)
	}
	return s.account.Email
}

// predatesRestore reports whether this may already have been sent before the database was restored.
func (s snapshot) predatesRestore() bool {
	if s.isReminder() {
		return !reminderTime(s.ReminderDate).After(s.restoredAt)
	}
	// CreatedAt is by the phone's clock. It catches an entry that the phone sent again after the restore.
	return !s.At.After(s.restoredAt) ||
		slices.ContainsFunc(s.entries, func(e ledger.Entry) bool { return e.CreatedAt <= calendar.Instant(s.restoredAt) })
}

// reasonToSkip gives the reason not to send, if there is one.
func (a *Alerts) reasonToSkip(s snapshot) (Result, bool) {
	var reason string
	switch {
	case s.predatesRestore():
		return Result{Outcome: Unknown, Reason: "restored"}, true
	case !s.isReminder() && !s.isBill() && len(s.entries) == 0:
		reason = "entry_deleted"
	case !subscribed(s.account.Customer, s.Channel):
		reason = "switched_off"
	case s.isReminder() && s.account.Balance.Due() <= 0, s.isBill() && s.bill.ToPay <= 0:
		reason = "nothing_due"
	case a.EnforcePlans && !s.shop.HasAlerts():
		reason = "plan"
	case !a.Has(s.Channel):
		reason = "no_provider"
	case !s.isAllowed:
		reason = "not_allowed"
	case s.recipient() == "":
		reason = "no_address"
	case a.Now().Sub(s.DueAt) > staleAfter:
		reason = "too_late"
	}
	return Result{Outcome: Skipped, Reason: reason}, reason != ""
}
