package textfile

import (
	"io"
	"strings"
	"testing"
)

func TestAFileIsReadHoweverFarDownItsFirstLetterOutsideASCIIIs(t *testing.T) {
	long := strings.Repeat("Asha,100\n", 10_000)
	for file, want := range map[string]string{
		"":                            "",
		"\ufeffराम\r\nAsha\rBaldev":   "राम\nAsha\nBaldev",
		"\xff\xfeA\x00\x30\x09\n\x00": "Aर\n",
		"\xfe\xff\x00A\x09\x30\x00\n": "Aर\n",
		long + "राम":                  long + "राम\n",
		long + "5 ₹":                  long + "5 ₹\n",
		long + "Ren\xe9 D\x92Souza":   long + "René D’Souza\n",
	} {
		text, err := Open(strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(text); string(got) != want {
			t.Errorf("read %q, want %q", got[max(0, len(got)-30):], want[max(0, len(want)-30):])
		}
	}
}
