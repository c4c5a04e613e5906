// Package demo writes four months in the life of an invented shop.
package demo

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

const (
	days  = 120
	day   = 24 * time.Hour
	rupee = money.Paise(100)
)

// Fill writes the shop into a new book, up to now. The amounts are the same every time.
func Fill(ctx context.Context, books *book.Book, owner journal.Actor, now time.Time) error {
	s := newStory(now)
	s.operations = []book.Operation{{Command: ledger.EditProfile{Fields: profile}, At: s.at(days, 7)}}
	for _, customer := range regulars {
		s.tellOf(customer)
	}
	s.tellOfSupplier()
	s.tellOfCounter()
	if err := s.write(ctx, books, owner); err != nil {
		return err
	}
	return bill(ctx, books, owner, now)
}

type story struct {
	dice          *rand.Rand
	midnight, now time.Time
	operations    []book.Operation
}

func newStory(now time.Time) *story {
	return &story{dice: rand.New(rand.NewPCG(1, 2)), midnight: calendar.StartOfDate(calendar.DateInIndia(now)), now: now}
}

func (s *story) write(ctx context.Context, books *book.Book, owner journal.Actor) error {
	slices.SortStableFunc(s.operations, func(a, b book.Operation) int { return a.At.Compare(b.At) })
	return books.Apply(ctx, owner, func(w *book.Writer) error { return w.DoAll(ctx, s.operations...) })
}

func (s *story) tellOf(customer regular) {
	fields := ledger.Values{"name": customer.name, "phone": customer.phone, "address": customer.address, "category": areas[customer.name]}
	if customer.remindIn != nil {
		fields["reminderDate"] = calendar.DateInIndia(s.now.AddDate(0, 0, *customer.remindIn))
	}
	first := days - 1 - s.dice.IntN(20)
	id := s.addCustomer(first, fields)
	var due money.Paise
	for ago := first; ago >= 0; ago-- {
		if ago == first || s.dice.IntN(customer.buysEvery) == 0 {
			amount := s.rupees(40, 900, 5)
			due += amount
			s.addEntry(s.at(ago, 9+s.dice.IntN(9)), id, ledger.Given, amount, "General", "", customer.goods[s.dice.IntN(len(customer.goods))])
		}
		if payment := customer.pays.towards(due); (first-ago+1)%customer.paysEvery == 0 && payment > 0 {
			due -= payment
			s.addEntry(s.at(ago, 19), id, ledger.Received, payment, "General", []string{ledger.ModeCash, ledger.ModeUPI}[s.dice.IntN(2)], "")
		}
	}
	if customer.name == regulars[0].name {
		s.tellOfSlips(id)
	}
}

func (p payer) towards(due money.Paise) money.Paise {
	const note = 500 * rupee
	switch p {
	case paysSome:
		return due * 4 / 5 / note * note
	case paysAhead:
		return (due + 4*note) / note * note
	default:
		return due
	}
}

// tellOfSlips gives the logs something to show.
func (s *story) tellOfSlips(customerID string) {
	mistyped := s.addEntry(s.at(6, 10), customerID, ledger.Given, 540*rupee, "General", "", "Basmati 5 kg")
	doubled := s.addEntry(s.at(6, 11), customerID, ledger.Given, 450*rupee, "General", "", "Basmati 5 kg")
	s.operations = append(s.operations,
		book.Operation{Command: attachSlip(mistyped), At: s.midnight.Add(11*time.Hour - 6*day)},
		book.Operation{Command: ledger.EditEntry{ID: mistyped, Fields: ledger.Values{"amountPaise": 450 * rupee}}, At: s.at(6, 12)},
		book.Operation{Command: ledger.DeleteEntry{ID: doubled, Reason: "Written twice"}, At: s.at(6, 13)})
}

func (s *story) tellOfSupplier() {
	id := s.addCustomer(days, ledger.Values{"name": "Namuna Wholesale", "phone": "5550100120", "address": "Grain market", "kind": ledger.Supplier})
	for ago := days - 3; ago >= 0; ago -= 7 {
		stock := s.rupees(14_000, 22_000, 50)
		s.addEntry(s.at(ago, 8), id, ledger.Received, stock, "General", "", "Weekly stock")
		if ago >= 6 {
			s.addEntry(s.at(ago-6, 16), id, ledger.Given, stock, "General", ledger.ModeBank, "")
		}
	}
}

func (s *story) tellOfCounter() {
	for ago := days; ago > 0; ago-- {
		s.addEntry(s.at(ago, 21), "", ledger.Received, s.rupees(1500, 3500, 10), "General", ledger.ModeCash, "Counter sales")
		switch ago % 30 {
		case 20:
			s.addEntry(s.at(ago, 11), "", ledger.Given, 6500*rupee, "Rent", ledger.ModeBank, "Shop rent")
		case 12:
			s.addEntry(s.at(ago, 15), "", ledger.Given, s.rupees(1100, 1900, 1), "Utilities", ledger.ModeUPI, "Electricity")
		case 4:
			s.addEntry(s.at(ago, 12), "", ledger.Given, s.rupees(200, 450, 50), "Transportation", ledger.ModeCash, "Tempo fare")
		}
	}
}

func (s *story) addCustomer(daysAgo int, fields ledger.Values) string {
	id := ledger.NewID()
	s.do(s.at(daysAgo, 8), ledger.AddCustomer{ID: id, Fields: fields})
	return id
}

func (s *story) addEntry(at time.Time, customerID, entryType string, amount money.Paise, category, mode, note string) string {
	id := ledger.NewID()
	s.do(at, ledger.AddEntry{ID: id, Fields: ledger.Values{
		"customerId": customerID, "type": entryType, "amountPaise": amount,
		"category": category, "mode": mode, "note": note, "date": calendar.DateInIndia(at),
	}})
	return id
}

// at is some minute within an hour of a past day. Today's hours are squeezed into the part of it that has gone.
func (s *story) at(daysAgo, hour int) time.Time {
	sinceMidnight := time.Duration(hour)*time.Hour + time.Duration(s.dice.IntN(3600))*time.Second
	if daysAgo == 0 {
		sinceMidnight = time.Duration(float64(sinceMidnight) / float64(day) * float64(s.now.Sub(s.midnight)))
	}
	return s.midnight.Add(sinceMidnight - time.Duration(daysAgo)*day)
}

func (s *story) rupees(least, most, step int) money.Paise {
	return money.Paise((least+s.dice.IntN(most-least))/step*step) * rupee
}

var goods = []gst.Item{
	{Name: "Mustard oil", HSN: "1514", Unit: "LTR", QuantityMilli: 2000, UnitPricePaise: 16500, RateBp: 500},
	{Name: "Basmati rice", HSN: "1006", Unit: "KGS", QuantityMilli: 2500, UnitPricePaise: 9600, RateBp: 500},
	{Name: "Washing powder", HSN: "3402", Unit: "PAC", QuantityMilli: 1000, UnitPricePaise: 14000, RateBp: 1800},
}

// bill issues a walk-in's invoice that is paid, and a regular's that is part paid.
func bill(ctx context.Context, books *book.Book, owner journal.Actor, now time.Time) error {
	accounts, err := books.Shop(owner.ShopID).Accounts(ctx)
	if err != nil {
		return err
	}
	buyer := accounts[slices.IndexFunc(accounts, func(a balances.Account) bool { return a.Name == regulars[1].name })]
	for _, sale := range []billing.Sale{
		{Items: goods[:2], Paid: 57000, PaidMode: ledger.ModeUPI},
		{Items: goods, Paid: 20000, Discount: 1000, CustomerID: buyer.ID},
	} {
		sale.PricesIncludeTax, sale.RoundToRupee, sale.Date = true, true, calendar.DateInIndia(now)
		if _, err := books.IssueInvoice(ctx, owner, ledger.NewID(), sale); err != nil {
			return err
		}
	}
	return nil
}

func (s *story) do(at time.Time, command ledger.Command) {
	s.operations = append(s.operations, book.Operation{Command: command, At: at})
}

func (s *story) date(daysAgo int) string {
	return calendar.DateInIndia(s.midnight.Add(-time.Duration(daysAgo) * day))
}

// day is a date for its calendar's sake, whatever the server's zone.
func (s *story) day(daysAgo int) time.Time {
	parsed, _ := time.Parse(time.DateOnly, s.date(daysAgo))
	return parsed
}
