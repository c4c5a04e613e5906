package middleware

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestRandomIDsInBase64TravelAtAboutTheirOwnSize(t *testing.T) {
	t.Parallel()
	ids := make([]byte, 16*20_000)
	_, _ = rand.Read(ids)
	text := base64.StdEncoding.AppendEncode(nil, ids)
	handler := Compress(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(text) }))
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	for range 2 { // the second reuses the encoder
		request, reply := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip, zstd")
		handler.ServeHTTP(reply, request)
		read, err := decoder.DecodeAll(reply.Body.Bytes(), nil)
		if err != nil || !bytes.Equal(read, text) || reply.Body.Len() > len(ids)*105/100 {
			t.Fatalf("%d bytes of ids took %d, and read back as %d: %v", len(ids), reply.Body.Len(), len(read), err)
		}
	}
}
