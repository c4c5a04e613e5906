package alerts

import (
	"strings"
	"unicode/utf16"
)

// The GSM 7-bit alphabet, and the characters that take two places in it.
const (
	gsmSingle = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?" +
		"¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
	gsmDouble = "\f^{}\\[~]|€"
)

// smsParts counts the parts that a network bills a text as.
func smsParts(text string) int {
	length, alone, joined := 0, 160, 153
	for _, r := range text {
		if strings.ContainsRune(gsmSingle, r) {
			length++
		} else if strings.ContainsRune(gsmDouble, r) {
			length += 2
		} else {
			length, alone, joined = len(utf16.Encode([]rune(text))), 70, 67
			break
		}
	}
	if length <= alone {
		return 1
	}
	return (length + joined - 1) / joined
}
