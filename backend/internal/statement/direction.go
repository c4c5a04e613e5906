package statement

import "regexp"

const rightToLeftLetter = `[\x{0590}-\x{08ff}\x{fb1d}-\x{fdff}\x{fe70}-\x{fefc}]`

var rightToLeftWords = regexp.MustCompile(rightToLeftLetter + `(?:[ \x{200c}\x{200d}]*` + rightToLeftLetter + `)*`)

type run struct {
	Text          string
	IsRightToLeft bool
}

// runsOf parts a line's Urdu words from the rest. The page isolates them, or the figures after them would turn round.
func runsOf(text string) (runs []run) {
	from := 0
	for _, at := range rightToLeftWords.FindAllStringIndex(text, -1) {
		runs = append(runs, run{Text: text[from:at[0]]}, run{Text: text[at[0]:at[1]], IsRightToLeft: true})
		from = at[1]
	}
	return append(runs, run{Text: text[from:]})
}
