package certificate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"golang.org/x/net/idna"
)

// LetsEncrypt is the ACME directory of Let's Encrypt.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// Domain says which certificate to get, from whom, and where to keep it.
type Domain struct {
	Name      string
	Email     string
	Directory string
	// Roots vouch for the directory's own HTTPS. If nil, the system's do.
	Roots *x509.CertPool
	Dir   string
	// HTTPS and HTTP are where the server listens for the authority's challenges. HTTP may be nil.
	HTTPS, HTTP *net.TCPAddr
	// CheckEvery is how often to see whether renewal is due. Zero means ten minutes.
	CheckEvery time.Duration
}

// CleanName gives a host's name as certificates spell it, or "" if the text is not one.
func CleanName(text string) string {
	name, err := idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true)).ToASCII(strings.TrimSuffix(text, "."))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return ""
	}
	return name
}

// IsPublic is false for a name that means something on one network only, such as shop.local.
func IsPublic(name string) bool { return certmagic.SubjectQualifiesForPublicCert(name) }

// Managed is a domain's certificate, which is renewed until Stop.
type Managed struct {
	config *certmagic.Config
	issuer *certmagic.ACMEIssuer
	Stop   func()
}

// Manage returns at once, and keeps asking in the background. A server that ended on a refusal would be started again
// and again, into the authority's rate limit; one that waited would be down whenever the authority is.
func Manage(ctx context.Context, d Domain, log *slog.Logger) (*Managed, error) {
	var m Managed
	logger := zap.New(toSlog{log})
	cache := certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return m.config, nil },
		RenewCheckInterval: d.CheckEvery,
		Logger:             logger,
	})
	template := certmagic.ACMEIssuer{
		CA: d.Directory, TrustedRoots: d.Roots, Email: d.Email, Agreed: true, Logger: logger,
		// certmagic opens these ports itself unless it finds them open, so it must be told the ones that we hold.
		AltTLSALPNPort: d.HTTPS.Port, DisableHTTPChallenge: d.HTTP == nil,
	}
	if d.HTTP != nil {
		template.AltHTTPPort = d.HTTP.Port
	}
	if !d.HTTPS.IP.IsUnspecified() {
		template.ListenHost = d.HTTPS.IP.String()
	}
	m.config = certmagic.New(cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: d.Dir}, Logger: logger, OnEvent: report(log),
		// A health check may come by address, and name no host.
		DefaultServerName: d.Name,
	})
	m.issuer = certmagic.NewACMEIssuer(m.config, template)
	m.config.Issuers = []certmagic.Issuer{m.issuer}

	ctx, cancel := context.WithCancel(ctx)
	m.Stop = func() {
		cancel()
		cache.Stop()
	}
	if err := m.config.ManageAsync(ctx, []string{d.Name}); err != nil {
		m.Stop()
		return nil, err
	}
	return &m, nil
}

// TLSConfig serves the certificate, and answers the authority's challenge over TLS.
func (m *Managed) TLSConfig() *tls.Config { return m.config.TLSConfig() }

// AnswerChallenges answers the authority's challenge over plain HTTP, and passes on every other request.
func (m *Managed) AnswerChallenges(next http.Handler) http.Handler {
	return m.issuer.HTTPChallengeHandler(next)
}

func report(log *slog.Logger) func(context.Context, string, map[string]any) error {
	return func(_ context.Context, event string, data map[string]any) error {
		switch event {
		case "cert_obtaining":
			log.Info("asking for a certificate", "domain", data["identifier"])
		case "cert_obtained":
			log.Info("certificate obtained", "domain", data["identifier"], "renewal", data["renewal"])
		case "cert_failed":
			log.Error("no certificate was given, and Bahi will ask again: check that the domain points at this machine, and that port 443 or 80 reaches it",
				"domain", data["identifier"], "error", data["error"])
		}
		return nil
	}
}

// toSlog carries certmagic's log into the server's. Its running commentary counts as debugging.
type toSlog struct{ log *slog.Logger }

func levelOf(level zapcore.Level) slog.Level {
	if level >= zapcore.ErrorLevel {
		return slog.LevelWarn
	}
	return slog.LevelDebug
}

func attributesOf(fields []zapcore.Field) (pairs []any) {
	encoded := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoded)
		if value, kept := encoded.Fields[field.Key]; kept {
			pairs = append(pairs, field.Key, value)
		}
	}
	return pairs
}

func (t toSlog) Enabled(level zapcore.Level) bool {
	return t.log.Enabled(context.Background(), levelOf(level))
}

func (t toSlog) With(fields []zapcore.Field) zapcore.Core {
	return toSlog{t.log.With(attributesOf(fields)...)}
}

func (t toSlog) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if t.Enabled(entry.Level) {
		return checked.AddCore(entry, t)
	}
	return checked
}

func (t toSlog) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	t.log.Log(context.Background(), levelOf(entry.Level), "certificate: "+entry.Message, attributesOf(fields)...)
	return nil
}

func (toSlog) Sync() error { return nil }
