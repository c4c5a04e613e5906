package alerts

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/alerts/fake"
	"bahi/backend/internal/ledger"
)

const down, wrongLogin = -10, -11

type connect func(t *testing.T, wrongLogin bool, timeout time.Duration) (*fake.Provider, Sender)

func smsBy(start func(testing.TB) *fake.Provider, sender func(SMSAccount) Sender) connect {
	return func(t *testing.T, wrongLogin bool, timeout time.Duration) (*fake.Provider, Sender) {
		provider := start(t)
		account := smsAccount(provider.URL, timeout)
		if wrongLogin {
			account.Password = "wrong"
		}
		return provider, sender(account)
	}
}

func mailBy(t *testing.T, wrongLogin bool, timeout time.Duration) (*fake.Provider, Sender) {
	provider := fake.SMTP(t)
	if wrongLogin {
		provider.URL = strings.Replace(provider.URL, fake.Password, "wrong", 1)
	}
	sender, err := NewSMTP(provider.URL, "bahi@example.com", "", timeout)
	must(t, err)
	return provider, sender
}

func TestEachReplyOfEachProviderHasItsOutcome(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		connect connect
		replies map[int]Result
	}{
		"twilio": {smsBy(fake.Twilio, func(a SMSAccount) Sender { return Twilio{a, "GILLST"} }), map[int]Result{
			0: {Outcome: Queued}, fake.Hang: noAnswer, fake.Drop: noAnswer,
			400: {Outcome: Refused, Reason: "HTTP 400, 21211"}, wrongLogin: {Outcome: Refused, Reason: "HTTP 401, 20003"}, 429: {Outcome: Busy, Reason: "HTTP 429, 20429"},
			500: {Outcome: Unknown, Reason: "HTTP 500, 20500"}, 503: {Outcome: Unknown, Reason: "HTTP 503, 20503"}, 200: {Outcome: Unknown, Reason: "HTTP 200"},
		}},
		"android": {smsBy(fake.AndroidGateway, func(a SMSAccount) Sender { return AndroidGateway{SMSAccount: a} }), map[int]Result{
			0: {Outcome: Queued}, fake.Hang: {Outcome: Queued}, fake.Drop: {Outcome: Queued},
			400: {Outcome: Refused, Reason: "HTTP 400"}, wrongLogin: {Outcome: Refused, Reason: "HTTP 401"}, 409: {Outcome: Queued},
			429: {Outcome: Busy, Reason: "HTTP 429"}, 500: {Outcome: Busy, Reason: "HTTP 500"}, 503: {Outcome: Busy, Reason: "HTTP 503"},
		}},
		"smtp": {mailBy, map[int]Result{
			0: {Outcome: Sent}, fake.Hang: noAnswer, fake.Drop: noAnswer,
			451: {Outcome: Busy, Reason: "SMTP 451"}, 554: {Outcome: Refused, Reason: "SMTP 554"}, wrongLogin: {Outcome: Refused, Reason: "SMTP 535"},
		}},
	} {
		c.replies[down] = unreachable
		for reply, want := range c.replies {
			t.Run(fmt.Sprint(name, " ", reply), func(t *testing.T) {
				t.Parallel()
				timeout := time.Minute
				if reply == fake.Hang {
					timeout = 3 * time.Second
				}
				provider, sender := c.connect(t, reply == wrongLogin, timeout)
				if provider.Reply(reply); reply == down {
					provider.Close()
				}
				got := sender.Send(t.Context(), Message{ID: uuid.New(), To: "a@example.com", Text: "Hello", Body: "Hello", ValidFor: time.Hour})
				same(t, Result{Outcome: got.Outcome, Reason: got.Reason}, want)
				if reply == down && !strings.Contains(fmt.Sprint(got.Cause), "connection refused") {
					t.Errorf("the cause is %v", got.Cause)
				}
			})
		}
	}
}

func TestEachProviderIsToldWhatItNeeds(t *testing.T) {
	t.Parallel()
	message := Message{ID: uuid.New(), To: "+919000000001", Text: `A & B "+" &To=1 100%`, ValidFor: time.Minute}
	gateway, twilio, service := fake.AndroidGateway(t), fake.Twilio(t), "MG"+strings.Repeat("0", 32)
	AndroidGateway{smsAccount(gateway.URL, time.Minute), "spare"}.Send(t.Context(), message)
	Twilio{smsAccount(twilio.URL, time.Minute), "MGSHOP"}.Send(t.Context(), message)
	Twilio{smsAccount(twilio.URL, time.Minute), service}.Send(t.Context(), message)
	got, want := append(gateway.Received(), twilio.Received()...), []fake.Received{
		{ID: message.ID.String(), From: "spare", To: message.To, Text: message.Text, ValidFor: 60},
		{From: "MGSHOP", To: message.To, Text: message.Text, ValidFor: 60},
		{From: "service " + service, To: message.To, Text: message.Text, ValidFor: 60},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAnAddressThatIsUnknownOrMoreThanOneIsRefused(t *testing.T) {
	t.Parallel()
	provider, sender := mailBy(t, false, time.Minute)
	unknown := sender.Send(t.Context(), Message{To: "nobody@example.com"})
	same(t, fmt.Sprint(unknown.Outcome, "; ", unknown.Reason, "; ", unknown.Cause), "refused; SMTP 550; sending SMTP RCPT TO command 5.0.0")
	for _, to := range []string{"a>,<b@example.com", "a,b@example.com", "a@example.com>\r\nRCPT TO:<b@example.com"} {
		same(t, sender.Send(t.Context(), Message{To: to}), Result{Outcome: Refused, Reason: "no_address"})
	}
	same(t, len(provider.Received()), 0)
}

func TestAMailServerThatOffersNoLoginIsNotCalledUnreachable(t *testing.T) {
	t.Parallel()
	sender, err := NewSMTP(fake.SMTPWithNoLogin(t).URL, "bahi@example.com", "", time.Minute)
	must(t, err)
	got := sender.Send(t.Context(), Message{To: "a@example.com"})
	same(t, fmt.Sprint(got.Outcome, "; ", got.Reason, "; ", got.Cause), "busy; mail_setup; server does not support SMTP AUTH")
}

func TestAMailServerIsGreetedWithAFullName(t *testing.T) {
	same(t, heloName("https://khata.example.org:8443", "bahi@example.com"), "khata.example.org")
	for _, public := range []string{"", "http://counter:8080", "http://192.168.1.5"} {
		same(t, heloName(public, "bahi@example.com"), "example.com")
	}
	same(t, heloName("", "bahi@localhost"), "[127.0.0.1]")
}

func TestANameStaysTextInAMailsHeaderAndBody(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) {
		o.PublicURL = "https://bahi.example"
		o.LinkOf = func(context.Context, uuid.UUID, string) (string, error) { return "https://bahi.example/s/token", nil }
	})
	asha := s.customer(ledger.Values{"name": "<b>%s</b>\n.\nAsha", "smsAlerts": false, "emailAlerts": true})
	for i, c := range [][2]string{
		{"A \"B\" <c@example.com>\r\nBcc: d@example.com", `A "B" <c@example.com> Bcc: d@example.com`},
		{"=?utf-8?q?x?= \\", `= ?utf-8?q?x?= \`},
		{"गिल, \"किराना\" \u202e%d", `गिल, "किराना" %d`},
	} {
		s.do(ledger.EditProfile{Fields: ledger.Values{"businessName": c[0]}}, entry(asha, ledger.Given, 5_00))
		s.run()
		email := s.mail.Await(i + 1)
		same(t, email.From, c[1]+" <bahi@example.com>")
		same(t, email.To, "asha@example.com")
		same(t, email.Subject, c[1]+": new entry in your account")
		same(t, strings.Join(slices.Sorted(maps.Keys(email.Header)), " "),
			"Auto-Submitted Content-Transfer-Encoding Content-Type Date From Message-Id Mime-Version Subject To")
		same(t, email.Header["Content-Type"][0], "text/plain; charset=UTF-8")
	}
	body, _, _ := strings.Cut(s.mail.Await(1).Text, "\n\nA \"B\"")
	same(t, body, "Hello <b>%s</b> . Asha,\n\nYour purchase ₹5 (2 Apr 2026). Balance due: ₹5.\n\nYour statement:\nhttps://bahi.example/s/token")
}

func TestSMSPartsFollowTheAlphabet(t *testing.T) {
	a := func(n int) string { return strings.Repeat("a", n) }
	for text, want := range map[string]int{
		a(160): 1, a(161): 2, a(306): 2, a(307): 3, a(158) + "€": 1, a(159) + "[": 2,
		a(69) + "₹": 1, a(70) + "₹": 2, a(133) + "ि": 2, a(134) + "ਸ": 3, a(69) + "🙏": 2,
	} {
		same(t, smsParts(text), want)
	}
}

func TestALongShopNameIsCutBetweenWordsForAnSMS(t *testing.T) {
	same(t, truncate("गिल किराना स्टोर", 12), "गिल किराना")
	same(t, truncate("GillKiranaStore", 10), "GillKirana")
}
