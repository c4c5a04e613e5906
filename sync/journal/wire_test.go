package journal

import (
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

func TestABadFrameIsRefusedWhole(t *testing.T) {
	many := func(n int) string { return "[" + strings.Repeat("{},", n) + "{}]" }
	for _, body := range []string{
		``, `null`, `[]`, `{"protocol":2}`, `{"protocol":1,"pageSize":-1}`, `{"protocol":1,"cursor":{"version":-1}}`,
		`{"protocol":1,"offer":{"entry":7}}`, `{"protocol":1,"offer":{},"mutations":[{}]}`,
		`{"protocol":1,"mutations":` + many(MaxMutations) + `}`,
		`{"protocol":1,"offer":{"entry":` + many(MaxOfferedRows) + `}}`,
	} {
		if _, err := ReadRequest([]byte(body)); !errors.Is(err, ErrBadRequest) {
			t.Errorf("%.60s: got %v", body, err)
		}
	}
}

func TestADigestFollowsContentAndNeverChanges(t *testing.T) {
	digest := func(args string) string {
		return hex.EncodeToString(Mutation{Name: "entry.add", Version: 1, Args: []byte(args)}.ContentHash())
	}
	const kept = "f33697eb54b741cf539af36053aae047"
	for args, same := range map[string]bool{
		`{"id":"a","fields":{"note":"क","amountPaise":5}}`:           true,
		`{ "fields": {"amountPaise":5, "note":"\u0915"}, "id":"a" }`: true,
		`{"id":"a","fields":{"note":"क","amountPaise":"5"}}`:         false,
		`{"id":"a","fields":{"note":"क"},"amountPaise":5}`:           false,
	} {
		if got := digest(args); (got == kept) != same {
			t.Errorf("%s: %s", args, got)
		}
	}
}

func FuzzAnyBodyIsRefusedOrWithinTheLimits(f *testing.F) {
	f.Add([]byte(`{"protocol":1,"seen":null,"kinds":["entry"],"mutations":[{"id":"a","name":"entry.add","v":1,"args":{"id":[1.5,null]}}]}`))
	f.Add([]byte(`{"protocol":1,"cursor":{"version":3,"fills":[{"kind":"entry","upTo":3}]},"offer":{"moved":true,"entry":[{}]}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		request, err := ReadRequest(body)
		if err != nil {
			return
		}
		if len(request.Mutations) > MaxMutations || request.PageSize > MaxPageSize || request.Protocol != Protocol {
			t.Fatalf("took %+v", request)
		}
		for _, mutation := range request.Mutations {
			// A repeat may be spelled differently on its way through a device's storage.
			repeat := mutation
			repeat.Args, _ = json.MarshalIndent(mutation.Args, "", " ")
			if string(repeat.ContentHash()) != string(mutation.ContentHash()) {
				t.Fatalf("%s and %s differ", mutation.Args, repeat.Args)
			}
		}
	})
}
