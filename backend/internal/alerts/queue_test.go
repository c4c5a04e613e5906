package alerts

import (
	"fmt"
	"testing"
	"time"

	"bahi/backend/internal/alerts/fake"
	"bahi/backend/internal/ledger"
)

func newGatewayShop(t *testing.T, start func(testing.TB) *fake.Provider) *shop {
	phone := start(t)
	s := newShop(t, func(o *Options) { o.Senders[SMS] = AndroidGateway{SMSAccount: smsAccount(phone.URL, time.Minute)} })
	s.sms = phone
	return s
}

// sellToMany gives each of several new customers, who have numbers of their own, an entry.
func (s *shop) sellToMany(customers int, language string) {
	var commands []ledger.Command
	for i := range customers {
		id := ledger.NewID()
		commands = append(commands, ledger.AddCustomer{ID: id, Fields: ledger.Values{
			"name": "Asha", "phone": fmt.Sprint(9000000100 + i), "smsAlerts": true, "language": language,
		}}, entry(id, ledger.Given, 1234567_50))
	}
	s.do(commands...)
}

func TestAQueuedSMSIsSentOnlyOnceItsProviderSaysSo(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		s                           *shop
		queued, sent, failed, cause string
	}{
		{newGatewayShop(t, fake.AndroidGateway), "Processed", "Delivered", "Failed", "phone_failed"},
		{newShop(t), "queued", "delivered", "failed", "failed, 30036"},
	} {
		s, asha := c.s, c.s.customer(nil)
		for _, end := range []string{c.sent, c.failed, c.queued} {
			s.sms.Report(c.queued)
			s.do(entry(asha, ledger.Given, 5_00))
			s.run()
			same(t, s.count(`alerts WHERE outcome = 'queued'`), 1)
			s.sms.Report(end)
			s.run()
		}
		s.runAt(s.now().Add(2 * time.Hour))
		s.wantLog(asha, "sent", "failed "+c.cause, "unknown no_report")
		same(t, len(s.sms.Received()), 3)
	}
}

func TestAMessageThatTheGatewayTookUnseenGoesOnceFromThePhoneInUse(t *testing.T) {
	t.Parallel()
	for _, start := range []func(testing.TB) *fake.Provider{fake.AndroidGateway, fake.AndroidPhone} {
		s := newGatewayShop(t, start)
		asha := s.customer(nil)
		s.sms.Reply(504, fake.Drop)
		for range 2 {
			s.do(entry(asha, ledger.Given, 5_00))
			s.run()
			s.run()
		}
		s.wantLog(asha, "busy HTTP 504", "sent", "sent")
		same(t, len(s.sms.Received()), 2)
		same(t, s.sms.Await(1).From+" "+s.sms.Await(2).From, "counter counter")
	}
}

func TestAPhoneIsNeverGivenThirtyPartsInAMinuteEvenAfterBeingOff(t *testing.T) {
	t.Parallel()
	s := newGatewayShop(t, fake.AndroidGateway)
	s.sms.Report("Pending")
	s.sellToMany(16, "hi") // of two parts each
	s.run()
	s.runAt(s.now().Add(10 * time.Minute))
	s.sms.Report("Sent")
	s.run()
	same(t, len(s.sms.Received()), 12)
	s.run()
	same(t, s.count(`alerts WHERE outcome = 'sent'`), 16)
}

func TestAnSMSExpiresWithinAnHourAndBeforeQuietHours(t *testing.T) {
	t.Parallel()
	for _, s := range []*shop{newShop(t), newGatewayShop(t, fake.AndroidGateway)} {
		asha, night := s.customer(nil), clockAt(today, 21)
		for _, at := range []time.Time{clockAt(today, 13), night.Add(-10 * time.Minute), night.Add(-time.Second)} {
			s.do(entry(asha, ledger.Given, 5_00))
			s.runAt(at)
		}
		s.wantLog(asha, "sent", "sent", "waiting")
		same(t, [2]int{s.sms.Await(1).ValidFor, s.sms.Await(2).ValidFor}, [2]int{3600, 600})
	}
}
