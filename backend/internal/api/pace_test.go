package api

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// dial sends the start of a request. Its deadline only keeps a failing test from hanging.
func dial(t *testing.T, addr, start string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", addr)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
	_, err = io.WriteString(conn, start)
	must(t, err)
	return conn
}

func TestAClientThatStallsIsDropped(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(o *Options) { o.Patience = 100 * time.Millisecond })
	for name, start := range map[string]string{
		"in the headers":             "POST /api/auth/login HTTP/1.1\r\nHost: bahi\r\n",
		"in the body":                "POST /api/auth/login HTTP/1.1\r\nHost: bahi\r\nContent-Length: 100\r\n\r\n{",
		"in a body that is not read": "POST /api/sync HTTP/1.1\r\nHost: bahi\r\nContent-Length: 100\r\n\r\n{",
		"between requests":           "GET /healthz HTTP/1.1\r\nHost: bahi\r\n\r\n",
	} {
		if _, err := io.ReadAll(dial(t, s.addr, start)); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a client that stalled %s was kept", name)
		}
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	gaveUp := make(chan struct{})
	server := httptest.NewServer(paced(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		defer close(gaveUp)
		for {
			if _, err := w.Write(make([]byte, 1<<20)); err != nil {
				return
			}
		}
	}), 100*time.Millisecond))
	t.Cleanup(server.Close)
	dial(t, server.Listener.Addr().String(), "GET / HTTP/1.1\r\nHost: bahi\r\n\r\n")
	select {
	case <-gaveUp:
	case <-time.After(30 * time.Second):
		t.Error("the server is still waiting")
	}
}

func TestABodyThatSaysItIsTooLargeIsRefusedBeforeItIsSent(t *testing.T) {
	t.Parallel()
	conn := dial(t, newSite(t).addr, "POST /api/auth/login HTTP/1.1\r\nHost: bahi\r\nContent-Length: 9000000000\r\n\r\n")
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(string(body), "too_large") {
		t.Errorf("got %d %s", response.StatusCode, body)
	}
}

// pipeWriter lends a pipe's deadline to a handler, so that minutes can pass on a test's own clock.
type pipeWriter struct {
	http.ResponseWriter
	pipe net.Conn
}

func (w pipeWriter) SetReadDeadline(at time.Time) error { return w.pipe.SetReadDeadline(at) }

func TestAPoorLinkMayTakeMinutesButATrickleMayNot(t *testing.T) {
	t.Parallel()
	for bytesASecond, finishes := range map[int]bool{2000: true, 10: false} {
		synctest.Test(t, func(t *testing.T) {
			phone, server := net.Pipe()
			go func() {
				defer phone.Close()
				for range 600 {
					time.Sleep(time.Second)
					_, _ = phone.Write(make([]byte, bytesASecond))
				}
			}()
			var err error
			paced(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, err = io.ReadAll(r.Body) }), 30*time.Second).
				ServeHTTP(pipeWriter{httptest.NewRecorder(), server}, httptest.NewRequest(http.MethodPost, "/", server))
			_ = server.Close()
			time.Sleep(time.Hour)
			if (err == nil) != finishes {
				t.Errorf("at %d bytes a second: %v", bytesASecond, err)
			}
		})
	}
}
