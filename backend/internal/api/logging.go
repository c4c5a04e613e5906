package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
)

// What a request leaves on its context for its line in the log.
const (
	shopKey      = "shop"
	codeKey      = "code"
	faultKey     = "fault"
	stackKey     = "stack"
	abandonedKey = "abandoned"
)

// Drivers and parsers quote the value that they choked on.
var quotedText = regexp.MustCompile(`(?s)".*"`)

// logRequest names the route's pattern and never the URL, a header or a body, which hold secrets and customers.
func (s *server) logRequest(c *gin.Context) {
	start := time.Now()
	c.Next()

	status, route := c.Writer.Status(), cmp.Or(c.FullPath(), "app")
	level := slog.LevelInfo
	switch {
	case c.GetBool(abandonedKey):
		level = slog.LevelDebug
	case status == http.StatusServiceUnavailable:
		level = slog.LevelWarn
	case status >= http.StatusInternalServerError:
		level = slog.LevelError
	case status < http.StatusBadRequest && (!strings.HasPrefix(route, "/api/") || route == "/api/sync/nudge"):
		level = slog.LevelDebug
	}
	line := []any{"method", c.Request.Method, "route", route, "status", status, "ms", time.Since(start).Milliseconds(), "address", c.ClientIP()}
	for _, key := range []string{shopKey, codeKey, faultKey, stackKey} {
		if value, set := c.Get(key); set {
			line = append(line, key, quotedText.ReplaceAllString(fmt.Sprint(value), "…"))
		}
	}
	s.Log.Log(c.Request.Context(), level, "request", line...)
}

// survivePanic stands in for gin's recovery, which writes the request's headers to the log.
func (s *server) survivePanic(c *gin.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.Set(faultKey, cause)
			c.Set(stackKey, string(debug.Stack()))
			s.fail(&request{http: c}, ledger.Refuse(ledger.Internal))
		}
	}()
	c.Next()
}
