// Package api is the HTTP face of the server: the routes, the status of each error, and the app's files.
package api

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzhttp"

	"bahi/backend/internal/account"
	"bahi/backend/internal/alerts"
	"bahi/backend/internal/book"
	"bahi/backend/internal/importer"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/picture"
	"bahi/backend/internal/statement"
	"bahi/sync/service"
)

// Options is what the routes are built on.
type Options struct {
	Accounts *account.Accounts
	Alerts   *alerts.Alerts
	Book     *book.Book
	Links    *statement.Links
	Pictures *picture.Store
	Sync     *service.Service
	App      fs.FS
	Log      *slog.Logger

	PingDatabase func(context.Context) error
	DatabaseAway func(error) bool

	PlansEnforced bool
	// TrustedProxies are the addresses and ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	// Patience is how long a client may stall while it sends or reads.
	Patience time.Duration
}

type server struct {
	Options
	uploads  chan struct{}
	longJobs longJobs
	importer *importer.Importer
}

func init() { gin.SetMode(gin.ReleaseMode) }

// NewServer builds the HTTP server, ready to Serve.
func NewServer(options Options) (*http.Server, error) {
	router, err := newRouter(options)
	if err != nil {
		return nil, err
	}
	return &http.Server{
		Handler:           paced(gzhttp.GzipHandler(router), options.Patience),
		ReadHeaderTimeout: options.Patience,
		IdleTimeout:       4 * options.Patience,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}, nil
}

func newRouter(options Options) (*gin.Engine, error) {
	s := &server{Options: options, importer: importer.New(options.Book), uploads: make(chan struct{}, uploadsAtOnce)}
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
	router.Use(s.logRequest, s.survivePanic, protectiveHeaders)

	probe := []string{http.MethodGet, http.MethodHead}
	router.Match(probe, "/healthz", s.public(health))
	router.Match(probe, "/readyz", s.public(s.readiness))
	router.Match(probe, statement.Prefix+"*token", s.public(s.showStatement))
	s.addRoutes(router.Group("/api"))
	router.NoRoute(s.public(app.serve))
	return router, nil
}

func (s *server) addRoutes(api *gin.RouterGroup) {
	api.POST("/auth/register", s.public(s.register))
	api.POST("/auth/login", s.public(s.login))
	api.POST("/auth/recover", s.public(s.recoverAccount))
	api.GET("/auth/reset", s.public(s.showResetOffer))
	api.POST("/auth/reset-link", s.public(s.requestReset))
	api.POST("/auth/reset", s.public(s.resetPassword))
	api.GET("/pictures/:shop/:name", s.public(s.showPicture))

	api.POST("/auth/logout", s.signedIn(s.logout))
	api.PUT("/auth/change-password", s.signedIn(s.changePassword))
	api.POST("/auth/recovery-code", s.signedIn(s.newRecoveryCode))
	api.GET("/auth/devices", s.signedIn(s.listDevices))
	api.DELETE("/auth/devices/:id", s.signedIn(s.signOutDevice))

	api.GET("/auth/me", s.signedIn(s.showUser))
	api.GET("/users/me", s.signedIn(s.showUser))
	api.PUT("/users/onboarding", s.signedIn(s.onboard))
	api.PUT("/users/language", s.signedIn(s.choose("language")))
	api.PUT("/users/update-plan", s.signedIn(s.choose("plan")))
	api.PUT("/users/update", s.signedIn(s.editProfile))
	api.PUT("/profile/update", s.signedIn(s.editProfile))
	api.POST("/profile/upload-photo", s.signedIn(s.uploadPicture("imageUrl")))
	api.PUT("/profile/update-profile-image", s.signedIn(s.uploadPicture("profileImage")))

	api.GET("/ledger/user", s.signedIn(s.listEntries))
	api.POST("/ledger/add", s.signedIn(s.addEntry))
	api.DELETE("/ledger/transactions/:id", s.signedIn(s.deleteEntry))
	api.GET("/logs/:id", s.signedIn(s.entryLogs))

	api.GET("/customers", s.signedIn(s.listCustomers))
	api.GET("/customers/user", s.signedIn(s.listCustomers))
	api.POST("/customers/add", s.signedIn(s.addCustomer))
	api.GET("/customers/customers/:id", s.signedIn(s.showCustomer))
	api.PUT("/customers/customers/:id", s.signedIn(s.editCustomer))
	api.GET("/logs/customer/:id", s.signedIn(s.customerLogs))

	api.GET("/invoices", s.signedIn(s.listInvoices))
	api.POST("/invoices", s.signedIn(s.addInvoice))
	api.GET("/invoices/:id", s.signedIn(s.showInvoice))
	api.POST("/invoices/:id/cancel", s.signedIn(s.cancelInvoice))
	api.POST("/invoices/:id/credit-notes", s.signedIn(s.addCreditNote))

	api.GET("/links/:id", s.signedIn(answerLink(s.Links.Find)))
	api.PUT("/links/:id", s.signedIn(answerLink(s.Links.Make)))
	api.DELETE("/links/:id", s.signedIn(answerLink(s.Links.Revoke)))
	api.GET("/alerts", s.signedIn(s.showAlerts))
	api.GET("/alerts/customer/:id", s.signedIn(s.listAttempts))

	api.GET("/backup/backup", s.signedIn(s.downloadBackup))
	api.POST("/backup/restore", s.signedIn(s.restoreBackup))
	api.POST("/import", s.signedIn(s.importFile))
	api.GET("/import/progress", s.signedIn(s.importProgress))
	api.GET("/imports", s.signedIn(s.listImports))
	api.POST("/imports/:id/undo", s.signedIn(s.undoImport))
	api.GET("/activity", s.signedIn(s.listActivity))

	api.POST("/sync", s.signedIn(s.exchange))
	api.GET("/sync/nudge", s.signedIn(s.nudge))
}

func health(r *request) error { return r.answer(http.StatusOK, gin.H{"status": "alive"}) }

func (s *server) readiness(r *request) error {
	ctx, cancel := context.WithTimeout(r.ctx, 2*time.Second)
	defer cancel()
	if s.PingDatabase(ctx) != nil {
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
	// Anyone can forge the header, but a browser heeds the answer only over HTTPS.
	if c.Request.TLS != nil || c.GetHeader("X-Forwarded-Proto") == "https" {
		c.Header("Strict-Transport-Security", "max-age=31536000")
		c.Header("Cross-Origin-Opener-Policy", "same-origin")
	}
}
