package metrics_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/metrics"
	"bahi/sync/journal"
)

// withoutDatabase has a pool that leads to an empty folder.
func withoutDatabase(t testing.TB, newestDump func() time.Time) *metrics.Metrics {
	pool, err := pgxpool.New(t.Context(), "postgres:///?host="+t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return metrics.New(metrics.Sources{
		Pool: pool, NewestDump: newestDump, WaitingDevices: func() int { return 3 },
		Jobs: func(context.Context) (map[string]int64, error) { return nil, errors.New("away") },
	})
}

func scrape(m *metrics.Metrics) string {
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func TestCountsAreReportedEvenWhileTheDatabaseIsAway(t *testing.T) {
	m := withoutDatabase(t, nil)
	m.Request("BREW", "app", 404, 2*time.Second)
	m.Exchange(journal.Reply{Rewound: true})
	m.Exchange(journal.Reply{Result: &journal.Result{
		Receipts: []journal.Receipt{{Outcome: journal.Applied}, {Outcome: journal.Applied}, {Outcome: journal.Later}, {Outcome: journal.Applied}},
		NotTaken: make([]journal.NotTaken, 2),
	}})
	page := scrape(m)
	for _, line := range []string{
		`bahi_http_requests_total{method="other",route="app",status="404"} 1`,
		`bahi_http_request_duration_seconds_sum{method="other",route="app"} 2`,
		`bahi_sync_receipts_total{outcome="applied"} 3`, `bahi_sync_receipts_total{outcome="later"} 1`, `bahi_sync_receipts_total{outcome="refused"} 0`,
		"bahi_sync_rewinds_total 1", "bahi_sync_not_taken_total 2", "bahi_waiting_devices 3", "bahi_database_up 0",
	} {
		if !strings.Contains(page, "\n"+line+"\n") {
			t.Errorf("no %s", line)
		}
	}
	for _, unknown := range []string{"bahi_jobs", "bahi_last_dump", "bahi_hearing"} {
		if strings.Contains(page, unknown) {
			t.Errorf("%s is not known, yet is reported", unknown)
		}
	}
}

func TestADumpThatWasNeverMadeIsOlderThanAnyLimit(t *testing.T) {
	var newest time.Time
	m := withoutDatabase(t, func() time.Time { return newest })
	if page := scrape(m); !strings.Contains(page, "\nbahi_last_dump_age_seconds +Inf\n") {
		t.Error(page)
	}
	newest = time.Now().Add(-1000 * time.Second)
	if page := scrape(m); !strings.Contains(page, "\nbahi_last_dump_age_seconds 10") {
		t.Error(page)
	}
}

func BenchmarkCountingARequest(b *testing.B) {
	m := withoutDatabase(b, nil)
	for b.Loop() {
		m.Request(http.MethodPost, "/api/ledger/add", http.StatusCreated, time.Millisecond)
	}
}
