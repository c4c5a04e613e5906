package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"math"
	"net"
	"time"

	"bahi/backend/internal/account"
	"bahi/backend/internal/api"
)

func serve(ctx context.Context, args []string, out io.Writer) error {
	var s site
	f := newFlags("serve")
	s.addServingFlags(f)
	s.addOperatingFlags(f)
	s.addFlags(f)
	s.addDumpDirFlag(f)
	s.addNightlyFlags(f)
	s.addProviderFlags(f)
	if _, err := f.parse(args, out); err != nil {
		return err
	}
	if err := s.checkFlags(); err != nil {
		return err
	}
	if s.tempMegabytes < 1 || s.tempMegabytes > math.MaxInt32 {
		return errors.New("write --temp-megabytes as a number above 0, such as 8192")
	}
	if s.shopMegabytes < 1 || s.shopMegabytes > math.MaxInt32 {
		return errors.New("write --shop-megabytes as a number above 0, such as 2048")
	}
	if err := s.setUpProviders(); err != nil {
		return err
	}
	return s.run(ctx, out)
}

func (s *site) run(ctx context.Context, out io.Writer) error {
	log := newLog(s.logLevel)
	// The ports come first, so that a taken one is found before any data is touched.
	listener, err := s.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	var metricsPort net.Listener
	if s.metricsAddr != "" {
		if metricsPort, err = listenOn("--metrics-addr", s.metricsAddr); err != nil {
			return err
		}
		defer metricsPort.Close()
	}
	db, err := s.openToServe(ctx, log)
	if err != nil {
		return err
	}
	defer db.close()

	p := s.startNudges(ctx, db, log)
	defer p.stopRelay()
	if err := s.assemble(ctx, p, log); err != nil {
		return err
	}
	stopSending, err := p.Alerts.Start(ctx)
	if err != nil {
		return err
	}
	defer stopSending()
	if metricsPort != nil {
		defer p.serveMetrics(metricsPort, out)()
	}
	// It ends after the shutdown's grace and before the pool is closed, which waits for all that is under way.
	lifetime, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	p.Lifetime = lifetime
	server, err := api.NewServer(p.Options)
	if err != nil {
		return err
	}
	server.RegisterOnShutdown(p.nudges.Close)
	if s.prepare != nil {
		if err := s.prepare(ctx, p.Options); err != nil {
			return err
		}
	}
	go tidyHourly(ctx, p.Accounts, log)

	return s.serveUntilDone(ctx, server, listener, out, log)
}

func tidyHourly(ctx context.Context, accounts *account.Accounts, log *slog.Logger) {
	for {
		if err := accounts.Tidy(ctx); err != nil && ctx.Err() == nil {
			log.Warn("old sign-ins were not tidied", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}
