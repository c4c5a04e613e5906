package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"strings"
	"time"

	"bahi/backend/internal/alerts"
	"bahi/backend/internal/api"
	"bahi/backend/internal/endpoint"
)

// siteFlags are those that serve and demo share.
type siteFlags struct {
	endpoint.Flags
	TrustedProxies    string   `group:"Address" placeholder:"LIST" help:"Believe X-Forwarded-For from these addresses and ranges"`
	CloseRegistration bool     `group:"Shops" help:"Take no new accounts"`
	EnforcePlans      bool     `group:"Shops" help:"Hold each shop to the limits of its plan"`
	LogLevel          logLevel `group:"Monitoring" placeholder:"LEVEL" default:"info" help:"Log from this level up: debug, info, warn or error"`
}

type logLevel slog.Level

func (l *logLevel) UnmarshalText(text []byte) error {
	if (*slog.Level)(l).UnmarshalText(text) != nil {
		return errors.New("write debug, info, warn or error")
	}
	return nil
}

// Validate is called by kong.
func (f *siteFlags) Validate() error {
	for _, proxy := range splitList(f.TrustedProxies) {
		if _, _, err := net.ParseCIDR(proxy); err != nil && net.ParseIP(proxy) == nil {
			return errors.New("write --trusted-proxies as addresses and ranges with commas between, such as 127.0.0.1,10.0.0.0/8")
		}
	}
	return nil
}

type serveCommand struct {
	siteFlags
	endpoint.ACMEFlags
	storage
	providerFlags `group:"Email and SMS"`
	PublicURL     string `group:"Address" placeholder:"URL" help:"Build customers' links and reset links on this address"`
	ShopMegabytes int64  `group:"Data" placeholder:"N" default:"${shopMegabytes}" help:"Let each shop store about N megabytes in the database"`
	FileMegabytes int64  `group:"Data" placeholder:"N" default:"${fileMegabytes}" help:"Let each shop keep N megabytes of photos and PDFs besides"`
	TempMegabytes int64  `group:"Data" placeholder:"N" default:"${tempMegabytes}" help:"Hold at most N megabytes of imports and backups in TMPDIR"`
	MetricsAddr   string `group:"Monitoring" placeholder:"HOST:PORT" help:"Serve Prometheus metrics on this address, which should not be public"`

	alerts alerts.Options
	// prepare runs once the database is ready, before the first request is taken. Only the demo has one.
	prepare func(context.Context, api.Options) error
}

func (*serveCommand) Help() string {
	return `It runs until Ctrl-C, dumps its database nightly, and with no --database-url runs a PostgreSQL of its own.
A phone installs the app only over HTTPS, which comes from --domain, from --tls-cert, or from a reverse proxy.
Each flag can be set by the variable beside it. The flag wins.

	# On this machine alone
	bahi serve
	# For phones on the same Wi-Fi, without HTTPS
	bahi serve --addr 0.0.0.0:8080
	# On the internet, at a name that points to this machine
	bahi serve --domain shop.example.com
	# Behind a reverse proxy
	bahi serve --public-url https://shop.example.com --trusted-proxies 127.0.0.1`
}

func (s *serveCommand) run(ctx context.Context, prog program) (err error) {
	if err := s.checkFlags(); err != nil {
		return err
	}
	if err := cmp.Or(checkMegabytes("temp", s.TempMegabytes, 8192), checkMegabytes("shop", s.ShopMegabytes, 2048), checkMegabytes("file", s.FileMegabytes, 1536)); err != nil {
		return err
	}
	s.PublicURL = strings.TrimSuffix(s.PublicURL, "/")
	if public := endpoint.WebAddress(s.PublicURL); s.PublicURL != "" && (public == nil || public.Path != "") {
		return errors.New("write --public-url as https://HOST, with no path")
	}
	if s.alerts, err = s.alertOptions(s.PublicURL); err != nil {
		return err
	}
	return s.serve(ctx, prog)
}

func checkMegabytes(of string, given int64, example int) error {
	if given < 1 || given > math.MaxInt32 {
		return fmt.Errorf("write --%s-megabytes as a number above 0, such as %d", of, example)
	}
	return nil
}

func (s *serveCommand) endpointConfig() endpoint.Config {
	return endpoint.Config{Flags: s.Flags, ACMEFlags: s.ACMEFlags, PublicURL: s.PublicURL, DataDir: s.DataDir, ExternalDatabase: s.DatabaseURL != ""}
}

func (s *serveCommand) serve(ctx context.Context, prog program) error {
	log := newLog(slog.Level(s.LogLevel))
	// The ports come first, so that a taken one is found before any data is touched.
	ports, err := endpoint.Open(s.endpointConfig())
	if err != nil {
		return err
	}
	defer ports.Close()
	s.alerts.PublicURL = ports.PublicURL
	var metricsPort net.Listener
	if s.MetricsAddr != "" {
		if metricsPort, err = endpoint.ListenOn("--metrics-addr", s.MetricsAddr); err != nil {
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
	if err := s.buildServices(ctx, p, prog.hashCost, log); err != nil {
		return err
	}
	stopFiling, err := p.Revocations.KeepFile(ctx)
	if err != nil {
		return err
	}
	defer stopFiling()
	stopSending, err := p.Alerts.Start(ctx)
	if err != nil {
		return err
	}
	defer stopSending()
	if metricsPort != nil {
		defer p.serveMetrics(metricsPort, prog.out)()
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
	go pruneHourly(ctx, p, log)

	return ports.Serve(ctx, server, log, func() {
		log.Info("serving", "address", ports.Listener.Addr().String(), "version", version)
		text := ports.Announcement(s.firstPage(), isTerminal(prog.out))
		if s.CloseRegistration && s.prepare == nil {
			text += "Registration is closed. To let an owner in: bahi add-account EMAIL-OR-NUMBER NAME\n"
		}
		fmt.Fprint(prog.out, text)
	})
}

func pruneHourly(ctx context.Context, p *services, log *slog.Logger) {
	for {
		if err := errors.Join(p.Accounts.Prune(ctx), p.Alerts.Prune(ctx)); err != nil && ctx.Err() == nil {
			log.Warn("old sign-ins and alerts were not pruned", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}

// firstPage is where the QR code leads. The demo's shop is there to be logged in to.
func (s *serveCommand) firstPage() string {
	if s.CloseRegistration || s.prepare != nil {
		return ""
	}
	return "/start"
}
