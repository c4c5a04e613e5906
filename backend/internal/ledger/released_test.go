package ledger

import (
	"os"
	"path/filepath"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

// sync/compatibility sends these requests to a real server.
func TestEveryKindOfMutationHasARequestAmongTheReleasesAndEveryOneThereIsStillRead(t *testing.T) {
	paths, _ := filepath.Glob("../../../sync/compatibility/releases/*/requests.json")
	kept := map[mutationKind]bool{}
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
			kept[mutationKind{mutation.Name, mutation.V}] = true
			if command, refused := ReadMutation(mutation.Name, mutation.V, mutation.Args).(unreadable); refused {
				t.Errorf("%s: %s is no longer read: %v", path, mutation.Name, command.why)
			}
		}
	}
	for kind := range mutationReaders {
		if !kept[kind] {
			t.Errorf("%v has no request: add one to sync/compatibility/story.ts, and make the next release's files", kind)
		}
	}
}
