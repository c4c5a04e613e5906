// Package contracttest gives Go tests the files in sync/contract.
package contracttest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

// Read decodes a file. Its names match T's fields in any case.
func Read[T any](t testing.TB, file string) (content T) {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	text, err := os.ReadFile(filepath.Join(filepath.Dir(here), "..", file))
	if err == nil {
		err = json.Unmarshal(text, &content)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}
