package main

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

const (
	tenYears = 3652 * 24 * time.Hour
	rupee    = money.Paise(100)
)

var (
	firstNames = []string{
		"Asha", "Ramesh", "Gurpreet", "Meena", "Imran", "Sunita", "Harjit", "Kavita", "Mohan", "Farida",
		"Deepak", "Simran", "Vijay", "Lata", "Balwinder", "Neha", "किशन", "सरला", "ਮਨਜੀਤ", "ਜਸਵੀਰ",
	}
	surnames = []string{"Namuna", "Misal", "Udaharan", "Kalpit", "Farzi"}
	goods    = []string{"Atta", "Basmati", "Sugar", "Mustard oil", "Tea", "Moong dal", "Soap", "Milk", "चीनी", "ਦੁੱਧ"}
	costs    = []string{"Rent", "Utilities", "Transportation", "Salary", "Other"}
)

// size is how much a book holds.
type size struct{ entries, customers, ofLargest int }

// A story is ten years in an invented shop. All but its dates follow from the seed.
type story struct {
	size
	dice        *rand.Rand
	now         time.Time
	customerIDs []string
	dues        []money.Paise
}

func newStory(seed uint64, of size, now time.Time) *story {
	return &story{size: of, dice: rand.New(rand.NewPCG(seed, 1)), now: now, dues: make([]money.Paise, of.customers)}
}

func nameOf(customer int) string {
	return fmt.Sprintf("%s %s %d", firstNames[customer%len(firstNames)], surnames[customer/len(firstNames)%len(surnames)], customer+1)
}

// newID is random throughout, as a device's are. Such ids compress worst, and scatter an index's writes.
func newID(dice *rand.Rand) string {
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:], dice.Uint64()&^0xf000|0x4000)
	binary.BigEndian.PutUint64(id[8:], 1<<63|dice.Uint64()>>2)
	return id.String()
}

// orders tells the story in the order that it happened. One entry in a hundred is corrected, and one is deleted.
func (s *story) orders() iter.Seq[book.Operation] {
	return func(yield func(book.Operation) bool) {
		opened := s.now.Add(-tenYears)
		for customer := range s.customers {
			at := opened.Add(time.Duration(customer-s.customers) * time.Minute)
			s.customerIDs = append(s.customerIDs, newID(s.dice))
			fields := ledger.Values{"name": nameOf(customer), "phone": fmt.Sprintf("555%07d", customer)}
			if !yield(book.Operation{At: at, Command: ledger.AddCustomer{ID: s.customerIDs[customer], Fields: fields}}) {
				return
			}
		}
		gap := tenYears / time.Duration(s.entries)
		for i := range s.entries {
			at := opened.Add(time.Duration(i)*gap + time.Duration(s.dice.Int64N(int64(gap))))
			id, fields := newID(s.dice), s.entry(i, at)
			commands := []ledger.Command{ledger.AddEntry{ID: id, Fields: fields}}
			switch i % 100 {
			case 33:
				commands = append(commands, ledger.EditEntry{ID: id, Fields: ledger.Values{"note": "Checked with the slip"}})
			case 67:
				commands = append(commands, ledger.DeleteEntry{ID: id, Reason: "Written twice"})
			}
			for _, command := range commands {
				if !yield(book.Operation{At: at, ID: newID(s.dice), Command: command}) {
					return
				}
			}
		}
	}
}

// entry gives the first customer their share, and a tenth of the rest to the shop's own costs and counter sales.
func (s *story) entry(i int, at time.Time) ledger.Values {
	fields := ledger.Values{"type": ledger.Given, "category": "General", "date": ledger.DateInIndia(at)}
	amount := money.Paise(10+s.dice.IntN(1500)) * rupee
	customer := 0
	if i%(s.entries/s.ofLargest) != 0 {
		customer = 1 + s.dice.IntN(s.customers-1)
	}
	switch {
	case customer != 0 && s.dice.IntN(10) == 0:
		if s.dice.IntN(2) == 0 {
			fields["category"] = pick(s.dice, costs)
		} else {
			fields["type"], fields["note"] = ledger.Received, "Counter sales"
		}
		fields["amountPaise"] = amount
		return fields
	case s.dues[customer] > 100*rupee && s.dice.IntN(3) == 0:
		amount = s.dues[customer] * money.Paise(6+s.dice.IntN(5)) / 10 / rupee * rupee
		s.dues[customer] -= amount
		fields["type"], fields["mode"] = ledger.Received, pick(s.dice, []string{ledger.ModeCash, ledger.ModeUPI})
	default:
		s.dues[customer] += amount
		if s.dice.IntN(3) != 0 {
			fields["note"] = fmt.Sprintf("%s %d kg", pick(s.dice, goods), 1+s.dice.IntN(10))
		}
	}
	fields["customerId"], fields["amountPaise"] = s.customerIDs[customer], amount
	return fields
}

func pick(dice *rand.Rand, choices []string) string { return choices[dice.IntN(len(choices))] }
