package middleware

import (
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"
)

// Peers judges the machines that connect to the server.
type Peers struct {
	log                    *slog.Logger
	proxies                []netip.Prefix
	unnamedProxy, inPublic rate.Sometimes
}

// NewPeers takes the trusted proxies, as addresses or ranges.
func NewPeers(proxies []string, log *slog.Logger) (*Peers, error) {
	// Each warning is hourly, so that callers cannot fill the log with it.
	p := &Peers{log: log, unnamedProxy: rate.Sometimes{Interval: time.Hour}, inPublic: rate.Sometimes{Interval: time.Hour}}
	for _, text := range proxies {
		prefix, err := netip.ParsePrefix(text)
		if ip, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		if err != nil {
			return nil, err
		}
		p.proxies = append(p.proxies, prefix)
	}
	return p, nil
}

// sharedSpace is RFC 6598's, which the internet does not route, and which private overlays such as Tailscale use.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// IsPrivate reports whether an address is this machine's own, or on a network that the internet cannot reach.
func IsPrivate(ip netip.Addr) bool {
	ip = ip.Unmap()
	return ip.IsLoopback() || ip.IsPrivate() || ip.IsLinkLocalUnicast() || sharedSpace.Contains(ip)
}

// peerOf is the other end of the connection, which no header can change.
func peerOf(c *gin.Context) netip.Addr {
	peer, _ := netip.ParseAddrPort(c.Request.RemoteAddr)
	return peer.Addr().Unmap().WithZone("")
}

func (p *Peers) isProxy(peer netip.Addr) bool {
	return slices.ContainsFunc(p.proxies, func(named netip.Prefix) bool { return named.Contains(peer) })
}

// RequireHTTPS keeps the login form, and all else, from crossing the internet in the clear.
func (p *Peers) RequireHTTPS(refuse func(*gin.Context)) gin.HandlerFunc {
	return func(c *gin.Context) {
		peer, path := peerOf(c), c.Request.URL.Path
		switch {
		case p.isProxy(peer) || path == "/healthz" || path == "/readyz":
		case c.Request.TLS == nil && !IsPrivate(peer):
			p.inPublic.Do(func() {
				p.log.Warn("plain http was refused to a public address: serve HTTPS with --domain, or if it is your proxy's, name it in --trusted-proxies", "address", peer)
			})
			c.Abort()
			refuse(c)
		case c.GetHeader("X-Forwarded-For") != "":
			p.warnOfProxy(peer)
		}
	}
}

// SuspectProxy is called at a lock-out. A proxy that adds no header looks like one busy neighbour.
func (p *Peers) SuspectProxy(c *gin.Context) {
	if peer := peerOf(c); IsPrivate(peer) && !p.isProxy(peer) {
		p.warnOfProxy(peer)
	}
}

func (p *Peers) warnOfProxy(peer netip.Addr) {
	p.unnamedProxy.Do(func() {
		p.log.Warn("if this address is your proxy's, name it in --trusted-proxies and have it send X-Forwarded-For: until then all its callers share one limit on guesses", "address", peer)
	})
}
