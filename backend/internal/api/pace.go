package api

import (
	"io"
	"net/http"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A client must move this much within each spell of patience: at 30 seconds, half a kilobyte a second.
	paceBytes = 16 << 10
	// drainBytes is how much of a refused upload is still read, so that its sender gets to see the refusal.
	drainBytes = 64 << 20
	// drainRate is for all of them together, in bytes a second, so that reading what is thrown away takes little time from work.
	drainRate  = 128 << 20
	drainPiece = 256 << 10
)

// paced drops a client that stalls or trickles, while one on a poor link may take as long as it needs.
// A deadline for the whole request could not tell the two apart.
func paced(next http.Handler, patience time.Duration) http.Handler {
	draining := rate.NewLimiter(drainRate, drainPiece)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := http.NewResponseController(w)
		body := &pacedBody{ReadCloser: r.Body, conn: conn, patience: patience, ended: r.ContentLength == 0}
		pacedRequest := *r
		pacedRequest.Body = body
		next.ServeHTTP(&pacedWriter{ResponseWriter: w, conn: conn, patience: patience, body: body}, &pacedRequest)

		// Closing on a client that is still sending would reset the connection, and lose the answer.
		if !body.ended && conn.Flush() == nil {
			_ = conn.SetReadDeadline(time.Now().Add(patience / 6))
			drain(r.Body, draining)
		}
	})
}

func drain(body io.Reader, limiter *rate.Limiter) {
	for range drainBytes / drainPiece {
		if _, err := io.CopyN(io.Discard, body, drainPiece); err != nil {
			return
		}
		time.Sleep(limiter.ReserveN(time.Now(), drainPiece).Delay())
	}
}

type pacedBody struct {
	io.ReadCloser
	conn     *http.ResponseController
	patience time.Duration
	owed     int // bytes still to come before the deadline moves on
	ended    bool
}

func (b *pacedBody) Read(into []byte) (int, error) {
	if b.owed <= 0 && !b.ended {
		b.owed = paceBytes
		_ = b.conn.SetReadDeadline(time.Now().Add(b.patience))
	}
	count, err := b.ReadCloser.Read(into)
	b.owed -= count
	b.ended = b.ended || err == io.EOF
	return count, err
}

type pacedWriter struct {
	http.ResponseWriter
	conn     *http.ResponseController
	patience time.Duration
	body     *pacedBody
}

func (w *pacedWriter) WriteHeader(status int) {
	if !w.body.ended {
		// Otherwise net/http waits for the rest of the body before it answers.
		w.Header().Set("Connection", "close")
	}
	_ = w.conn.SetWriteDeadline(time.Now().Add(w.patience))
	w.ResponseWriter.WriteHeader(status)
}

func (w *pacedWriter) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, paceBytes) {
		_ = w.conn.SetWriteDeadline(time.Now().Add(w.patience))
		count, err := w.ResponseWriter.Write(piece)
		if written += count; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (w *pacedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
