package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"bahi/backend/internal/alerts/fake"
	"bahi/backend/internal/await"
)

func TestTwoServersStartTogetherOnAnEmptyDatabaseAndActAsOne(t *testing.T) {
	directlyAndThroughPgBouncer(t, func(t *testing.T, db sharedDatabase) {
		sms := fake.AndroidGateway(t)
		a, b := startTogether(t, db, "--sms-provider", "android", "--sms-url", sms.URL, "--sms-user", fake.User,
			"--sms-password", fake.Password, "--quiet-hours", "0-0", "--alert-delay", "1s")
		if db.count(t, "(SELECT FROM goose_db_version GROUP BY version_id HAVING count(*) > 1) twice") > 0 {
			t.Error("a migration ran twice")
		}
		shopID := shareSignIns(a, b)
		sharePictures(a, b)
		shareLoginLimits(a, b)
		shareNudges(a, b, shopID)
		shareNudges(b, a, shopID)
		shareImportProgress(a, b, db)
		shareJobs(a, b, db, sms)
	})
}

func shareSignIns(a, b *serverProcess) (shopID string) {
	shopID = a.register()
	b.token = a.token
	b.want(200, "GET /api/auth/me", "", nil)
	a.want(200, "POST /api/auth/logout", "", nil)
	b.want(401, "GET /api/auth/me", "", nil)
	b.login(200, "asha@example.com", "kirana-store-42")
	a.token = b.token
	return shopID
}

func sharePictures(a, b *serverProcess) {
	var photo bytes.Buffer
	must(a.t, png.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8))))
	var stored struct{ ImageURL string }
	must(a.t, a.postFile("/api/profile/upload-photo", "profileImage", photo.Bytes(), &stored))
	if status, jpeg := getText(b.t, b.url+"/api"+stored.ImageURL); status != 200 || !strings.HasPrefix(jpeg, "\xff\xd8") {
		b.t.Errorf("the picture came as %d, %.20q", status, jpeg)
	}
}

func shareLoginLimits(a, b *serverProcess) {
	const guess = `{"email":"baldev@example.com","password":"not-the-password"}`
	for range 5 {
		a.want(401, "POST /api/auth/login", guess, nil)
		b.want(401, "POST /api/auth/login", guess, nil)
	}
	a.want(429, "POST /api/auth/login", guess, nil)
	b.want(429, "POST /api/auth/login", guess, nil)
}

func shareNudges(writes, waits *serverProcess, shopID string) {
	var synced struct {
		Head struct {
			Version int64
			Stamp   string
		}
	}
	waits.want(200, "POST /api/sync", fmt.Sprintf(`{"protocol":1,"nonce":"n","shopId":%q,"kinds":["profile"]}`, shopID), &synced)
	var nudge struct{ Changed bool }
	var phone errgroup.Group
	phone.Go(func() error {
		_, err := waits.send(waits.t.Context(), fmt.Sprintf("GET /api/sync/nudge?version=%d&stamp=%s", synced.Head.Version, synced.Head.Stamp), "", &nudge)
		return err
	})
	waits.awaitMetric("bahi_waiting_devices 1")
	writes.want(201, "POST /api/ledger/add", `{"type":"income","amount":5,"category":"Sale"}`, nil)
	if must(waits.t, phone.Wait()); !nudge.Changed {
		waits.t.Error("the wait ran out")
	}
}

func shareImportProgress(a, b *serverProcess, db sharedDatabase) {
	awaitStep := func(step string) {
		await.Until(b.t, "the other server shows the step "+step, func() bool {
			var shown struct{ Progress struct{ Step string } }
			b.want(200, "GET /api/import/progress", "", &shown)
			return shown.Progress.Step == step
		})
	}
	release := db.hold(a.t, "SELECT FROM shops FOR UPDATE")
	var importing errgroup.Group
	importing.Go(func() error { return a.postFile("/api/import", "file", []byte("Name,Balance\nChetan,1\n"), nil) })
	awaitStep("posting")
	release()
	must(a.t, importing.Wait())
	awaitStep("")
}

// shareJobs has both servers work one queue, and then one finish what the other planned.
func shareJobs(a, b *serverProcess, db sharedDatabase, sms *fake.Provider) {
	var customer struct{ ID string }
	a.want(201, "POST /api/customers/add", `{"name":"Deepa","phone":"9876543210"}`, &customer)
	a.want(200, "PUT /api/customers/customers/"+customer.ID, `{"smsAlerts":true}`, nil)
	const alerts = 9
	for i := range alerts {
		entry := fmt.Sprintf(`{"type":"expense","amount":1,"category":"General","customerId":%q}`, customer.ID)
		[]*serverProcess{a, b}[i%2].want(201, "POST /api/ledger/add", entry, nil)
	}
	a.end(os.Interrupt)
	b.awaitMetric(fmt.Sprint(`bahi_jobs{state="completed"} `, alerts))
	distinct := map[string]bool{}
	for _, message := range sms.Received() {
		distinct[message.ID] = true
	}
	if sent := db.count(b.t, "alerts WHERE outcome = 'sent'"); sent != alerts || len(sms.Received()) != alerts || len(distinct) != alerts {
		b.t.Errorf("%d are logged as sent, and %d arrived, %d of them distinct", sent, len(sms.Received()), len(distinct))
	}
}
