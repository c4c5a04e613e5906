package api

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
)

// peers is what the server knows of the machines that connect to it.
type peers struct {
	proxies                []netip.Prefix
	unnamedProxy, inPublic hourly
}

// hourly lets a warning through once an hour, so that callers cannot fill the log with it.
type hourly struct{ last atomic.Int64 }

func (h *hourly) isDue() bool {
	last, now := h.last.Load(), time.Now().Unix()
	return now-last >= 3600 && h.last.CompareAndSwap(last, now)
}

func parseRanges(list []string) (ranges []netip.Prefix, _ error) {
	for _, text := range list {
		prefix, err := netip.ParsePrefix(text)
		if ip, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		if err != nil {
			return nil, err
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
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

func (p *peers) isProxy(peer netip.Addr) bool {
	return slices.ContainsFunc(p.proxies, func(named netip.Prefix) bool { return named.Contains(peer) })
}

// overHTTPS is for headers that a browser heeds only over HTTPS, since anyone can forge X-Forwarded-Proto.
func overHTTPS(c *gin.Context) bool {
	return c.Request.TLS != nil || c.GetHeader("X-Forwarded-Proto") == "https"
}

// checkPeer keeps the login form, and all else, from crossing the internet in the clear.
func (s *server) checkPeer(c *gin.Context) {
	peer, path := peerOf(c), c.Request.URL.Path
	switch {
	case s.peers.isProxy(peer) || path == "/healthz" || path == "/readyz":
	case c.Request.TLS == nil && !IsPrivate(peer):
		if s.peers.inPublic.isDue() {
			s.Log.Warn("plain http was refused to a public address: serve HTTPS with --domain, or if it is your proxy's, name it in --trusted-proxies", "address", peer)
		}
		refusal := ledger.Refuse(ledger.HTTPSRequired)
		if c.Abort(); strings.HasPrefix(path, "/api/") {
			s.fail(&request{http: c}, refusal)
		} else {
			c.String(http.StatusForbidden, refusal.Error())
		}
	case c.GetHeader("X-Forwarded-For") != "":
		s.warnOfProxy(peer)
	}
}

// suspectProxy is called at a lock-out. A proxy that adds no header looks like one busy neighbour.
func (s *server) suspectProxy(c *gin.Context) {
	if peer := peerOf(c); IsPrivate(peer) && !s.peers.isProxy(peer) {
		s.warnOfProxy(peer)
	}
}

func (s *server) warnOfProxy(peer netip.Addr) {
	if s.peers.unnamedProxy.isDue() {
		s.Log.Warn("if this address is your proxy's, name it in --trusted-proxies and have it send X-Forwarded-For: until then all its callers share one limit on guesses", "address", peer)
	}
}
