package ledger

import (
	"maps"
	"os"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

func TestTheServerSpeaksToCustomersInTheAppsWords(t *testing.T) {
	for _, language := range []string{"en", "hi", "pa"} {
		file, err := os.ReadFile("../../../pwa/src/i18n/" + language + "/messages.json")
		if err != nil {
			t.Fatal(err)
		}
		var app struct {
			Meanings map[Meaning]string
			Standing struct{ Due, InYourFavour, Settled string }
		}
		if err := json.Unmarshal([]byte(strings.ReplaceAll(string(file), "{{amount}}", "%s")), &app); err != nil {
			t.Fatal(err)
		}
		w, s := CustomerWordsIn[language], app.Standing
		if !maps.Equal(w.Meanings, app.Meanings) || w.Due != s.Due || w.InYourFavour != s.InYourFavour || w.Settled != s.Settled {
			t.Errorf("%s: the server has %v, and the app %v", language, w, app)
		}
	}
}
