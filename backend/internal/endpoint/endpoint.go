// Package endpoint is where phones reach the server: its ports, its HTTPS, and the address that it announces.
package endpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"bahi/backend/internal/certificate"
)

const shutdownGrace = 10 * time.Second

// Flags are the settings that every server has.
type Flags struct {
	Addr     string `group:"Address" placeholder:"HOST:PORT" help:"Listen here; 0.0.0.0:8080 lets other devices in (default localhost:8080, or :443 with HTTPS)"`
	TLSCert  string `group:"HTTPS" placeholder:"FILE" help:"Serve HTTPS with the certificate chain in this PEM file, which is read again when it changes"`
	TLSKey   string `group:"HTTPS" placeholder:"FILE" help:"The PEM file with that certificate's key"`
	HTTPAddr string `group:"HTTPS" placeholder:"HOST:PORT" help:"Redirect plain HTTP on this address to HTTPS, or off (default port 80 with --domain, otherwise off)"`
}

// ACMEFlags are for a server whose data directory lasts, and so can keep a domain's certificate.
type ACMEFlags struct {
	Domain        string `group:"HTTPS" placeholder:"NAME" help:"Serve HTTPS for this name, getting and renewing its certificate, and accepting the authority's terms. It is kept in --data-dir even with --database-url, so this suits one server, not several"`
	ACMEEmail     string `group:"HTTPS" placeholder:"ADDRESS" help:"Give the authority this address to write to"`
	ACMEDirectory string `group:"HTTPS" placeholder:"URL" help:"Ask this ACME authority, and not Let's Encrypt"`
	ACMERoot      string `group:"HTTPS" placeholder:"FILE" help:"Trust that authority's own HTTPS by the root certificate in this PEM file"`
}

// Config describes an Endpoint.
type Config struct {
	Flags
	ACMEFlags
	// PublicURL follows Domain if it is empty.
	PublicURL string
	DataDir   string
	// ExternalDatabase says that no private database will create DataDir, and that there may be other servers.
	ExternalDatabase bool
	// RenewalCheck is how often a domain's certificate is looked at. Zero is the usual interval.
	RenewalCheck time.Duration
}

// Endpoint is a server's open ports.
type Endpoint struct {
	Config
	// Redirects is the plain port beside an HTTPS one, or nil.
	Listener, Redirects net.Listener

	acme  certificate.Domain
	files *certificate.Files
	// certifiedNames are those that the certificate is for.
	certifiedNames []string
}

// Open checks the certificate's settings and opens every port.
func Open(config Config) (_ *Endpoint, err error) {
	e := &Endpoint{Config: config}
	if err := e.setUpHTTPS(); err != nil {
		return nil, err
	}
	addr := cmp.Or(e.Addr, "localhost:8080")
	if e.secure() {
		addr = cmp.Or(e.Addr, ":443")
	}
	if e.Listener, err = ListenOn("--addr", addr); err != nil {
		return nil, err
	}
	if plain := e.plainAddr(addr); plain != "" {
		if e.Redirects, err = ListenOn("--http-addr", plain); err != nil {
			e.Close()
			return nil, err
		}
	}
	if e.Domain != "" {
		e.PublicURL = cmp.Or(e.PublicURL, siteURL("https", e.Domain, tcpAddr(e.Listener).Port))
	}
	return e, nil
}

// Close releases the ports.
func (e *Endpoint) Close() {
	_ = e.Listener.Close()
	if e.Redirects != nil {
		_ = e.Redirects.Close()
	}
}

// ListenOn opens a port. Its error says what to do about the named flag.
func ListenOn(flagName, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, listenAdvice(flagName, addr, err)
	}
	return listener, nil
}

func listenAdvice(flagName, addr string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("%s is taken by another program: stop it, or choose another %s", addr, flagName)
	case errors.Is(err, syscall.EACCES):
		return fmt.Errorf("this user may not listen on %s: run Bahi with the manual's systemd unit, or give %s a port above 1023", addr, flagName)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return fmt.Errorf("%s is not an address of this machine: give %s the host 0.0.0.0 to listen on all that it has", addr, flagName)
	}
	return fmt.Errorf("cannot listen on %s (%w): write %s as HOST:PORT", addr, cmp.Or(errors.Unwrap(err), err), flagName)
}

func tcpAddr(listener net.Listener) *net.TCPAddr {
	if listener == nil {
		return nil
	}
	return listener.Addr().(*net.TCPAddr)
}

// Serve takes requests until ctx ends, and then shuts down gracefully. It calls started once it takes them.
func (e *Endpoint) Serve(ctx context.Context, server *http.Server, log *slog.Logger, started func()) error {
	serve := server.Serve
	if e.secure() {
		stop, err := e.startHTTPS(ctx, server, log)
		if err != nil {
			return err
		}
		defer stop()
		serve = func(listener net.Listener) error { return server.ServeTLS(listener, "", "") }
	}
	failed := make(chan error, 1)
	go func() { failed <- serve(e.Listener) }()
	started()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("stopping")
	// At once, so that the next server can have the plain port too.
	if e.Redirects != nil {
		_ = e.Redirects.Close()
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
