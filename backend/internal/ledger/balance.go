package ledger

import "bahi/backend/internal/ledger/money"

// Balance sums one customer's entries that are not deleted. CustomerID is "" for the entries with no customer.
type Balance struct {
	CustomerID    string      `json:"customerId"`
	GivenPaise    money.Paise `json:"givenPaise"`
	ReceivedPaise money.Paise `json:"receivedPaise"`
	Entries       int64       `json:"entries"`
	// LastPayment is the date and createdAt of the latest money received, joined by a space so that it sorts as text.
	LastPayment string `json:"lastPayment"`
	// LastActivity is the latest createdAt.
	LastActivity string `json:"lastActivity"`
}

// Due is what the customer owes. Below zero it is an advance.
func (b Balance) Due() money.Paise { return b.GivenPaise - b.ReceivedPaise }

// Add counts an entry in.
func (b *Balance) Add(entry Entry) {
	b.count(entry, 1)
	if entry.Deleted || entry.CustomerID == "" {
		return
	}
	b.LastActivity = max(b.LastActivity, entry.CreatedAt)
	if entry.Meaning(Buyer) == MeansPayment { // the same entries for a supplier, so that a change of kind recounts nothing
		b.LastPayment = max(b.LastPayment, entry.Date+" "+entry.CreatedAt)
	}
}

// Remove takes an entry out of the sums. What is latest without it can only be found among the other entries.
func (b *Balance) Remove(entry Entry) { b.count(entry, -1) }

func (b *Balance) count(entry Entry, sign int64) {
	if entry.Deleted {
		return
	}
	b.Entries += sign
	if entry.Type == Given {
		b.GivenPaise += money.Paise(sign) * entry.AmountPaise
	} else {
		b.ReceivedPaise += money.Paise(sign) * entry.AmountPaise
	}
}

func (b *Balance) join(other Balance) {
	b.GivenPaise += other.GivenPaise
	b.ReceivedPaise += other.ReceivedPaise
	b.Entries += other.Entries
	b.LastPayment, b.LastActivity = max(b.LastPayment, other.LastPayment), max(b.LastActivity, other.LastActivity)
}
