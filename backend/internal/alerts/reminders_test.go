package alerts

import (
	"testing"

	"bahi/backend/internal/await"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

const reminded500 = "Gill Store: A reminder that Rs 500 is due. Please pay when you can. Thank you."

func TestAReminderGoesOnceOnTheMorningOfItsDate(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.owing(ledger.Values{"reminderDate": tomorrow})
	s.runAt(clockAt(tomorrow, 9))
	s.wantLog(asha)
	s.runAt(clockAt(tomorrow, 10))
	s.edit(asha, ledger.Values{"reminderDate": ""})
	s.edit(asha, ledger.Values{"reminderDate": tomorrow})
	s.run()
	s.wantLog(asha, "sent")
	s.wantTexts(reminded500)
}

func TestAReminderFollowsTheBookAsItIsOnTheDay(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	due := ledger.Values{"reminderDate": tomorrow}
	moved, archived, paid := s.owing(due), s.owing(due), s.customer(due)
	s.edit(moved, ledger.Values{"reminderDate": "2026-04-04"})
	s.edit(archived, ledger.Values{"archived": true})
	s.runAt(clockAt(tomorrow, 10))
	s.wantLog(paid, "skipped nothing_due")
	s.wantLog(archived)
	s.wantTexts()

	s.edit(moved, due)
	s.run()
	s.runAt(clockAt("2026-04-04", 10))
	s.wantTexts(reminded500)
}

func TestAReminderLapsesWithItsDebtAndNeverGoesToASupplier(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	due := ledger.Values{"reminderDate": tomorrow}
	cleared, partly := s.owing(due), s.owing(due)
	mill := s.owing(ledger.Values{"reminderDate": tomorrow, "kind": ledger.Supplier})
	s.actor.Source = journal.FromImport
	s.run()
	s.do(entry(cleared, ledger.Received, 500_00), entry(partly, ledger.Received, 499_00))
	s.run()
	s.do(entry(cleared, ledger.Given, 70_00), entry(partly, ledger.Given, 499_00))
	s.runAt(clockAt(tomorrow, 10))
	s.wantLog(cleared)
	s.wantLog(mill)
	s.wantTexts(reminded500)
}

func TestMergedCustomersGetOneReminderAndTheSurvivorHearsOfALateEntry(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.owing(ledger.Values{"reminderDate": tomorrow})
	double := s.owing(ledger.Values{"reminderDate": tomorrow, "phone": "9000000002"})
	s.edit(double, ledger.Values{"mergedInto": asha})
	s.do(entry(double, ledger.Given, 85_00))
	s.run()
	s.runAt(clockAt(tomorrow, 10))
	s.wantTexts(
		"Gill Store: Your purchase Rs 85 (2 Apr 2026). Balance due: Rs 1,085.",
		"Gill Store: A reminder that Rs 1,085 is due. Please pay when you can. Thank you.")
	for _, message := range s.sms.Received() {
		same(t, message.To, "+919000000001")
	}
}

func TestADateThatIsSetBackJustAsItsReminderIsCalledOffStillGetsOne(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.owing(ledger.Values{"reminderDate": tomorrow})
	s.edit(asha, ledger.Values{"reminderDate": ""})
	s.settle()
	anotherServer := book.New(s.pool, book.Options{Now: s.now})
	anotherServer.Watch(s.alerts.plan)
	must(t, anotherServer.Apply(t.Context(), s.actor, func(w *book.Writer) error {
		_, err := w.DoOne(t.Context(), ledger.EditCustomer{ID: asha, Fields: ledger.Values{"reminderDate": tomorrow}})
		s.wakeAt(clockAt(tomorrow, 10))
		await.Until(t, "the job has read the book as it was, and ended or met this write", func() bool {
			return s.count(`river_job WHERE state = 'completed'`)+
				s.count(`pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) > 0
		})
		return err
	}))
	s.settle()
	s.wantTexts(reminded500)
}

func TestADateStillToComeSurvivesARestoredBackupAndAServerWithNoProviderYet(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) { o.Senders = nil })
	s.actor.Source = journal.FromRestore
	asha := s.customer(ledger.Values{"reminderDate": tomorrow})
	s.actor.Source = journal.FromApp
	s.do(entry(asha, ledger.Given, 500_00))
	s.serve(s.pool)
	s.runAt(clockAt(tomorrow, 10))
	s.wantTexts(reminded500)
}

func TestQuietHoursEndOnTheHourInIndia(t *testing.T) {
	for _, c := range []struct {
		hours      string
		at, wakeAt int
	}{{"21-9", 20, 20}, {"21-9", 21, 33}, {"21-9", 0, 9}, {"21-9", 9, 9}, {"13-15", 14, 15}, {"13-15", 23, 23}, {"0-0", 0, 0}} {
		var quiet QuietHours
		must(t, quiet.Set(c.hours))
		if got := quiet.nextAllowed(clockAt(today, c.at).UTC()); !got.Equal(clockAt(today, c.wakeAt)) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	for _, bad := range []string{"", "21", "21-24", "21-9pm", "-1-9"} {
		if new(QuietHours).Set(bad) == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
