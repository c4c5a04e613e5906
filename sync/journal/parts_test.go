package journal

import (
	"errors"
	"runtime"
	"strings"
	"testing"
)

func TestAFrameOfTooManyPartsIsRefusedBeforeItIsDecoded(t *testing.T) {
	many := strings.Repeat("{},", 690_000) + "{}"
	for _, frame := range []string{`"mutations":[%]`, `"offer":{"entry":[%]}`, `"cursor":{"fills":[%]}`} {
		body := []byte(`{"protocol":1,` + strings.Replace(frame, "%", many, 1) + `}`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadRequest(body)
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrBadRequest) || bytes > uint64(len(body)) {
			t.Errorf("%s gave %v, for %d bytes", frame, err, bytes)
		}
	}
	// What is inside a mutation is for its own receipt.
	if _, err := ReadRequest([]byte(`{"protocol":1,"mutations":[{"args":{"lines":[` + many + `]}}]}`)); err != nil {
		t.Error(err)
	}
}
