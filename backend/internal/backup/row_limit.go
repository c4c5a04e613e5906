package backup

import (
	"errors"
	"io"

	"bahi/backend/internal/ledger"
)

var errEndlessRow = errors.New("the row does not end")

// A rowLimiter bounds the memory of one row, which after an unclosed quote would be the rest of the file.
type rowLimiter struct {
	text      io.Reader
	separator byte
	left      int
	state     cellState
}

const (
	maxRowBytes = 2*ledger.MaxHistoryBytes + 16<<20
	// cellCost is for the CSV reader's note of where each cell lies.
	cellCost = 64
)

// A cellState is where in a cell the text has got to, as encoding/csv reads it with LazyQuotes.
type cellState int

const (
	atStart cellState = iota
	inBare
	inQuotes
	afterQuote
	afterQuoteAndCR
)

func (r *rowLimiter) reset() { r.left = maxRowBytes }

func (r *rowLimiter) Read(into []byte) (int, error) {
	if r.left <= 0 {
		return 0, errEndlessRow
	}
	count, err := r.text.Read(into)
	r.left -= count
	for _, next := range into[:count] {
		// A separator inside quotes, as in a note or a history, begins no cell.
		if r.state = r.state.after(next, r.separator); r.state == atStart {
			r.left -= cellCost
		}
	}
	return count, err
}

func (p cellState) after(next, separator byte) cellState {
	switch {
	case next == '"' && (p == inQuotes || p == afterQuoteAndCR):
		return afterQuote
	case p == inQuotes:
		return inQuotes
	case next == '\n', next == separator && p != afterQuoteAndCR:
		return atStart
	case next == '\r' && p == afterQuote:
		return afterQuoteAndCR
	case p == inBare, p == atStart && next != '"':
		return inBare
	}
	return inQuotes
}
