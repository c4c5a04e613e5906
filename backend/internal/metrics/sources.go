package metrics

import (
	"context"
	"math"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
)

// Sources are asked at each scrape, and cost nothing between two.
type Sources struct {
	Pool           *pgxpool.Pool
	WaitingDevices func() int
	// Jobs counts those of every server, by state.
	Jobs func(context.Context) (map[string]int64, error)
	// NewestDump is nil unless this server makes the dumps. It gives the zero time before the first.
	NewestDump func() time.Time
	// Listening is nil unless there can be other servers to hear.
	Listening func() bool
}

// askTime is well within Prometheus's usual ten seconds, so the rest is still reported while the database hangs.
const askTime = 3 * time.Second

var (
	waitingDevices = describe("bahi_waiting_devices", "Devices waiting on this server for a nudge.")
	listening      = describe("bahi_hearing_other_servers", "1 while this server is listening for the changes that others make.")
	dumpAge        = describe("bahi_last_dump_age_seconds", "Age of the database's newest dump, and +Inf before the first.")
	databaseUp     = describe("bahi_database_up", "1 if the database answered during this scrape.")
	jobs           = describe("bahi_jobs", "Jobs in the database, which is the same count on every server.", "state")
	connections    = describe("bahi_pool_connections", "Connections to the database.", "state")
	maxConnections = describe("bahi_pool_max_connections", "The most connections that the pool will open.")
	acquires       = describe("bahi_pool_acquires_total", "Times that a connection was taken from the pool.")
	waits          = describe("bahi_pool_waits_total", "Times that one was taken only after a wait.")
	waited         = describe("bahi_pool_wait_seconds_total", "Time spent in those waits.")
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

// Describe implements prometheus.Collector. Naming nothing is allowed, and spares a query at start.
func (Sources) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (s Sources) Collect(out chan<- prometheus.Metric) {
	gauge := func(what *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(what, prometheus.GaugeValue, value, labels...)
	}
	counter := func(what *prometheus.Desc, value float64) {
		out <- prometheus.MustNewConstMetric(what, prometheus.CounterValue, value)
	}
	gauge(waitingDevices, float64(s.WaitingDevices()))
	if s.Listening != nil {
		gauge(listening, oneIf(s.Listening()))
	}
	if s.NewestDump != nil {
		gauge(dumpAge, secondsSince(s.NewestDump()))
	}

	pool := s.Pool.Stat()
	gauge(connections, float64(pool.AcquiredConns()), "busy")
	gauge(connections, float64(pool.IdleConns()), "idle")
	gauge(maxConnections, float64(pool.MaxConns()))
	counter(acquires, float64(pool.AcquireCount()))
	counter(waits, float64(pool.EmptyAcquireCount()))
	counter(waited, pool.EmptyAcquireWaitTime().Seconds())

	ctx, cancel := context.WithTimeout(context.Background(), askTime)
	defer cancel()
	gauge(databaseUp, oneIf(s.Pool.Ping(ctx) == nil))
	if counts, err := s.Jobs(ctx); err == nil {
		for state, count := range counts {
			gauge(jobs, float64(count), state)
		}
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func secondsSince(at time.Time) float64 {
	if at.IsZero() {
		return math.Inf(1)
	}
	return time.Since(at).Seconds()
}
