package backup

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// textOf reads UTF-16 as UTF-8 and leaves other bytes alone. Every line ends in a line feed, whatever the file has.
func textOf(file File) io.Reader {
	decoder := unicode.BOMOverride(transform.Nop)
	var start [2]byte
	if _, err := file.ReadAt(start[:], 0); err == nil && (start[0] == 0) != (start[1] == 0) {
		order := unicode.LittleEndian
		if start[0] == 0 {
			order = unicode.BigEndian
		}
		decoder = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()
	}
	return &lineFeeds{text: transform.NewReader(io.NewSectionReader(file, 0, file.Size()), decoder)}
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

var errEndlessRow = errors.New("the row does not end")

// A ration bounds the memory of one row, which after an unclosed quote would be the rest of the file.
type ration struct {
	text      io.Reader
	separator byte
	left      int
}

const (
	rowRation = 32 << 20
	// cellCost is for the CSV reader's note of where each cell lies.
	cellCost = 32
)

func (r *ration) refill() { r.left = rowRation }

func (r *ration) Read(into []byte) (int, error) {
	if r.left <= 0 {
		return 0, errEndlessRow
	}
	count, err := r.text.Read(into)
	r.left -= count + cellCost*bytes.Count(into[:count], []byte{r.separator})
	return count, err
}
