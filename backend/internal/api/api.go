// Package api is the HTTP face of the server: the routes, the status of each error, and the app's files.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/sync/singleflight"

	"bahi/backend/internal/importer"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/statement"
)

type server struct {
	Options
	shares   shares
	pings    singleflight.Group
	importer *importer.Importer
	peers    peers
}

func init() { gin.SetMode(gin.ReleaseMode) }

// NewServer builds the HTTP server, ready to Serve.
func NewServer(options Options) (*http.Server, error) {
	router, err := newRouter(options)
	if err != nil {
		return nil, err
	}
	return &http.Server{
		Handler:           paced(compressed(router), options.Patience),
		ReadHeaderTimeout: options.Patience,
		IdleTimeout:       4 * options.Patience,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}, nil
}

func newRouter(options Options) (*gin.Engine, error) {
	s := &server{Options: options, importer: importer.New(options.Book), shares: newShares(options)}
	app, err := loadApp(options.App)
	if err != nil {
		return nil, err
	}
	router := gin.New()
	router.RedirectTrailingSlash = false
	router.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := router.SetTrustedProxies(options.TrustedProxies); err != nil {
		return nil, err
	}
	if s.peers.proxies, err = parseRanges(options.TrustedProxies); err != nil {
		return nil, err
	}
	router.Use(s.logRequest, s.survivePanic, protectiveHeaders, s.checkPeer)

	probe := []string{http.MethodGet, http.MethodHead}
	router.Match(probe, "/healthz", s.public(health))
	router.Match(probe, "/readyz", s.public(s.readiness))
	router.Match(probe, statement.Prefix+"*token", s.public(s.showStatement))
	s.addRoutes(router.Group("/api"))
	router.NoRoute(s.public(app.serve))
	return router, nil
}

func health(r *request) error { return r.answer(http.StatusOK, gin.H{"status": "alive"}) }

func (s *server) readiness(r *request) error {
	// A probe waits for no turn, so those that come together share a connection.
	_, err, _ := s.pings.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		return nil, s.PingDatabase(ctx)
	})
	if err != nil {
		return ledger.Refuse(ledger.Unavailable)
	}
	return r.answer(http.StatusOK, gin.H{"status": "ready"})
}

// protectiveHeaders go on every reply. The app has no inline script or style, and talks to no other host.
func protectiveHeaders(c *gin.Context) {
	c.Header("Content-Security-Policy",
		"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("X-Frame-Options", "DENY")
	c.Header("Referrer-Policy", "no-referrer")
	c.Header("Cross-Origin-Resource-Policy", "same-origin")
	c.Header("Permissions-Policy", "geolocation=(), microphone=(), payment=(), usb=()")
	c.Header("Cache-Control", "no-store")
	if overHTTPS(c) {
		c.Header("Strict-Transport-Security", "max-age=31536000")
		c.Header("Cross-Origin-Opener-Policy", "same-origin")
	}
}
