package backup

import (
	"bytes"
	"errors"
	"io"
)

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
