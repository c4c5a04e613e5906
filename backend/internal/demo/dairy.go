package demo

import (
	"context"
	"fmt"
	"time"

	"bahi/backend/internal/book"
	"bahi/backend/internal/deliveries"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

// A home on the milk round, and what it takes.
type home struct {
	name, language string
	milkMilli      int64
	alternate      bool
	paper          bool
	away           bool // from yesterday, for a week
}

var homes = []home{
	{name: "A-101 Sharma", milkMilli: 1500},
	{name: "A-102 Khan", milkMilli: 1000},
	{name: "A-103 ਗਿੱਲ", language: "pa", milkMilli: 2000, away: true},
	{name: "A-104 Das", milkMilli: 500},
	{name: "B-201 वर्मा", language: "hi", milkMilli: 500},
	{name: "B-202 Nair", milkMilli: 1000, paper: true},
	{name: "B-203 Patel", milkMilli: 2000},
	{name: "B-204 ਸੰਧੂ", language: "pa", milkMilli: 3000},
	{name: "C-301 D'Souza", milkMilli: 1000, alternate: true},
	{name: "C-302 यादव", language: "hi", milkMilli: 1500, paper: true},
	{name: "C-303 Iyer", milkMilli: 750},
	{name: "C-304 Bose", milkMilli: 1000, paper: true},
}

// FillSecondShop writes a milk round into a new book, from the first of last month. Yesterday and today wait to be marked.
func FillSecondShop(ctx context.Context, books *book.Book, owner journal.Actor, now time.Time) error {
	s := newStory(now)
	year, month, _ := s.day(0).Date()
	first := int(s.day(0).Sub(time.Date(year, month-1, 1, 0, 0, 0, 0, time.UTC)) / day)
	s.do(s.at(first+1, 6), ledger.EditProfile{Fields: ledger.Values{
		"businessType": "Retail", "category": "Dairy", "address": "14 Namuna Bazaar, Ludhiana, Punjab", "plan": "premium",
		"upiId": "namunadairy@example", "usesDeliveries": true,
	}})
	for i, home := range homes {
		s.tellOfHome(home, i+1, first)
	}
	return s.write(ctx, books, owner)
}

func (s *story) tellOfHome(h home, place, first int) {
	id := s.addCustomer(first+1, ledger.Values{"name": h.name, "phone": fmt.Sprintf("55501002%02d", place), "language": h.language})
	daily := ledger.StandingOrder{
		CustomerID: id, StartDate: s.date(first), Repeat: ledger.Weekly, Weekdays: ledger.EveryDay, DayOfMonth: 1, Place: int64(place),
	}
	milk, paper := daily, daily
	milk.Name, milk.Unit, milk.QuantityMilli, milk.RatePaise = "Milk", "l", h.milkMilli, 60*rupee
	paper.Name, paper.QuantityMilli, paper.RatePaise = "Paper", 1000, 6*rupee
	if h.alternate {
		milk.Repeat = ledger.Alternate
	}
	orders := []deliveries.Order{s.addOrder(s.at(first+1, 10), milk)}
	if h.paper {
		orders = append(orders, s.addOrder(s.at(first+1, 11), paper))
	}
	if h.away {
		s.do(s.at(2, 7), ledger.Add[ledger.OrderChange]{ID: ledger.NewID(), Fields: ledger.Values{
			"standingOrderId": orders[0].ID, "purpose": ledger.Pause, "startDate": s.date(1), "endDate": s.date(-5),
		}})
	}

	var lastMonth money.Paise
	for ago := first; ago >= 2; ago-- {
		isThisMonth := s.day(ago).Month() == s.day(0).Month()
		for _, order := range orders {
			if !order.IsDue(s.date(ago)) {
				continue
			}
			quantityMilli := s.takenOf(order)
			s.do(s.at(ago, 6), order.Mark(s.date(ago), quantityMilli))
			if !isThisMonth && quantityMilli > 0 {
				lastMonth += deliveries.Amount(quantityMilli, order.RatePaise)
			}
		}
		// Every fourth home has not paid last month's bill yet.
		if isThisMonth && s.day(ago).Day() == 2+place%7 && place%4 != 0 {
			s.addEntry(s.at(ago, 19), id, ledger.Received, lastMonth, "General", ledger.ModeUPI, "")
		}
	}
}

// takenOf is mostly the usual quantity, sometimes none, and sometimes a litre more for guests.
func (s *story) takenOf(order deliveries.Order) int64 {
	switch roll := s.dice.IntN(30); {
	case roll == 0:
		return 0
	case roll == 1 && order.Unit == "l":
		return order.QuantityMilli + 1000
	}
	return order.QuantityMilli
}

func (s *story) addOrder(at time.Time, o ledger.StandingOrder) deliveries.Order {
	o.ID = ledger.NewID()
	s.do(at, ledger.Add[ledger.StandingOrder]{ID: o.ID, Fields: ledger.Values{
		"customerId": o.CustomerID, "name": o.Name, "unit": o.Unit, "quantityMilli": money.Paise(o.QuantityMilli),
		"ratePaise": o.RatePaise, "startDate": o.StartDate, "repeat": o.Repeat, "weekdays": o.Weekdays,
		"dayOfMonth": money.Paise(o.DayOfMonth), "place": money.Paise(o.Place),
	}})
	return deliveries.Order{StandingOrder: o}
}
