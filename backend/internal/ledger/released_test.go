package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

// sync/compatibility sends these requests to a real server.
func TestEveryKindOfMutationHasARequestAmongTheReleasesAndEveryOneThereIsStillRead(t *testing.T) {
	paths, _ := filepath.Glob("../../../sync/compatibility/releases/*/requests.json")
	kept := map[string]bool{}
	for _, path := range paths {
		var requests []struct {
			Request struct {
				Mutations [1]struct {
					Name string
					V    int
					Args json.RawMessage
				}
			}
		}
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &requests)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, each := range requests {
			mutation := each.Request.Mutations[0]
			kept[fmt.Sprint(mutation.Name, " ", mutation.V)] = true
			if command, refused := ReadMutation(mutation.Name, mutation.V, mutation.Args).(unreadable); refused {
				t.Errorf("%s: %s is no longer read: %v", path, mutation.Name, command.why)
			}
		}
	}
	// A kind that no release has had needs its requests once the changelog gives it a version.
	changelog, err := os.ReadFile("../../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	isRelease := !strings.Contains(string(changelog), "## Unreleased")
	for _, kind := range kinds {
		isReleased := func(m mutation) bool { return kept[fmt.Sprint(m.name(), " ", m.version)] }
		for _, m := range kind.mutations {
			if !isReleased(m) && (isRelease || slices.ContainsFunc(kind.mutations, isReleased)) {
				t.Errorf("%s has no request: add one to sync/compatibility/story.ts, and make the next release's files", m.name())
			}
		}
	}
}
