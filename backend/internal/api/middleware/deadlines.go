package middleware

import (
	"io"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A client must move this much within each timeout: at 30 seconds, half a kilobyte a second.
	minProgressBytes = 16 << 10
	// drainBytes is how much of a refused upload is still read, so that its sender gets to see the refusal.
	drainBytes = 64 << 20
	// drainRate is for all of them together, in bytes a second, so that reading what is thrown away takes little time from work.
	drainRate  = 128 << 20
	drainChunk = 256 << 10
)

// Deadlines drops a client that stalls or trickles, while one on a poor link may take as long as it needs.
// A deadline for the whole request could not tell the two apart.
func Deadlines(next http.Handler, timeout time.Duration) http.Handler {
	draining := rate.NewLimiter(drainRate, drainChunk)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := http.NewResponseController(w)
		body := &deadlineBody{ReadCloser: r.Body, conn: conn, timeout: timeout, ended: r.ContentLength == 0}
		wrapped := *r
		wrapped.Body = body
		next.ServeHTTP(&deadlineWriter{ResponseWriter: w, conn: conn, timeout: timeout, body: body}, &wrapped)

		// Closing on a client that is still sending would reset the connection, and lose the answer.
		if !body.ended && conn.Flush() == nil {
			_ = conn.SetReadDeadline(time.Now().Add(timeout / 6))
			drain(r.Body, draining)
		}
	})
}

func drain(body io.Reader, limiter *rate.Limiter) {
	for range drainBytes / drainChunk {
		if _, err := io.CopyN(io.Discard, body, drainChunk); err != nil {
			return
		}
		time.Sleep(limiter.ReserveN(time.Now(), drainChunk).Delay())
	}
}

type deadlineBody struct {
	io.ReadCloser
	conn      *http.ResponseController
	timeout   time.Duration
	remaining int // bytes still to come before the deadline moves on
	ended     bool
}

func (b *deadlineBody) Read(into []byte) (int, error) {
	if b.remaining <= 0 && !b.ended {
		b.remaining = minProgressBytes
		_ = b.conn.SetReadDeadline(time.Now().Add(b.timeout))
	}
	count, err := b.ReadCloser.Read(into)
	b.remaining -= count
	b.ended = b.ended || err == io.EOF
	return count, err
}

type deadlineWriter struct {
	http.ResponseWriter
	conn    *http.ResponseController
	timeout time.Duration
	body    *deadlineBody
}

func (w *deadlineWriter) WriteHeader(status int) {
	if !w.body.ended {
		// Otherwise net/http waits for the rest of the body before it answers.
		w.Header().Set("Connection", "close")
	}
	_ = w.conn.SetWriteDeadline(time.Now().Add(w.timeout))
	w.ResponseWriter.WriteHeader(status)
}

func (w *deadlineWriter) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, minProgressBytes) {
		_ = w.conn.SetWriteDeadline(time.Now().Add(w.timeout))
		count, err := w.ResponseWriter.Write(chunk)
		if written += count; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w *deadlineWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
