package sheet

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"bahi/backend/internal/ledger"
)

const (
	unpackInMemoryBytes = 2 << 20
	maxMerges           = 200_000
	rowsAhead           = 8
)

type workbook struct {
	*excelize.File
	calculator
	formats  map[int]format
	from1904 bool
	// recalculates says that the saved values of formulas are only placeholders.
	recalculates bool
	// textBytes counts every use of a shared text, which a small file can repeat without end.
	textBytes int
	merges    int
}

// storedRow is what a sheet's XML says of a row beside its texts. excelize gives this only for a sheet in memory.
type storedRow struct {
	Number int `xml:"r,attr"`
	Cells  []struct {
		Name    string    `xml:"r,attr"`
		Style   int       `xml:"s,attr"`
		Type    string    `xml:"t,attr"`
		Formula *string   `xml:"f"`
		Value   *struct{} `xml:"v"`
	} `xml:"c"`
}

// A merge is a run of rows in one column that a workbook shows as one cell.
type merge struct{ column, firstRow, lastRow int }

// openWorkbook copies each sheet's rows to a scratch file, since parsing XML again for each pass would be slow.
func openWorkbook(ctx context.Context, content *io.SectionReader) (_ *File, err error) {
	parts, err := openArchive(ctx, content)
	if err != nil {
		return nil, err
	}
	file := &File{}
	if file.scratch, err = os.MkdirTemp("", "bahi-import-"); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts the indexes that a file holds
			err = &Error{Flaw: Damaged}
		}
		if err != nil {
			_ = file.Close()
		}
	}()
	name := filepath.Join(file.scratch, "book.xlsx")
	if err := writeFile(name, func(to io.Writer) error { _, err := io.Copy(to, content); return err }); err != nil {
		return nil, err
	}
	opened, err := excelize.OpenFile(name, excelize.Options{
		UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: unpackInMemoryBytes, TmpDir: file.scratch,
	})
	if err != nil {
		return nil, &Error{Flaw: Damaged}
	}
	defer opened.Close()
	return file, (&workbook{File: opened, formats: map[int]format{}}).copyTo(ctx, file, parts)
}

func (w *workbook) copyTo(ctx context.Context, file *File, parts *archive) error {
	properties, err := w.GetWorkbookProps()
	if err != nil {
		return &Error{Flaw: Damaged}
	}
	w.from1904 = properties.Date1904 != nil && *properties.Date1904
	if calculation, err := w.GetCalcProps(); err == nil && calculation.FullCalcOnLoad != nil {
		w.recalculates = *calculation.FullCalcOnLoad
	}
	// A small file could have one sheet read thousands of times, which no limit on its size would stop.
	seen := map[string]bool{}
	for i, listed := range w.WorkBook.Sheets.Sheet {
		name, target := strings.ToLower(listed.Name), parts.targets[listed.ID]
		switch {
		case listed.State != "" && listed.State != "visible":
			file.Hidden = append(file.Hidden, listed.Name)
			continue
		case seen[name] || seen[target] || parts.parts[target] == nil:
			return &Error{Flaw: Damaged}
		}
		seen[name], seen[target] = true, true
		var merges []merge
		copied := filepath.Join(file.scratch, strconv.Itoa(i))
		if err := writeFile(copied, func(to io.Writer) (err error) {
			merges, err = w.copyRows(ctx, listed.Name, parts.parts[target], gob.NewEncoder(to))
			return err
		}); err != nil {
			return err
		}
		file.Sheets = append(file.Sheets, Sheet{
			Name: listed.Name, From1904: w.from1904, Each: func(visit func(Row) error) error { return readCopy(copied, merges, visit) },
		})
	}
	return nil
}

// copyRows reads the sheet twice at once, here and in excelize, since parsing XML is most of a workbook's cost.
func (w *workbook) copyRows(ctx context.Context, sheet string, part *zip.File, to *gob.Encoder) (merges []merge, err error) {
	texts, err := w.Rows(sheet)
	if err != nil {
		return nil, &Error{Flaw: Damaged}
	}
	defer texts.Close()
	w.startSheet()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	rows := make(chan storedRow, rowsAhead)
	var scanned struct {
		merges []merge
		err    error
	}
	go func() {
		defer close(rows)
		scanned.merges, scanned.err = scanRows(ctx, part, maxMerges-w.merges, rows)
	}()
	at := 0
	for stored := range rows {
		for at < stored.Number && texts.Next() {
			at++
		}
		cells, err := texts.Columns(excelize.Options{RawCellValue: true})
		if err != nil || at != stored.Number {
			return nil, &Error{Damaged, stored.Number}
		}
		row := w.asShown(Row{Number: at, Cells: cells}, stored)
		if w.textBytes += row.size(); w.textBytes > MaxBytes || row.size() > maxRowBytes {
			return nil, ledger.Refuse(ledger.TooLarge)
		}
		if err := visitIfFilled(row, func(row Row) error { return to.Encode(row) }); err != nil {
			return nil, err
		}
	}
	w.merges += len(scanned.merges)
	return scanned.merges, scanned.err
}

// scanRows sends a row with cells only once the next is known to be sound, since excelize would take a sheet that
// breaks off in the middle for a shorter sheet.
func scanRows(ctx context.Context, part *zip.File, mostMerges int, rows chan<- storedRow) (merges []merge, _ error) {
	var last storedRow
	sendLast := func() error {
		if len(last.Cells) == 0 {
			return nil
		}
		select {
		case rows <- last:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	err := eachElement(ctx, part, func(decoder *xml.Decoder, element xml.StartElement) (whole bool, _ error) {
		if element.Name.Local == "mergeCell" && len(merges) < mostMerges {
			first, end, _ := strings.Cut(attribute(element, "ref"), ":")
			column, firstRow, _ := excelize.CellNameToCoordinates(first)
			if _, lastRow, _ := excelize.CellNameToCoordinates(end); column > 0 && lastRow > firstRow {
				merges = append(merges, merge{column - 1, firstRow, lastRow})
			}
		}
		if element.Name.Local != "row" {
			return false, nil
		}
		next := storedRow{Number: last.Number + 1}
		if decoder.DecodeElement(&next, &element) != nil || next.Number <= last.Number {
			return true, &Error{Damaged, next.Number}
		}
		if len(next.Cells) > maxColumns { // so that the rows that wait hold little
			next.Cells = slices.Clone(next.Cells[:maxColumns])
		}
		err := sendLast()
		last = next
		return true, err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.firstRow - b.firstRow })
	return merges, sendLast()
}

// asShown gives a row what its formulas and its formats add to the stored texts.
func (w *workbook) asShown(row Row, stored storedRow) Row {
	columns, column := make([]int, len(stored.Cells)), -1
	var unsaved []int
	for i, cell := range stored.Cells {
		if column++; cell.Name != "" {
			number, _, _ := excelize.CellNameToCoordinates(cell.Name) // excelize has read it without fault
			column = number - 1
		}
		columns[i] = column
		// Some programs save 0 for every formula. An empty text is a value.
		text := row.Cell(column)
		if cell.Formula != nil && column < maxColumns && (text == "" && (cell.Type != "str" || cell.Value == nil) || text == "0" && w.recalculates) {
			row, unsaved = row.With(column, "="+cmp.Or(*cell.Formula, "…")), append(unsaved, column) // a shared formula's text is in another cell
		}
	}
	for _, column := range unsaved {
		row.Cells[column] = w.calculate(row.Cells[column], row)
	}
	w.keep(row)
	for i, cell := range stored.Cells {
		if text := row.Cell(columns[i]); text != "" && cell.Style > 0 {
			f := w.formatOf(cell.Style)
			if row.Cells[columns[i]] = f.show(text, w.from1904); f.isStruck {
				row.Struck = append(row.Struck, columns[i])
			}
		}
	}
	return row
}

func writeFile(name string, write func(io.Writer) error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func readCopy(name string, merges []merge, visit func(Row) error) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	var open []merge
	for rows := gob.NewDecoder(file); ; {
		var row Row
		if err := rows.Decode(&row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for ; len(merges) > 0 && merges[0].firstRow < row.Number; merges = merges[1:] {
			if merges[0].lastRow >= row.Number && len(open) < maxColumns {
				open = append(open, merges[0])
			}
		}
		open = slices.DeleteFunc(open, func(m merge) bool { return m.lastRow < row.Number })
		for _, m := range open {
			row.Merged = append(row.Merged, m.column)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}
