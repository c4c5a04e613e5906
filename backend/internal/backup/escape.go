package backup

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// A spreadsheet or a CSV reader would drop or change these. A line feed is safe.
	fragile        = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{2028}\x{2029}\x{feff}\x{fffe}\x{ffff}]|\\u`)
	escaped        = regexp.MustCompile(`\\u[0-9a-f]{4}`)
	formulaOrTruth = regexp.MustCompile(`(?i)^(?:[=+\-@'#＝＋－＠]|(?:true|false)$)`)
	wordInANumber  = regexp.MustCompile(`(?i)^(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|rs|[et])$`)
)

// escapeCell writes a text so that a spreadsheet shows it, and saves it again, as it is.
func escapeCell(text string) string {
	if text == "" {
		return ""
	}
	if strings.ContainsFunc(text, mayBeFragile) {
		text = fragile.ReplaceAllStringFunc(text, func(found string) string {
			characters := []rune(found)
			return fmt.Sprintf(`\u%04x%s`, characters[0], string(characters[1:]))
		})
	}
	if formulaOrTruth.MatchString(text) || looksLikeNumber(text) {
		return "'" + text
	}
	return text
}

// Dates, times and amounts count as numbers.
func looksLikeNumber(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsNumber) {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !wordInANumber.MatchString(word) {
			return false
		}
	}
	return true
}

// mayBeFragile spares most texts the slower pattern.
func mayBeFragile(r rune) bool { return r < ' ' || r == '\\' || r >= 0x7f && r <= 0x9f || r >= 0x2028 }

func unescapeCell(cell string) string {
	text := strings.TrimPrefix(cell, "'")
	if !strings.Contains(text, `\u`) {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(found string) string {
		character, _ := strconv.ParseUint(found[2:], 16, 16) // four hex digits
		return string(rune(character))
	})
}
