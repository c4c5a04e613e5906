package api

import (
	"strings"
	"testing"
	"testing/fstest"

	"bahi/backend/internal/ledger"
)

var script = strings.Repeat("console.log('bahi');\n", 200)

func withApp(o *Options) {
	o.App = fstest.MapFS{
		"index.html":           {Data: []byte("<!doctype html>page")},
		"sw.js":                {Data: []byte("worker")},
		"manifest.webmanifest": {Data: []byte("{}")},
		"assets/main-1a2b.js":  {Data: []byte(script)},
	}
}

func TestScreensGetThePageAndOnlyHashedFilesAreKeptForGood(t *testing.T) {
	t.Parallel()
	browser := newSite(t, withApp).visitor()
	for _, s := range []struct{ path, body, contentType, cache string }{
		{"/", "<!doctype html>page", "text/html", "no-cache"},
		{"/index.html", "<!doctype html>page", "text/html", "no-cache"},
		{"/customers/7/edit", "<!doctype html>page", "text/html", "no-cache"},
		{"/sw.js", "worker", "text/javascript", "no-cache"},
		{"/manifest.webmanifest", "{}", "application/manifest+json", "no-cache"},
		{"/assets/main-1a2b.js", script, "text/javascript", "public, max-age=31536000, immutable"},
	} {
		got := browser.fetch("GET " + s.path).want(200)
		if got.body != s.body || !strings.HasPrefix(got.header.Get("Content-Type"), s.contentType) || got.header.Get("Cache-Control") != s.cache {
			t.Errorf("%s: %v %.30q", s.path, got.header, got.body)
		}
		browser.with("If-None-Match", got.header.Get("ETag")).fetch("GET " + s.path).want(304)
	}
	for _, missing := range []string{"GET /assets/old-9z.js", "GET /assets/", "GET /favicon.ico", "GET /api", "GET /api/nothing", "POST /customers"} {
		browser.fetch(missing).refused(404, ledger.NotFound)
	}
}

func TestLargeFilesAndRepliesAreCompressed(t *testing.T) {
	t.Parallel()
	shop := newSite(t, withApp).owner()
	shop.addEntry(obj{"note": strings.Repeat("चीनी ", 400)}).want(201)
	for _, path := range []string{"/assets/main-1a2b.js", "/api/ledger/user"} {
		if got := shop.with("Accept-Encoding", "gzip").fetch("GET " + path); got.header.Get("Content-Encoding") != "gzip" || len(got.body) > 1000 {
			t.Errorf("%s: %d bytes, %v", path, len(got.body), got.header)
		}
	}
}

func TestEveryReplyForbidsInlineScriptFramingAndSniffing(t *testing.T) {
	t.Parallel()
	browser := newSite(t, withApp).visitor()
	for _, path := range []string{"/", "/sw.js", "/healthz", "/api/auth/me", "/missing.png"} {
		header := browser.fetch("GET " + path).header
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") ||
			!strings.Contains(policy, "frame-ancestors 'none'") || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: %v", path, header)
		}
	}
	if cache := browser.owner().call("GET /auth/me").header.Get("Cache-Control"); cache != "no-store" {
		t.Errorf("a shop's data may be cached: %q", cache)
	}
}
