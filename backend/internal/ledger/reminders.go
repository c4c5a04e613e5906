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

// LapsesReminder tells whether entries of one date, typed after the reminder date was set, cleared the debt that it
// was for, or began a new one after that date. They took what is due from before to after.
func (c Customer) LapsesReminder(before, after money.Paise, date string) bool {
	if c.Kind == Supplier {
		before, after = -before, -after
	}
	return before > 0 && after <= 0 || before <= 0 && after > 0 && date > c.ReminderDate
}
