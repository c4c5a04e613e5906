package backup

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/textfile"
)

// File is a backup that can be read more than once.
type File = textfile.File

// A sheet reads the rows of a file, however a spreadsheet has laid them out.
type sheet struct {
	csv        *csv.Reader
	rowLimiter *rowLimiter
	// indexes has each column's index in the file's rows.
	indexes [cellCount]int
	// row is the number of the row last read.
	row int
}

// oldWorkbook is how an .xls file begins, when it is read as text.
const oldWorkbook = "ÐÏ\x11à"

// headBytes is how far into a file its header may be.
const headBytes = 64 << 10

var formatTitle = regexp.MustCompile(`(?i)` + formatName + ` +(\d{1,4})\b`)

func openSheet(file File) (*sheet, error) {
	text, err := textfile.Open(file)
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(text, headBytes))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte(oldWorkbook)) {
		return nil, &Fault{Code: ledger.BackupWorkbook}
	}
	fault := &Fault{Code: ledger.NotABackup}
	for i, line := range strings.Split(string(head), "\n") {
		title := formatTitle.FindStringSubmatch(line)
		if title == nil {
			continue
		}
		if version, _ := strconv.Atoi(title[1]); version > formatVersion {
			fault = &Fault{Code: ledger.BackupNewer}
			continue
		}
		s := &sheet{rowLimiter: &rowLimiter{text: io.MultiReader(bytes.NewReader(head), text)}, row: i + 1}
		separator := separatorOf(line)
		if fault = s.findColumns(line, separator); fault != nil {
			continue // perhaps a title above the header
		}
		s.rowLimiter.reset()
		above := len(strings.Join(strings.SplitAfterN(string(head), "\n", i+2)[:i+1], ""))
		if _, err := io.CopyN(io.Discard, s.rowLimiter, int64(above)); err != nil {
			return nil, err
		}
		s.csv, s.rowLimiter.separator, s.rowLimiter.state = newCSV(s.rowLimiter, separator), separator, atStart
		return s, nil
	}
	return nil, fault
}

func newCSV(text io.Reader, separator byte) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(separator), -1, true
	// A stray quote is left for the row's check value to find.
	reader.LazyQuotes = true
	return reader
}

func separatorOf(header string) byte {
	return slices.MaxFunc([]byte(",;\t|"), func(a, b byte) int {
		return strings.Count(header, string(a)) - strings.Count(header, string(b))
	})
}

// findColumns goes by the titles, so columns may be moved, and people may add their own.
func (s *sheet) findColumns(header string, separator byte) *Fault {
	header = strings.TrimPrefix(header, "ï»¿")                      // the byte-order mark, once opened in a Windows code page
	found, _ := newCSV(strings.NewReader(header), separator).Read() // if it cannot be read, columns are missing
	for cell, title := range titles {
		s.indexes[cell] = slices.IndexFunc(found, func(text string) bool { return strings.EqualFold(ledger.Trim(text), title) })
		if s.indexes[cell] < 0 {
			return &Fault{Code: ledger.BackupColumnMissing, Column: title}
		}
	}
	return nil
}

// next gives the cells of the next row that is not blank, as the file has them, or io.EOF.
func (s *sheet) next() (r record, _ error) {
	for r == (record{}) {
		s.row++
		s.rowLimiter.reset()
		cells, err := s.csv.Read()
		if errors.Is(err, errEndlessRow) {
			return r, &Fault{Code: ledger.BackupChanged, Row: s.row}
		}
		if err != nil {
			return r, err
		}
		for cell, index := range s.indexes {
			if index < len(cells) && cells[index] != "" {
				r[cell] = ledger.Trim(cells[index])
			}
		}
	}
	return r, nil
}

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

func (state cellState) after(next, separator byte) cellState {
	switch {
	case next == '"' && (state == inQuotes || state == afterQuoteAndCR):
		return afterQuote
	case state == inQuotes:
		return inQuotes
	case next == '\n', next == separator && state != afterQuoteAndCR:
		return atStart
	case next == '\r' && state == afterQuote:
		return afterQuoteAndCR
	case state == inBare, state == atStart && next != '"':
		return inBare
	}
	return inQuotes
}
