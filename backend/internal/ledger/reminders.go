package ledger

import (
	"slices"

	"bahi/backend/internal/ledger/money"
)

// ReminderSetAt is the instant at which the customer's reminder date was last set.
func (c Customer) ReminderSetAt() string {
	for _, change := range slices.Backward(c.History) {
		if _, set := change.Old["reminderDate"]; set {
			return change.At
		}
	}
	return c.CreatedAt
}

// HasReminderLapsed tells whether an entry typed after the reminder date was set cleared the debt that it was for, or
// began a new one after that date. typedSince has those entries, newest first.
func (k Account) HasReminderLapsed(typedSince []Entry) bool {
	owed := func(b Balance) money.Paise {
		if k.Kind == Supplier {
			return -b.Due()
		}
		return b.Due()
	}
	balance := k.Balance
	for _, entry := range typedSince {
		after := owed(balance)
		balance.Remove(entry)
		if before := owed(balance); before > 0 && after <= 0 || before <= 0 && after > 0 && entry.Date > k.ReminderDate {
			return true
		}
	}
	return false
}
