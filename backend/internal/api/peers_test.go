package api

import (
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The peers are made up, and the requests never leave the process.
func TestPlainHTTPServesOnlyPrivateNetworksAndNamedProxies(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(o *Options) { o.TrustedProxies = []string{"198.51.100.7", "2001:db8:1::/48"} })
	ask := func(peer, path string, secure *tls.ConnectionState) *httptest.ResponseRecorder {
		request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.RemoteAddr, request.TLS = peer, secure
		request.Header.Set("X-Forwarded-For", "192.168.1.9")
		request.Header.Set("X-Forwarded-Proto", "https")
		s.server.Handler.ServeHTTP(answer, request)
		return answer
	}
	for status, peers := range map[int]string{
		200: "127.0.0.1 [::1] 192.168.1.9 10.1.2.3 172.16.0.9 100.64.0.9 [fd00::9] [fe80::9%wlan0] [::ffff:192.168.1.9] 198.51.100.7 [2001:db8:1::9]",
		403: "203.0.113.9 198.51.100.8 [2001:db8:2::9] [::ffff:203.0.113.9]",
	} {
		for peer := range strings.FieldsSeq(peers) {
			if got := ask(peer+":40000", "/api/auth/register", nil); got.Code != status {
				t.Errorf("%s got %d", peer, got.Code)
			}
		}
	}
	const stranger = "203.0.113.9:40000"
	for path, words := range map[string]string{"/login": "over HTTPS", "/s/token": "over HTTPS", "/api/auth/me": `"https_required"`, "/healthz": "alive"} {
		if got := ask(stranger, path, nil).Body.String(); !strings.Contains(got, words) {
			t.Errorf("%s: got %s", path, got)
		}
	}
	if got := ask(stranger, "/api/auth/register", &tls.ConnectionState{}); got.Code != 200 {
		t.Errorf("over HTTPS: got %d", got.Code)
	}
	if times := s.timesLogged("serve HTTPS with --domain"); times != 1 {
		t.Errorf("the log says what to do %d times", times)
	}
}
