package middleware

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
)

// What a request leaves on its context for its line in the log.
const (
	ShopKey  = "shop"
	CodeKey  = "code"
	FaultKey = "fault"
	// AbandonedKey is true if the client closed the connection first.
	AbandonedKey = "abandoned"
	stackKey     = "stack"
)

// statusClientClosed is the status that nginx, too, records when the client closed the connection first.
const statusClientClosed = 499

// AccessLog names the route's pattern and never the URL, a header or a body, which hold secrets and customers.
// It tells observe of every request, logged or not.
func AccessLog(log *slog.Logger, observe func(method, route string, status int, took time.Duration)) gin.HandlerFunc {
	return func(c *gin.Context) {
		start := time.Now()
		c.Next()

		status, route, took := c.Writer.Status(), cmp.Or(c.FullPath(), "app"), time.Since(start)
		if c.GetBool(AbandonedKey) {
			status = statusClientClosed
		}
		observe(c.Request.Method, route, status, took)
		level := levelOf(route, status)
		if !log.Enabled(c.Request.Context(), level) {
			return
		}
		line := append(make([]slog.Attr, 0, 9), slog.String("method", c.Request.Method), slog.String("route", route),
			slog.Int("status", status), slog.Int64("ms", took.Milliseconds()), slog.String("address", c.ClientIP()))
		for _, key := range []string{ShopKey, CodeKey, FaultKey, stackKey} {
			if value, set := c.Get(key); set {
				line = append(line, slog.String(key, withoutQuotes(fmt.Sprint(value))))
			}
		}
		log.LogAttrs(c.Request.Context(), level, "request", line...)
	}
}

func levelOf(route string, status int) slog.Level {
	switch {
	case status == statusClientClosed:
		return slog.LevelDebug
	case status == http.StatusServiceUnavailable:
		return slog.LevelWarn
	case status >= http.StatusInternalServerError:
		return slog.LevelError
	case status < http.StatusBadRequest && (!strings.HasPrefix(route, "/api/") || route == "/api/sync/nudge"):
		return slog.LevelDebug
	}
	return slog.LevelInfo
}

// withoutQuotes cuts from the first quotation mark to the last. Drivers and parsers quote the value that they choked on.
func withoutQuotes(text string) string {
	first, last := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	if first == last {
		return text
	}
	return text[:first] + "…" + text[last+1:]
}

// Recover replaces gin's recovery, which writes the request's headers to the log.
func Recover(fail func(*gin.Context)) gin.HandlerFunc {
	return func(c *gin.Context) {
		defer func() {
			if cause := recover(); cause != nil {
				c.Set(FaultKey, cause)
				c.Set(stackKey, string(debug.Stack()))
				fail(c)
			}
		}()
		c.Next()
	}
}
