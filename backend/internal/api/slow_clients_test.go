package api

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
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
	s := newSite(t, func(o *Options) { o.ClientTimeout = 100 * time.Millisecond })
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
