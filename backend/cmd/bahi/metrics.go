package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"bahi/backend/internal/metrics"
)

// serveMetrics must come before the routes are built, since it gives them their meter.
func (p *services) serveMetrics(listener net.Listener, out io.Writer) (stop func()) {
	sources := metrics.Sources{Pool: p.db.pool, WaitingDevices: p.nudges.Waiting, Jobs: p.Alerts.CountJobs, NewestDump: p.db.newestDump}
	if p.relay != nil {
		sources.Listening = p.relay.Listening
	}
	meter := metrics.New(sources)
	p.Meter = meter
	server := &http.Server{Handler: meter.Handler(), ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			p.Log.Error("metrics are no longer served", "error", err)
		}
	}()
	fmt.Fprintf(out, "Metrics are at http://%s/metrics\n", listener.Addr())
	return func() { _ = server.Close() }
}
