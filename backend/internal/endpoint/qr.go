package endpoint

import (
	"strings"

	"rsc.io/qr"
)

const (
	// quietZone is the light margin that a scanner needs, in modules.
	quietZone = 4
	// These two of the 256 colours are true white and black under any theme, which the first sixteen are not.
	whiteOnBlack = "\x1b[38;5;231;48;5;16m"
	ownColours   = "\x1b[0m"
)

// drawQR packs two modules into each character, which makes them square. The ink is the light modules, so where
// colours cannot be set, as in a log, the code is still the right way round on a dark screen.
func drawQR(text string, terminal bool) string {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return "" // too long for any code; the address is printed above it
	}
	before, after := "", ""
	if terminal {
		before, after = whiteOnBlack, ownColours
	}
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	var drawing strings.Builder
	for y := -quietZone; y < code.Size+quietZone; y += 2 {
		drawing.WriteString(before)
		for x := -quietZone; x < code.Size+quietZone; x++ {
			drawing.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		drawing.WriteString(after + "\n")
	}
	return drawing.String()
}
