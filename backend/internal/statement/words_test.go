package statement

import (
	"reflect"
	"testing"
)

func TestEveryLanguageHasEveryWord(t *testing.T) {
	for _, language := range []string{"en", "hi", "pa"} {
		for field, word := range reflect.ValueOf(wordsIn[language]).Fields() {
			if word.IsZero() {
				t.Errorf("%s has no %s", language, field.Name)
			}
		}
	}
}
