package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

const sampleBytes = 64 << 10

// text is a file of separated values.
type text struct {
	content   *io.SectionReader
	encoding  encoding.Encoding
	macLines  bool
	separator rune
}

func openText(content *io.SectionReader, headerScore func([]string) int) (Sheet, error) {
	t := text{content: content, encoding: encoding.Nop}
	sample, err := t.sample()
	if err != nil {
		return Sheet{}, err
	}
	t.encoding = encodingOf(sample)
	if sample, err = t.sample(); err != nil {
		return Sheet{}, err
	}
	if !isText(sample) {
		return Sheet{}, &Error{Flaw: NotATable}
	}
	if t.macLines = bytes.Count(sample, []byte("\r")) > 2*bytes.Count(sample, []byte("\n")); t.macLines {
		sample = bytes.ReplaceAll(sample, []byte("\r"), []byte("\n"))
	}
	t.separator = separatorOf(sample, headerScore)
	return Sheet{Separator: t.separator, Each: t.each}, t.checkQuotes()
}

func (t text) open() io.Reader {
	decoded := bufio.NewReaderSize(t.encoding.NewDecoder().Reader(io.NewSectionReader(t.content, 0, t.content.Size())), sampleBytes)
	if mark, _ := decoded.Peek(3); string(mark) == "\ufeff" {
		_, _ = decoded.Discard(3)
	}
	if t.macLines {
		return macLines{decoded}
	}
	return decoded
}

func (t text) sample() ([]byte, error) { return io.ReadAll(io.LimitReader(t.open(), sampleBytes)) }

func newReader(from io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(from)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	reader.LazyQuotes = true // for 5" pipe
	return reader
}

// separatorOf takes the separator that gives the best header, or failing that splits the most rows.
// The comma comes last, since amounts are full of them.
func separatorOf(sample []byte, headerScore func([]string) int) (separator rune) {
	best := []int{-1, 0}
	for _, candidate := range "\t;|," {
		records, _ := newReader(bytes.NewReader(sample), candidate).ReadAll() // lazy quotes leave nothing to fail
		score := []int{0, 0}
		for i, record := range records {
			if len(record) == 1 {
				continue
			}
			score[1]++
			if i < 100 {
				cells, _ := tidy(record)
				score[0] = max(score[0], headerScore(cells))
			}
		}
		if slices.Compare(score, best) > 0 {
			best, separator = score, candidate
		}
	}
	return separator
}

// checkQuotes refuses a quotation mark that is never closed, which would swallow the rows below it unseen.
func (t text) checkQuotes() error {
	source := &rationed{Reader: t.open()}
	reader := newReader(source, t.separator)
	reader.LazyQuotes, reader.ReuseRecord = false, true
	for {
		source.refill()
		record, err := reader.Read()
		malformed, _ := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errRowTooLong):
			return &Error{Flaw: Damaged}
		case errors.Is(err, csv.ErrBareQuote):
		case malformed != nil:
			return &Error{OpenQuote, malformed.StartLine}
		case err != nil:
			return err
		case slices.ContainsFunc(record, t.liesBetweenDittos):
			line, _ := reader.FieldPos(0)
			return &Error{OpenQuote, line}
		}
	}
}

// Two ditto marks, one below the other, look like the quotes around one cell.
func (t text) liesBetweenDittos(cell string) bool {
	return strings.HasPrefix(cell, string(t.separator)) && strings.Contains(cell, "\n")
}

func (t text) each(visit func(Row) error) error {
	source := &rationed{Reader: t.open()}
	for reader := newReader(source, t.separator); ; source.refill() {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errRowTooLong):
			return &Error{Flaw: Damaged}
		case err != nil:
			return err
		}
		for i, cell := range record {
			record[i] = asUTF8(cell)
		}
		if cells, filled := tidy(record); filled {
			line, _ := reader.FieldPos(0)
			if err := visit(Row{Number: line, Cells: cells}); err != nil {
				return err
			}
		}
	}
}
