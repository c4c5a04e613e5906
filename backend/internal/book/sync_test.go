package book_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	json "github.com/go-json-experiment/json/v1"
	"golang.org/x/sync/errgroup"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

func TestAFirstSyncGivesExactBalancesWhileRowsChange(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	customers := []string{s.addCustomer("A"), s.addCustomer("B"), s.addCustomer("C"), s.addCustomer("D")}
	operations := credits(30, customers)
	s.apply(operations)
	p := s.newPhone()
	p.pageSize = 3
	shown := map[string]balances.Balance{}
	for page := 0; ; page++ {
		reply := p.exchange(journal.Request{})
		if reply.Filling == nil {
			s.same(page > 5, true)
			break
		}
		for _, balance := range reply.Balances.([]book.FillingBalance) {
			shown[balance.CustomerID] = balance.Balance
		}
		for _, id := range customers {
			s.same(shown[id], s.balance(id))
		}
		s.do(ledger.DeleteEntry{ID: operations[page].Command.Rows()[0].ID, Reason: "no"})
		s.do(credit(customers[page%4], 7))
	}
	p.catchUp()
}

func TestAFirstSyncTellsWhoseReminderDependsOnTheirEntries(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	plain, billed, home := s.addCustomer("Asha"), s.addCustomer("Baldev"), s.addCustomer("Chetan")
	for id, dueDate := range map[string]string{plain: "", billed: "2026-05-01"} {
		items := []gst.Item{{Name: "Rice", QuantityMilli: 1000, UnitPricePaise: 500}}
		_, err := s.book.IssueInvoice(t.Context(), s.actor, ledger.NewID(), billing.Sale{CustomerID: id, Date: "2026-04-01", DueDate: dueDate, Items: items})
		s.ok(err)
	}
	s.do(credit(home, 7))
	s.do(ledger.Add[ledger.StandingOrder]{ID: ledger.NewID(), Fields: ledger.Values{
		"customerId": home, "name": "Milk", "quantityMilli": money.Paise(1000), "ratePaise": money.Paise(6000), "startDate": "2026-04-01",
		"repeat": ledger.Weekly, "weekdays": ledger.EveryDay, "dayOfMonth": money.Paise(1),
	}})
	p := s.newPhone()
	p.pageSize = 1
	hasTerms := map[string]bool{}
	for _, balance := range p.exchange(journal.Request{}).Balances.([]book.FillingBalance) {
		hasTerms[balance.CustomerID] = balance.HasTerms
	}
	s.same(hasTerms, map[string]bool{plain: false, billed: true, home: true})
}

func TestAPageOfTheFeedBringsACustomerWhoWasEditedLater(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.newPhone()
	p.catchUp()
	asha := s.addCustomer("Asha")
	s.apply(credits(9, []string{asha}))
	s.do(ledger.EditCustomer{ID: asha, Fields: ledger.Values{"name": "Asha Rani"}})
	p.pageSize = 2
	s.same(p.exchange(journal.Request{}).AtHead, false)
	p.catchUp()
	s.same(len(p.rows["entry"]), 9)
}

func TestALateEntryRevivesTheEndOfAChainOfMergesAndAReleasedAppsChecksumHolds(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	first, second, last := s.addCustomer("Asha"), s.addCustomer("Asha R"), s.addCustomer("Asha Rani")
	merge := func(id, into string) journal.Mutation {
		return mutation(ledger.EditCustomer{ID: id, Fields: ledger.Values{"mergedInto": into}, Seen: ledger.Values{"mergedInto": ""}})
	}
	s.same(s.push(merge(first, second), merge(first, last), merge(second, last), merge(last, ledger.NewID())),
		[]string{"applied", "refused edit_conflict", "applied", "later customer_not_found"})
	s.do(ledger.EditCustomer{ID: last, Fields: ledger.Values{"archived": true}})
	s.do(credit(first, 5))
	s.same(s.count(`customers WHERE archived`), 0)
	s.newPhone().catchUp() // which asks for version 1
}

func TestANewlyUnderstoodKindIsFetchedFromTheStart(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.apply(credits(5, []string{s.addCustomer("Asha")}))
	p := s.newPhone()
	p.kinds, p.pageSize = []string{"profile", "customer"}, 2
	p.catchUp()
	s.same(len(p.rows["entry"]), 0)
	p.kinds = append(p.kinds, "entry")
	p.catchUp()
	s.same(len(p.rows["entry"]), 5)
}

func TestAPullSkipsNothingWhileTwoServersWrite(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.addCustomer("Asha")
	p := s.newPhone()
	p.pageSize = 4
	var writers errgroup.Group
	for range 3 {
		// A Book each, so that only the database's lock stands between them.
		books := book.New(s.pool, book.Options{})
		writers.Go(func() (err error) {
			for i := 0; i < 20 && err == nil; i++ {
				_, errREST := books.Do(t.Context(), s.actor, credit(asha, 1))
				_, _, errPush := books.Push(t.Context(), s.actor, journal.Mark{}, []journal.Mutation{mutation(credit(asha, 1))})
				err = errors.Join(errREST, errPush)
			}
			return err
		})
	}
	done := make(chan error, 1)
	go func() { done <- writers.Wait() }()
	for len(done) == 0 {
		p.exchange(journal.Request{})
	}
	s.ok(<-done)
	p.catchUp()
	s.same([]int{len(p.rows["entry"]), int(s.balance(asha).Due())}, []int{120, 120})
}

// dump copies the book's tables, and gives a function that puts the copies back.
func (s *shop) dump() (restore func()) {
	each := func(sql func(table string) string) {
		for _, table := range []string{"shops", "profiles", "customers", "invoices", "entries", "balances", "journal", "held"} {
			_, err := s.pool.Exec(s.Context(), sql(table))
			s.ok(err)
		}
	}
	each(func(table string) string {
		return fmt.Sprintf("DROP TABLE IF EXISTS dumped_%[1]s; CREATE TABLE dumped_%[1]s AS TABLE %[1]s", table)
	})
	return func() {
		each(func(table string) string { return "TRUNCATE " + table + " CASCADE" })
		each(func(table string) string { return "INSERT INTO " + table + " TABLE dumped_" + table })
	}
}

func TestARewoundServerIsNoticedAndRefilled(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	restore := s.dump()
	asha := s.addCustomer("Asha")
	sale := credit(asha, 500)
	sent := []journal.Mutation{mutation(sale), mutation(ledger.EditEntry{ID: sale.ID, Fields: ledger.Values{"amountPaise": money.Paise(700)}})}
	s.push(sent...)
	p := s.newPhone()
	p.catchUp()

	restore()
	s.apply(credits(10, []string{""})) // the counter passes the phone's cursor
	s.same(p.exchange(journal.Request{Mutations: []journal.Mutation{mutation(credit("", 1))}}).Rewound, true)
	s.same(s.count("entries"), 10)

	p.seen, p.cursor = journal.Mark{}, nil
	offer := &journal.Offer{Rows: map[string][]json.RawMessage{}}
	for kind, rows := range p.rows {
		offer.Rows[kind] = slices.Collect(maps.Values(rows))
	}
	offer.Rows["entry"] = append(offer.Rows["entry"], []byte(`{"id":"damaged","amountPaise":"x"}`))
	for range 2 {
		s.same(p.exchange(journal.Request{Offer: offer}).NotTaken, []journal.NotTaken{{Kind: "entry", ID: "damaged", Code: "bad_request"}})
	}
	s.same(s.count("journal WHERE source = 'recovery'"), 2)
	s.same(s.push(sent...), []string{"applied", "applied"})
	p.catchUp()
	s.same([]int{len(p.rows["entry"]), int(s.balance(asha).Due())}, []int{11, 700})
}

func TestTheNudgeComesWithAChangeWhetherItWasMadeBeforeOrDuringTheWait(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.newPhone()
	p.catchUp()
	answers := make(chan bool, 2)
	wait := func() {
		changed, err := s.service.Nudge(t.Context(), s.actor.ShopID, p.seen, func() bool { return false })
		answers <- changed && err == nil
	}
	go wait()
	s.newPhone().catchUp() // a read changes nothing
	s.same(len(answers), 0)
	s.do(credit("", 1))
	wait()
	s.same([]bool{<-answers, <-answers}, []bool{true, true})
}
