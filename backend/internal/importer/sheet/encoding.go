package sheet

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// encodingOf gives encoding.Nop for the files that have one byte to a separator: UTF-8 and Windows-1252.
func encodingOf(start []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(start, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(start, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	// With no mark, UTF-16 shows in the empty half of each digit and separator.
	var zeros [2]int
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch often := len(start) / 20; {
	case zeros[1] > often && zeros[1] > 4*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeros[0] > often && zeros[0] > 4*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// asUTF8 decides cell by cell, so that one Windows character in a UTF-8 file does not garble every Hindi name.
func asUTF8(cell string) string {
	if !utf8.ValidString(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().String(cell) // every byte has a meaning
	}
	return cell
}

// macLines reads a file whose lines end in a bare carriage return.
type macLines struct{ io.Reader }

func (m macLines) Read(into []byte) (int, error) {
	count, err := m.Reader.Read(into)
	for i, b := range into[:count] {
		if b == '\r' {
			into[i] = '\n'
		}
	}
	return count, err
}

// isText refuses pictures, PDFs, and the web pages that some programs save under the name .xls.
func isText(start []byte) bool {
	controls := 0
	for _, b := range start {
		if b > 0 && b < '\t' {
			controls++
		}
	}
	start = bytes.ToLower(bytes.TrimSpace(start))
	for _, other := range []string{"%pdf", "<?xml", "<html", "<!doctype", "<table", "{", "\x89png", "\xff\xd8"} {
		if bytes.HasPrefix(start, []byte(other)) {
			return false
		}
	}
	return controls <= len(start)/100
}
