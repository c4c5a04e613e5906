package middleware

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	gaveUp := make(chan struct{})
	server := httptest.NewServer(Deadlines(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		defer close(gaveUp)
		for {
			if _, err := w.Write(make([]byte, 1<<20)); err != nil {
				return
			}
		}
	}), 100*time.Millisecond))
	t.Cleanup(server.Close)
	response, err := server.Client().Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	select {
	case <-gaveUp:
	case <-time.After(30 * time.Second):
		t.Error("the server is still waiting")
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
			Deadlines(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, err = io.ReadAll(r.Body) }), 30*time.Second).
				ServeHTTP(pipeWriter{httptest.NewRecorder(), server}, httptest.NewRequest(http.MethodPost, "/", server))
			_ = server.Close()
			time.Sleep(time.Hour)
			if (err == nil) != finishes {
				t.Errorf("at %d bytes a second: %v", bytesASecond, err)
			}
		})
	}
}
