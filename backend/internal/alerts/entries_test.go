package alerts

import (
	"context"
	"errors"
	"testing"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/meaning"
	"bahi/sync/journal"
)

const got500 = "Gill Store: Your purchase Rs 500 (2 Apr 2026). Balance due: Rs 500."

func TestANewEntryIsToldInTheCustomersLanguageAndItsPartsAreCounted(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.do(ledger.EditProfile{Fields: ledger.Values{"language": "pa"}})
	for _, language := range []string{"en", "hi", ""} {
		s.do(entry(s.customer(ledger.Values{"language": language}), ledger.Given, 1234567_50))
		s.run()
	}
	s.wantTexts(
		"Gill Store: Your purchase Rs 12,34,567.50 (2 Apr 2026). Balance due: Rs 12,34,567.50.",
		"Gill Store: आपकी खरीद ₹12,34,567.50 (2 अप्रैल 2026)। बकाया: ₹12,34,567.50।",
		"Gill Store: ਤੁਹਾਡੀ ਖਰੀਦ ₹12,34,567.50 (2 ਅਪ੍ਰੈਲ 2026)। ਬਕਾਇਆ: ₹12,34,567.50।")
	same(t, s.sms.Await(1).To, "+919000000001")
	used, err := s.alerts.UsageThisMonth(t.Context(), s.actor.ShopID)
	must(t, err)
	same(t, used, Usage{SMS: 3, SMSParts: 5})
	s.runAt(clockAt("2026-05-01", 0))
	used, err = s.alerts.UsageThisMonth(t.Context(), s.actor.ShopID)
	must(t, err)
	same(t, used, Usage{})
}

func TestAHeldEntryIsToldOfWhenItIsAcceptedUnlessItWasRecovered(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	viewer, asha := s.actor, s.customer(nil)
	viewer.Name, viewer.Role = "Vina", ledger.Viewer
	fields := `"customerId":"` + asha + `","type":"expense","amountPaise":50000,"category":"General"`
	_, _, err := s.books.Push(t.Context(), viewer, journal.Mark{}, []journal.Mutation{
		{ID: ledger.NewID(), Name: "entry.add", Version: 1, Args: []byte(`{"id":"` + ledger.NewID() + `","fields":{` + fields + `}}`)},
	})
	must(t, err)
	old := `{"id":"` + ledger.NewID() + `",` + fields + `,"mode":"credit","date":"2026-03-01","createdAt":"2026-03-01T06:00:00.000Z","createdBy":"Simran"}`
	_, _, err = s.books.Merge(t.Context(), viewer, journal.Mark{}, journal.Offer{Rows: map[string][]json.RawMessage{"entry": {[]byte(old)}}})
	must(t, err)
	s.run()
	s.wantTexts()
	held, _, err := s.books.Shop(viewer.ShopID).Held(t.Context(), "", 2)
	must(t, err)
	_, err = s.books.Accept(t.Context(), s.actor, []string{held[0].ID, held[1].ID}, nil)
	must(t, err)
	s.run()
	s.wantTexts("Gill Store: Your purchase Rs 500 (2 Apr 2026). Balance due: Rs 1,000.")
}

func TestEntriesThatArriveTogetherMakeOneMessageAndADiscountIsNoPayment(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.owing(nil)
	discount := entry(asha, ledger.Received, 20_00)
	discount.Fields["mode"], discount.Fields["category"] = ledger.ModeCredit, meaning.DiscountCategory
	s.do(entry(asha, ledger.Received, 400_00), entry(asha, ledger.Received, 80_00), discount)
	s.run()
	s.do(entry(asha, ledger.Received, 5_00))
	s.run()
	s.wantTexts(
		"Gill Store: Your payment Rs 480, Discount Rs 20 (2 Apr 2026). Your account is settled.",
		"Gill Store: Your payment Rs 5 (2 Apr 2026). In your favour: Rs 5.")
}

func TestEachEntryIsCalledWhatItIsAndGoesToTheFirstMobile(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.customer(ledger.Values{"phone": "0161-2000001 / 9000000005"})
	mill := s.customer(ledger.Values{"kind": ledger.Supplier})
	opening, goodsBack, refund := entry(asha, ledger.Given, 100_00), entry(asha, ledger.Received, 130_00), entry(asha, ledger.Given, 30_00)
	opening.Fields["category"], goodsBack.Fields["mode"] = meaning.OpeningCategory, ledger.ModeCredit
	refund.Fields["category"], refund.Fields["mode"] = meaning.RefundCategory, "cash"
	s.do(opening, goodsBack)
	s.run()
	s.do(refund)
	s.run()
	s.do(entry(mill, ledger.Received, 900_00), entry(mill, ledger.Given, 400_00))
	s.run()
	s.wantTexts(
		"Gill Store: Opening balance Rs 100, Goods you returned Rs 130 (2 Apr 2026). In your favour: Rs 30.",
		"Gill Store: Refund to you Rs 30 (2 Apr 2026). Your account is settled.",
		"Gill Store: Goods you supplied Rs 900, Payment to you Rs 400 (2 Apr 2026). In your favour: Rs 500.")
	same(t, s.sms.Received()[0].To, "+919000000005")
}

func TestAnAlertWaitsOutQuietHoursAndThenReadsTheBalance(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.customer(nil)
	s.runAt(clockAt(today, 21))
	s.do(entry(asha, ledger.Given, 500_00))
	s.runAt(clockAt(tomorrow, 9).Add(-time.Minute))
	s.wantLog(asha, "waiting")
	s.actor.Source = journal.FromImport
	s.do(entry(asha, ledger.Received, 200_00))
	s.runAt(clockAt(tomorrow, 9))
	s.wantTexts("Gill Store: Your purchase Rs 500 (2 Apr 2026). Balance due: Rs 300.")
}

func TestWhatChangesBeforeSendingHoldsAnAlertBack(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	undone, off, abroad := s.customer(nil), s.customer(nil), s.customer(ledger.Values{"phone": "+1 202 555 0100"})
	slip := entry(undone, ledger.Given, 5_00)
	s.do(slip, entry(off, ledger.Given, 5_00), entry(abroad, ledger.Given, 5_00))
	s.settle()
	s.do(ledger.DeleteEntry{ID: slip.ID, Reason: "a slip"})
	s.edit(off, ledger.Values{"smsAlerts": false})
	s.run()
	s.wantLog(undone, "skipped entry_deleted")
	s.wantLog(off, "skipped switched_off")
	s.wantLog(abroad, "skipped no_address")

	late := s.customer(nil)
	s.do(entry(late, ledger.Given, 5_00))
	s.runAt(s.now().Add(48 * time.Hour))
	s.wantLog(late, "skipped too_late")
	s.wantTexts()
}

func TestNothingIsQueuedForAlertsOffARepeatOrWhatHasHappenedAlready(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.do(entry(s.customer(ledger.Values{"smsAlerts": false, "reminderDate": today}), ledger.Given, 5_00))
	for _, s.actor.Source = range []journal.Source{journal.FromImport, journal.FromRestore, journal.FromRecovery, journal.FromMove} {
		s.do(entry(s.customer(ledger.Values{"reminderDate": today}), ledger.Given, 5_00))
	}
	same(t, s.count("alerts")+s.count("river_job"), 0)

	s.actor.Source = journal.FromAPI
	sale := entry(s.customer(nil), ledger.Given, 500_00)
	s.do(sale)
	s.run()
	s.do(sale)
	s.do(ledger.DeleteEntry{ID: sale.ID, Reason: "a slip"})
	s.run()
	s.wantTexts(got500)
	same(t, s.count("alerts"), 1)
}

func TestThePaymentThatACancellationKeepsIsNotToldAgain(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	id, rice := ledger.NewID(), gst.Item{Name: "Rice", QuantityMilli: 1000, UnitPricePaise: 500_00}
	_, err := s.books.IssueInvoice(t.Context(), s.actor, id, billing.Sale{CustomerID: s.customer(nil), Paid: 100_00, Items: []gst.Item{rice}})
	must(t, err)
	err = s.books.CancelInvoice(t.Context(), s.actor, id, "A slip", true)
	must(t, err)
	same(t, s.count("alerts"), 1)
}

func TestAnAlertCommitsWithItsEntryAndWithoutNotify(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.stop()
	asha, ctx, abandoned := s.customer(nil), t.Context(), errors.New("abandoned")
	listener, err := s.pool.Acquire(ctx)
	must(t, err)
	defer listener.Release()
	_, err = listener.Exec(ctx, `LISTEN "public.river_insert"; LISTEN done`)
	must(t, err)

	s.do(entry(asha, ledger.Given, 5_00))
	same(t, s.books.Apply(ctx, s.actor, func(w *book.Writer) error {
		_, err := w.DoOne(ctx, entry(asha, ledger.Given, 6_00))
		must(t, err)
		return abandoned
	}), abandoned)
	same(t, [2]int{s.count("alerts"), s.count("river_job")}, [2]int{1, 1})

	s.exec(`NOTIFY done`)
	first, err := listener.Conn().WaitForNotification(context.WithoutCancel(ctx))
	must(t, err)
	same(t, first.Channel, "done")
}

func TestTheDailyCapHoldsForEachShopAndBeginsAgainAtMidnight(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) { o.DailyCap = 3 })
	for range 8 {
		s.do(entry(s.customer(nil), ledger.Given, 5_00))
	}
	s.run()
	same(t, len(s.sms.Received()), 3)
	same(t, s.count(`alerts WHERE reason = 'daily_cap'`), 5)

	other := s.neighbour()
	other.do(entry(other.customer(nil), ledger.Given, 5_00))
	s.run()
	same(t, len(s.sms.Received()), 4)
	s.runAt(clockAt(tomorrow, 9))
	s.do(entry(s.customer(nil), ledger.Given, 5_00))
	s.run()
	same(t, len(s.sms.Received()), 5)
}

func TestEnforcedPlansSendAlertsOnlyFromStandardUp(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) { o.EnforcePlans = true })
	asha := s.customer(nil)
	for _, plan := range []string{"free", "basic", "standard", "premium"} {
		s.do(ledger.EditProfile{Fields: ledger.Values{"plan": plan}}, entry(asha, ledger.Given, 5_00))
		s.run()
	}
	s.wantLog(asha, "skipped plan", "skipped plan", "sent", "sent")
	same(t, len(s.sms.Received()), 2)
}

func TestABusyProviderIsTriedAgainFiveTimesAndEachAttemptIsLogged(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) { o.Quiet = QuietHours{} })
	asha, busy := s.customer(nil), "busy HTTP 429, 20429"
	s.sms.Reply(429)
	s.do(entry(asha, ledger.Given, 500_00))
	s.run()
	s.runAt(s.now().Add(time.Second))
	s.wantLog(asha, busy, "waiting")
	s.run()
	s.wantLog(asha, busy, "sent")

	ravi := s.customer(nil)
	s.sms.Reply(429, 429, 429, 429, 429, 429)
	s.do(entry(ravi, ledger.Given, 500_00))
	for range 6 {
		s.runAt(s.now().Add(2 * time.Hour))
	}
	s.wantLog(ravi, busy, busy, busy, busy, "failed HTTP 429, 20429")
}

func TestAnSMSAndAnEmailOfOneInstantAreListedInOneOrder(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.stop()
	asha := s.customer(ledger.Values{"emailAlerts": true})
	s.do(entry(asha, ledger.Given, 5_00))
	for _, changedLast := range []Channel{SMS, Email} {
		s.exec(`WITH taken AS (DELETE FROM alerts WHERE channel = '` + string(changedLast) + `' RETURNING *) INSERT INTO alerts TABLE taken`)
		attempts, err := s.alerts.Attempts(t.Context(), s.actor.ShopID, asha)
		must(t, err)
		same(t, [2]Channel{attempts[0].Channel, attempts[1].Channel}, [2]Channel{Email, SMS})
	}
}
