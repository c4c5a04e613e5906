// Package contract embeds what the server and the app must agree on. The app imports the same files.
package contract

import (
	"embed"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

//go:embed checksum.json errors.json languages.json limits.json states.json
var files embed.FS

var (
	// Errors has the English message of each error code.
	Errors = read[map[string]string]("errors.json")
	// Languages has the code of each language, in alphabetical order.
	Languages = slices.Sorted(maps.Keys(read[map[string]string]("languages.json")))
	// States has the GST codes of the states and union territories.
	States = read[struct{ Codes []string }]("states.json").Codes
	// Checksum lists the fields that checksums cover.
	Checksum = read[struct {
		Version int
		// Fields is by kind of row. Parts is by the name of a field that holds an object, or a list of them.
		Fields, Parts map[string][]string
		// Since has, by kind and field, the version that added a field. Earlier versions leave it out.
		Since map[string]map[string]int
	}]("checksum.json")

	limits = read[struct {
		CodePoints map[string]int64
		Others     map[string]int64 `json:",embed"`
	}]("limits.json")
)

// Limit gives a figure from limits.json. It is for initialising variables: a wrong name stops the program.
func Limit[N ~int | ~int64](name string) N { return N(find(limits.Others, name)) }

// CodePoints gives the longest that a text may be, as Limit does.
func CodePoints(name string) int { return int(find(limits.CodePoints, name)) }

func find(figures map[string]int64, name string) int64 {
	figure, listed := figures[name]
	if !listed {
		panic("sync/contract/limits.json has no " + name)
	}
	return figure
}

func read[T any](name string) (content T) {
	text, _ := files.ReadFile(name) // a file that is not embedded fails to decode
	if err := json.Unmarshal(text, &content, json.MatchCaseInsensitiveNames(true)); err != nil {
		panic("sync/contract/" + name + ": " + err.Error())
	}
	return content
}
