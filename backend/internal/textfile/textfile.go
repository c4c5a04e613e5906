// Package textfile turns an uploaded file's bytes into text, for import and restore alike.
package textfile

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// File can be read more than once.
type File interface {
	io.ReaderAt
	Size() int64
}

// Open gives a file as UTF-8 with no byte-order mark. Every line ends in a line feed, whatever the file has.
func Open(file File) (io.Reader, error) {
	// The library judges by the first 1,024 bytes that it sees, so it is not shown the plain ASCII that a file begins
	// with, which is the same in UTF-8 and in Windows-1252.
	plain := asciiLength(file)
	end := ""
	if plain > 0 && plain < file.Size() {
		end = "\n" // or it would take a last letter for one that was cut
	}
	rest, err := charset.NewReader(io.MultiReader(io.NewSectionReader(file, plain, file.Size()-plain), strings.NewReader(end)), "")
	if errors.Is(err, io.EOF) {
		rest = strings.NewReader("")
	} else if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(io.MultiReader(io.NewSectionReader(file, 0, plain), rest), 64<<10)
	if mark, _ := text.Peek(3); string(mark) == "\ufeff" {
		_, _ = text.Discard(3)
	}
	return &lineFeeds{text: text}, nil
}

// asciiLength leaves a failure to read for the reader to meet again.
func asciiLength(file File) (length int64) {
	for chunk := make([]byte, 32<<10); ; {
		count, err := file.ReadAt(chunk, length)
		if at := slices.IndexFunc(chunk[:count], func(b byte) bool { return b >= utf8.RuneSelf }); at >= 0 {
			return length + int64(at)
		}
		if length += int64(count); err != nil {
			return length
		}
	}
}

type lineFeeds struct {
	text        io.Reader
	afterReturn bool
}

func (l *lineFeeds) Read(into []byte) (int, error) {
	count, err := l.text.Read(into)
	kept := into[:0]
	for _, b := range into[:count] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !l.afterReturn:
			kept = append(kept, b)
		}
		l.afterReturn = b == '\r'
	}
	return len(kept), err
}
