package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// Balance sums one customer's entries that are not deleted. CustomerID is "" for the entries with no customer.
type Balance struct {
	CustomerID    string `json:"customerId"`
	GivenPaise    Paise  `json:"givenPaise"`
	ReceivedPaise Paise  `json:"receivedPaise"`
	Entries       int64  `json:"entries"`
	// LastPayment is the date and createdAt of the latest receipt, joined by a space so that it sorts as text.
	LastPayment string `json:"lastPayment"`
	// LastActivity is the latest createdAt.
	LastActivity string `json:"lastActivity"`
}

// Due is what the customer owes. Below zero it is an advance.
func (b Balance) Due() Paise { return b.GivenPaise - b.ReceivedPaise }

// Add counts an entry in.
func (b *Balance) Add(entry Entry) {
	b.count(entry, 1)
	if entry.Deleted || entry.CustomerID == "" {
		return
	}
	b.LastActivity = max(b.LastActivity, entry.CreatedAt)
	if entry.Type == Received {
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
		b.GivenPaise += Paise(sign) * entry.AmountPaise
	} else {
		b.ReceivedPaise += Paise(sign) * entry.AmountPaise
	}
}

// Khata is a customer with their balance.
type Khata struct {
	Customer
	Balance Balance
}

var khataOrders = map[string]func(a, b Khata) int{
	"":               func(_, _ Khata) int { return 0 },
	"default":        func(_, _ Khata) int { return 0 },
	"lastpayment":    func(a, b Khata) int { return cmp.Compare(b.Balance.LastPayment, a.Balance.LastPayment) },
	"latestactivity": func(a, b Khata) int { return cmp.Compare(b.lastActivity(), a.lastActivity()) },
	"dueamount":      func(a, b Khata) int { return cmp.Compare(b.Balance.Due(), a.Balance.Due()) },
	"name":           func(a, b Khata) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) },
}

// How a reminder date compares with today, for each filter.
var reminderFilters = map[string]int{"pending": -1, "today": 0, "upcoming": 1}

func (k Khata) lastActivity() string { return cmp.Or(k.Balance.LastActivity, k.CreatedAt) }

// Arrange filters and sorts a customer list in place. Case and spaces are ignored, so labels work as well as keys.
// reminderDates is a list with commas; "" lets everyone through.
func Arrange(khatas []Khata, sortBy, reminderDates, today string) ([]Khata, error) {
	plain := func(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), "")) }
	order, known := khataOrders[plain(sortBy)]
	if !known {
		return nil, RefuseField(BadValue, "sortBy")
	}
	wanted := map[int]bool{}
	for label := range strings.FieldsFuncSeq(plain(reminderDates), func(r rune) bool { return r == ',' }) {
		side, known := reminderFilters[label]
		if !known {
			return nil, RefuseField(BadValue, "reminderDates")
		}
		wanted[side] = true
	}
	if len(wanted) > 0 {
		khatas = slices.DeleteFunc(khatas, func(k Khata) bool {
			return k.ReminderDate == "" || !wanted[cmp.Compare(k.ReminderDate, today)]
		})
	}
	slices.SortStableFunc(khatas, order)
	return khatas, nil
}
