package endpoint

import (
	"bytes"
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/mail"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"bahi/backend/internal/certificate"
)

func (e *Endpoint) secure() bool { return e.Domain != "" || e.TLSCert != "" }

// plainAddr is where to listen for plain HTTP beside HTTPS on addr, or "" for nowhere.
func (e *Endpoint) plainAddr(addr string) string {
	if e.HTTPAddr == "" && e.Domain != "" {
		host, _, _ := net.SplitHostPort(addr)
		return net.JoinHostPort(host, "80")
	}
	if e.HTTPAddr == "off" {
		return ""
	}
	return e.HTTPAddr
}

// setUpHTTPS checks the settings and reads the files that they name. It talks to no authority.
func (e *Endpoint) setUpHTTPS() error {
	switch {
	case e.Domain != "" && e.TLSCert+e.TLSKey != "":
		return errors.New("--domain gets its own certificate: leave out either it, or --tls-cert and --tls-key")
	case (e.TLSCert == "") != (e.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together: pass both")
	case e.Domain == "" && e.ACMEEmail+e.ACMEDirectory+e.ACMERoot != "":
		return errors.New("the --acme flags are for getting a certificate: add --domain, or leave them out")
	case !e.secure() && e.plainAddr(e.Addr) != "":
		return errors.New("--http-addr only redirects to HTTPS: add --domain or --tls-cert, or use --addr for plain HTTP")
	case e.secure() && strings.HasPrefix(e.PublicURL, "http:"):
		return errors.New("this server speaks HTTPS: write --public-url as https://HOST")
	case e.Domain != "":
		return e.setUpDomain()
	case e.TLSCert != "":
		return e.openCertificateFiles()
	}
	return nil
}

func (e *Endpoint) openCertificateFiles() (err error) {
	e.files, err = certificate.OpenFiles(e.TLSCert, e.TLSKey)
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s (%w): give --tls-cert and --tls-key files that this user can read", unread.Path, unread.Err)
	}
	if err != nil {
		return fmt.Errorf("cannot use the certificate (%w): give --tls-cert the chain and --tls-key its own key, both in PEM", err)
	}
	e.certifiedNames = e.files.Leaf().DNSNames
	return nil
}

func (e *Endpoint) setUpDomain() error {
	e.Domain = certificate.CleanName(e.Domain)
	e.certifiedNames = []string{e.Domain}
	e.acme = certificate.Domain{Name: e.Domain, Email: e.ACMEEmail, Directory: cmp.Or(e.ACMEDirectory, certificate.LetsEncrypt), CheckEvery: e.RenewalCheck}
	d := &e.acme
	directory := WebAddress(d.Directory)
	contact, _ := mail.ParseAddress(d.Email)
	switch {
	case d.Name == "":
		return errors.New("write --domain as one name alone, such as khata.example.com")
	case d.Directory == certificate.LetsEncrypt && !certificate.IsPublic(d.Name):
		return fmt.Errorf("no public authority certifies %s: use a public name, your own --acme-directory, or --tls-cert", d.Name)
	case directory == nil || directory.Scheme != "https":
		return errors.New("write --acme-directory as https://HOST/PATH")
	case d.Email != "" && (contact == nil || contact.Address != d.Email):
		return errors.New("write --acme-email as one address, such as owner@example.com")
	case e.DataDir == "":
		return errors.New("--domain needs a place for its certificate: pass --data-dir")
	}
	if e.ACMERoot != "" {
		text, err := os.ReadFile(e.ACMERoot)
		if err != nil {
			return fmt.Errorf("cannot read %s (%w): give --acme-root a file that this user can read", e.ACMERoot, errors.Unwrap(err))
		}
		if d.Roots = x509.NewCertPool(); !d.Roots.AppendCertsFromPEM(text) {
			return fmt.Errorf("%s holds no certificate: give --acme-root the authority's root, in PEM", e.ACMERoot)
		}
	}
	d.Dir = filepath.Join(e.DataDir, "certificates")
	if !e.ExternalDatabase {
		return nil // the private database makes the data directory, and says what is wrong with it
	}
	if err := canWriteIn(d.Dir); err != nil {
		return fmt.Errorf("cannot keep the certificate in %s (%w): choose another --data-dir", d.Dir, errors.Unwrap(err))
	}
	return nil
}

func canWriteIn(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	trial, err := os.MkdirTemp(dir, "trial-")
	if err != nil {
		return err
	}
	return os.Remove(trial)
}

// startHTTPS gives the server its certificate, and serves the plain port.
func (e *Endpoint) startHTTPS(ctx context.Context, server *http.Server, logger *slog.Logger) (stop func(), err error) {
	server.ErrorLog = log.New(connectionLog{logger}, "", 0)
	plain := &http.Server{
		Handler:     redirectToHTTPS(e.PublicURL, tcpAddr(e.Listener).Port),
		ReadTimeout: server.ReadHeaderTimeout, WriteTimeout: server.ReadHeaderTimeout,
		MaxHeaderBytes: server.MaxHeaderBytes, ErrorLog: server.ErrorLog,
	}
	stopRenewing := func() {}
	if e.files != nil {
		server.TLSConfig = e.files.TLSConfig(logger)
	} else {
		e.acme.HTTPS, e.acme.HTTP = tcpAddr(e.Listener), tcpAddr(e.Redirects)
		managed, err := certificate.Manage(ctx, e.acme, logger)
		if err != nil {
			return nil, err
		}
		server.TLSConfig, plain.Handler, stopRenewing = managed.TLSConfig(), managed.AnswerChallenges(plain.Handler), managed.Stop
	}
	if e.Redirects != nil {
		go func() { _ = plain.Serve(e.Redirects) }()
	}
	return func() {
		_ = plain.Close()
		stopRenewing()
	}, nil
}

// redirectToHTTPS leads to the public URL or, with none, to the host that was asked for.
func redirectToHTTPS(publicURL string, port int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := cmp.Or(publicURL, siteURL("https", (&url.URL{Host: r.Host}).Hostname(), port))
		http.Redirect(w, r, origin+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
	})
}

// connectionLog takes net/http's complaints. Failed handshakes are the daily noise of a public port.
type connectionLog struct{ log *slog.Logger }

func (c connectionLog) Write(line []byte) (int, error) {
	level := slog.LevelWarn
	if bytes.Contains(line, []byte("TLS handshake error")) {
		level = slog.LevelDebug
	}
	c.log.Log(context.Background(), level, string(bytes.TrimSpace(line)))
	return len(line), nil
}

// WebAddress parses an http or https URL to which a path can be appended, and is nil for any other text.
func WebAddress(text string) *url.URL {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || strings.ContainsAny(text, "?#@") {
		return nil
	}
	return address
}
