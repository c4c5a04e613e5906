package main

import (
	"io"
	"strings"
	"testing"

	"bahi/backend/internal/alerts/standin"
)

func TestTheFlagsSendAnEntrysAlertsThroughTheProvidersTheyName(t *testing.T) {
	t.Parallel()
	phone, inbox := standin.AndroidGateway(t), standin.SMTP(t)
	server := startBahi(t, "serve", "--data-dir", dataDir(t), "--alert-delay", "0s", "--quiet-hours", "0-0",
		"--public-url", "https://bahi.example/", "--smtp-url", inbox.URL, "--mail-from", "bahi@example.com",
		"--sms-provider", "android", "--sms-url", phone.URL, "--sms-user", standin.User, "--sms-password", standin.Password)
	server.register()
	var customer struct{ ID string }
	var link struct{ URL string }
	server.want(201, "POST /api/customers/add",
		`{"name":"Ravi","phone":"9000000001","email":"ravi@example.com","smsAlerts":true,"emailAlerts":true}`, &customer)
	server.want(200, "PUT /api/links/"+customer.ID, "", &link)
	server.want(201, "POST /api/ledger/add", `{"type":"expense","amount":85,"category":"General","customerId":"`+customer.ID+`"}`, nil)
	text, letter := phone.Await(1).Text, inbox.Await(1).Text
	if !strings.HasSuffix(text, "Balance due: Rs 85.") || !strings.HasPrefix(link.URL, "https://bahi.example/s/") || !strings.Contains(letter, link.URL) {
		t.Errorf("got %q and %q, with the link %q", text, letter, link.URL)
	}
}

func TestAProviderThatIsHalfSetUpIsRefusedWithoutShowingItsPassword(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"--public-url bahi.example":                                  "--public-url",
		"--public-url https://bahi.example/khata":                    "no path",
		"--smtp-url smtp://me:hunter2%@localhost":                    "SMTP URL",
		"--smtp-url smtp://me:hunter2@localhost":                     "--mail-from",
		"--sms-user me --sms-password hunter2":                       "twilio or android",
		"--sms-provider android --sms-user me":                       "--sms-password",
		"--sms-provider android --sms-url me:hunter2@localhost":      "--sms-url",
		"--sms-provider twilio --sms-user me --sms-password hunter2": "--sms-from",
		"--daily-alerts 0":                                           "at least 1",
	} {
		var p providers
		f := newFlags("serve")
		p.addProviderFlags(f)
		_, err := f.parse(strings.Fields(args), io.Discard)
		must(t, err)
		if err := p.setUpProviders(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", args, err)
		}
	}
}
