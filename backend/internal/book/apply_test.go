package book_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/logs"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/testdb"
	"bahi/sync/journal"
)

func TestAChangeAndItsAuditRecordCommitTogetherOrNotAtAll(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.addCustomer("Asha Rani")
	sale := credit(asha, 500)
	changedMind := errors.New("changed my mind")
	s.same(s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error {
		_, err := w.DoOne(t.Context(), sale)
		s.ok(err)
		return changedMind
	}), changedMind)
	s.same([]int{s.count("entries"), s.count("balances"), s.count("journal")}, []int{0, 0, 2})

	s.do(sale)
	s.push(mutation(ledger.EditEntry{ID: sale.ID, Fields: ledger.Values{"amountPaise": money.Paise(700)}}))
	var record string
	s.ok(s.pool.QueryRow(t.Context(), `SELECT concat_ws(' ', name, actor, device, source, before, after) FROM journal
		WHERE version = 4 AND row_id = $1 AND user_id = $2`, sale.ID, s.actor.UserID).Scan(&record))
	s.same(record, `entry.edit Owner Chrome app {"amountPaise":500} {"amountPaise":700}`)
	if _, err := s.pool.Exec(t.Context(), `UPDATE journal SET actor = 'Nobody'`); err == nil {
		t.Error("the journal could be rewritten")
	}
}

func TestARepeatGetsTheFirstOutcomeAndEqualEntriesStayTwo(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.addCustomer("Asha Rani")
	sale := credit(asha, 10000)
	first, secondTap := mutation(sale), mutation(sale)
	s.same(s.push(first, first, secondTap, mutation(credit(asha, 10000))), []string{"applied", "applied", "applied", "applied"})
	s.same(s.push(first), []string{"applied"})
	reused := mutation(credit(asha, 1))
	reused.ID = first.ID
	s.same(s.push(reused), []string{"refused mutation_reused"})
	s.same(s.balance(asha).Due(), money.Paise(20000))
	events, err := s.book.Shop(s.actor.ShopID).EntryLogs(t.Context(), sale.ID)
	s.ok(err)
	s.same(len(events), 1)
}

func TestARefusalStandsEvenOnceItsCauseIsGone(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	sale := credit("", 500)
	strike := mutation(ledger.DeleteEntry{ID: sale.ID, Reason: "twice"})
	edit := mutation(ledger.EditEntry{ID: sale.ID, Fields: ledger.Values{"note": "late"}})
	s.same(s.push(mutation(sale), strike, edit), []string{"applied", "applied", "refused entry_deleted"})
	s.do(ledger.RestoreEntry{ID: sale.ID, Base: strike.ID})
	s.same(s.push(edit, strike), []string{"refused entry_deleted", "applied"})
	s.same(s.count("entries WHERE NOT deleted AND note = ''"), 1)
}

func TestABadMutationIsRefusedAloneAndItsRefusalIsKept(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	nul, absurd := credit("", 5), mutation(credit("", 1<<62))
	nul.Fields["note"] = "a\x00b"
	noID, noClock := mutation(credit("", 7)), mutation(credit("", 9))
	noID.ID, noClock.At = "7\x00", "never"
	s.same(s.push(mutation(credit("", 1)), mutation(nul), absurd, noID, noClock),
		[]string{"applied", "refused bad_text", "refused bad_amount", "refused bad_id", "applied"})
	s.same([]int{s.count("entries"), s.count("journal WHERE refusal <> ''")}, []int{2, 2})
}

func TestWhatCannotBeTakenYetWaitsWithoutBlockingTheRest(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, sale := ledger.AddCustomer{ID: uuid.NewString(), Fields: ledger.Values{"name": "Asha"}}, credit("", 500)
	move := mutation(ledger.EditEntry{ID: sale.ID, Fields: ledger.Values{"customerId": asha.ID}})
	note := mutation(ledger.EditEntry{ID: sale.ID, Base: move.ID, Fields: ledger.Values{"note": "oil"}})
	future := mutation(credit("", 1))
	future.Version = 2
	s.same(s.push(move, future, mutation(sale), note),
		[]string{"later entry_not_found", "later unknown_mutation", "applied", "later waiting_on_earlier"})
	s.same(s.push(move, note, mutation(asha)), []string{"later customer_not_found", "later waiting_on_earlier", "applied"})
	s.same(s.push(move, note), []string{"applied", "applied"})
	s.same(s.balance(asha.ID).Due(), money.Paise(500))
}

func TestIDsBelongToTheirShop(t *testing.T) {
	t.Parallel()
	mine := newShop(t)
	other := shopIn(t, mine.pool, book.Options{})
	sale := credit(mine.addCustomer("Asha Rani"), 500)
	sent := mutation(sale)
	mine.push(sent)
	other.same(other.push(sent, mutation(ledger.DeleteEntry{ID: sale.ID, Reason: "no"}))[0], "later customer_not_found")
	sale.Fields["customerId"] = ""
	other.do(sale)
	mine.same(mine.count("entries WHERE NOT deleted"), 2)
	_, err := mine.service.Exchange(t.Context(), other.actor, journal.Request{ShopID: mine.actor.ShopID.String()})
	mine.same(err, journal.ErrWrongShop)
}

func TestBalancesAreAlwaysTheSumOfTheirEntries(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	random := rand.New(rand.NewPCG(1, 2))
	customers := []string{s.addCustomer("A"), s.addCustomer("B"), ""}
	reader := s.book.Shop(s.actor.ShopID)
	sale := credit(customers[0], 1)
	ids := []string{sale.ID}
	s.do(sale)
	for range 60 {
		var operations []book.Operation
		for range 1 + random.IntN(5) {
			held, err := reader.Line(t.Context(), ids[random.IntN(len(ids))])
			if refusal.CodeOf(err) != refusal.EntryNotFound { // it may be in this very batch
				s.ok(err)
			}
			sale = credit(customers[random.IntN(3)], 1+money.Paise(random.IntN(9999)))
			sale.Fields["type"] = []string{ledger.Given, ledger.Received}[random.IntN(2)]
			sale.Fields["date"] = []string{"2026-03-31", "2026-04-01", "2025-12-09"}[random.IntN(3)]
			pick := random.IntN(4)
			if pick == 0 {
				ids = append(ids, sale.ID)
			}
			operations = append(operations, book.Operation{Command: []ledger.Command{
				sale,
				ledger.EditEntry{ID: held.ID, Base: held.History.Base(), Fields: sale.Fields},
				ledger.DeleteEntry{ID: held.ID, Reason: "no"},
				ledger.RestoreEntry{ID: held.ID, Base: held.History.Base()},
			}[pick]})
		}
		s.apply(operations)

		lines, _, err := reader.Lines(t.Context(), "", 1000)
		s.ok(err)
		stored, err := reader.BalancesAfter(t.Context(), 0)
		s.ok(err)
		counted := int64(0)
		for _, got := range stored {
			want := balances.Balance{CustomerID: got.CustomerID}
			for _, line := range lines {
				if line.CustomerID == got.CustomerID {
					want.Add(line.Entry)
				}
			}
			s.same(got, want)
			counted += got.Entries
		}
		s.same(counted, int64(len(lines)))
	}
}

func (s *shop) apply(operations []book.Operation) {
	s.Helper()
	s.ok(s.book.Apply(s.Context(), s.actor, func(w *book.Writer) error {
		_, err := w.Do(s.Context(), operations...)
		return err
	}))
}

func TestACustomersLogKeepsAnEntryThatMovedAway(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, baldev := s.addCustomer("Asha Rani"), s.addCustomer("Baldev Singh")
	sale := credit(asha, 500)
	s.do(sale)
	s.do(ledger.EditEntry{ID: sale.ID, Fields: ledger.Values{"customerId": baldev}})
	var events []string
	s.ok(s.book.Shop(s.actor.ShopID).EachCustomerLog(t.Context(), asha, func(log logs.Log) error {
		events = append(events, log.Description)
		return nil
	}))
	s.same(events, []string{"Customer added", "Entry added", "Entry edited"})
}

func TestAnEnforcedFreePlanStopsRESTButNeverSync(t *testing.T) {
	t.Parallel()
	s := shopIn(t, testdb.New(t), book.Options{EnforcePlans: true})
	var last string
	for range bounds.FreeCustomers {
		last = s.addCustomer("Asha")
	}
	for range bounds.FreeEntriesPerCustomer {
		s.do(credit(last, 1))
		s.do(credit("", 1))
	}
	s.do(credit("", 1))
	for _, command := range []ledger.Command{credit(last, 1), ledger.AddCustomer{ID: uuid.NewString(), Fields: ledger.Values{"name": "B"}}} {
		_, err := s.book.Do(t.Context(), s.actor, command)
		s.same(refusal.CodeOf(err), refusal.PlanLimit)
		s.same(s.push(mutation(command)), []string{"applied"})
	}
	s.do(ledger.EditProfile{Fields: ledger.Values{"plan": "basic"}})
	s.do(credit(last, 1))
	s.same(s.balance(last).Entries, int64(12))
}

type roundTrips struct{ atomic.Int64 }

func (r *roundTrips) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	r.Add(1)
	return ctx
}

func (r *roundTrips) TraceBatchStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceBatchStartData) context.Context {
	r.Add(1)
	return ctx
}

func (r *roundTrips) TraceCopyFromStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceCopyFromStartData) context.Context {
	r.Add(1)
	return ctx
}
func (*roundTrips) TraceCopyFromEnd(context.Context, *pgx.Conn, pgx.TraceCopyFromEndData) {}
func (*roundTrips) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData)       {}
func (*roundTrips) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData)   {}
func (*roundTrips) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData)       {}

func TestOneEntryCostsTwoRoundTripsAndABatchOfAnySizeFive(t *testing.T) {
	t.Parallel()
	config, trips := testdb.New(t).Config(), &roundTrips{}
	config.ConnConfig.Tracer = trips
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	s := shopIn(t, pool, book.Options{})
	cost := func(entries int) int64 {
		trips.Store(0)
		s.apply(credits(entries, []string{""}))
		return trips.Load()
	}
	s.same([]int64{cost(10), cost(400)}, []int64{5, 5})
	trips.Store(0)
	_, _, err = s.book.AddEntry(t.Context(), s.actor, credit("", 1))
	s.ok(err)
	s.same(trips.Load(), int64(2))
}

func credits(count int, customers []string) (operations []book.Operation) {
	for i := range count {
		operations = append(operations, book.Operation{Command: credit(customers[i%len(customers)], money.Paise(1+i))})
	}
	return operations
}

func TestALargeBatchThatFailsWhileItsCallerGoesOnCommitsNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	_, err := s.pool.Exec(t.Context(), `ALTER TABLE entries ADD CHECK (amount_paise <> 1100)`)
	s.ok(err)
	err = s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error {
		for _, count := range []int{1001, 1200} {
			if _, err := w.Do(t.Context(), credits(count, []string{""})...); err != nil {
				return err
			}
		}
		return nil
	})
	s.same([]any{err != nil, s.count("entries"), s.count("balances"), s.count("journal")}, []any{true, 0, 0, 1})
	s.apply(credits(1050, []string{""}))
	s.same([]int{s.count("entries"), s.count("balances WHERE entries = 1050"), s.count("shops WHERE version = 1051")}, []int{1050, 1, 1})
}

func TestALargeBatchIsStoredThoughTheContextOfItsCallHasEnded(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.ok(s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error {
		ctx, done := context.WithCancel(t.Context())
		defer done()
		_, err := w.Do(ctx, credits(1050, []string{""})...)
		return err
	}))
	s.same(s.count("entries"), 1050)
}

func TestAReadAfterAFailedStatementGivesItsErrorAndNoEmptyList(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	for name, read := range map[string]func(*book.Writer) error{
		"collected rows": func(w *book.Writer) error { _, err := w.Imports(t.Context()); return err },
		"a table's rows": func(w *book.Writer) error { _, err := w.Entries(t.Context(), nil); return err },
		"one row":        func(w *book.Writer) error { _, err := w.HasHadEntries(t.Context()); return err },
	} {
		var readErr error
		_ = s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error {
			w.QueueFailure()
			readErr = read(w)
			return readErr
		})
		if readErr == nil || !strings.Contains(readErr.Error(), "division by zero") {
			t.Errorf("%s: %v", name, readErr)
		}
	}
}

func TestRowsOfOneInstantKeepTheirOrderWhenOneIsEdited(t *testing.T) {
	t.Parallel()
	s, ids := newShop(t), []string{ledger.NewID(), ledger.NewID(), ledger.NewID()}
	for _, id := range slices.Backward(ids) {
		s.push(mutation(ledger.AddCustomer{ID: id, Fields: ledger.Values{"name": "Asha"}}))
	}
	s.do(ledger.EditCustomer{ID: ids[1], Fields: ledger.Values{"name": "Bina"}})
	var listed []string
	s.ok(s.book.Shop(s.actor.ShopID).Each(t.Context(), ledger.KindCustomer, func(row ledger.Row) error {
		listed = append(listed, row.(*ledger.Customer).ID)
		return nil
	}))
	s.same(listed, ids)
}
