package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"

	"bahi/backend/internal/api"
	"bahi/backend/internal/book"
)

// site is a server's settings.
type site struct {
	storage
	providers
	address
	closeRegistration bool
	enforcePlans      bool
	trustedProxies    []string
	logLevel          slog.Level
	metricsAddr       string
	shopMegabytes     int64
	tempMegabytes     int64
	// prepare runs once the database is ready, before the first request is taken.
	prepare func(context.Context, api.Options) error
}

func (s *site) addServingFlags(f flags) {
	s.addAddressFlags(f)
	f.BoolVar(&s.closeRegistration, "close-registration", false, "take no new accounts")
	f.BoolVar(&s.enforcePlans, "enforce-plans", false, "hold each shop to the limits of its plan")
	f.Func("trusted-proxies", "believe X-Forwarded-For from this `LIST` of addresses and ranges", s.trustProxies)
	f.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "log from `LEVEL` up: debug, info, warn or error")
}

// addOperatingFlags are those that the demo has no use for.
func (s *site) addOperatingFlags(f flags) {
	f.BoolVar(&s.trustCopy, "trust-copy", false, "keep sign-ins and links though the database has been copied or recovered, as for a planned move")
	f.StringVar(&s.metricsAddr, "metrics-addr", "", "serve Prometheus metrics on `HOST:PORT`, which should not be public")
	f.Int64Var(&s.shopMegabytes, "shop-megabytes", book.DefaultShopBytes>>20, "let each shop store about this many `MEGABYTES` in the database")
	f.Int64Var(&s.tempMegabytes, "temp-megabytes", api.DefaultTempBytes>>20, "hold at most this many `MEGABYTES` of imports and backups in TMPDIR")
}

func (s *site) trustProxies(list string) error {
	s.trustedProxies = strings.Fields(strings.ReplaceAll(list, ",", " "))
	for _, proxy := range s.trustedProxies {
		if _, _, err := net.ParseCIDR(proxy); err != nil && net.ParseIP(proxy) == nil {
			return errors.New("write addresses and ranges with commas between, such as 127.0.0.1,10.0.0.0/8")
		}
	}
	return nil
}
