package sheet

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"bahi/backend/internal/ledger"
)

const unpackInMemoryBytes = 2 << 20

// Tally stores 500 and keeps the side, or a quantity's unit, in the cell's number format. It shows as "500.00 Dr".
var (
	sideInFormat = regexp.MustCompile(`(?i)\b[dc]r\b`)
	unitInFormat = regexp.MustCompile(`^""0[.0]*" (\pL[^"]*)"$`)
)

type workbook struct {
	*excelize.File
	formatsHaveSides bool
	units            []string
	dateStyles       map[int32]bool
	from1904         bool
	// recalculates says that the saved values of formulas are only placeholders.
	recalculates bool
	// textBytes counts every use of a shared text, which a small file can repeat without end.
	textBytes int
}

// openWorkbook copies each sheet's rows to a scratch file, since parsing XML again for each pass would be slow.
func openWorkbook(ctx context.Context, content *io.SectionReader) (_ *File, err error) {
	parts, err := inspect(ctx, content)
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
	return file, (&workbook{File: opened}).copyTo(ctx, file, parts)
}

func (w *workbook) copyTo(ctx context.Context, file *File, parts *archive) error {
	properties, err := w.GetWorkbookProps()
	if err != nil {
		return &Error{Flaw: Damaged}
	}
	if w.Styles != nil && w.Styles.NumFmts != nil {
		for _, format := range w.Styles.NumFmts.NumFmt {
			w.formatsHaveSides = w.formatsHaveSides || sideInFormat.MatchString(format.FormatCode)
			if unit := unitInFormat.FindStringSubmatch(format.FormatCode); unit != nil && len(w.units) < 100 {
				w.units = append(w.units, " "+unit[1])
			}
		}
	}
	w.dateStyles, w.from1904 = dateStyles(w.File), properties.Date1904 != nil && *properties.Date1904
	if calculation, err := w.GetCalcProps(); err == nil && calculation.FullCalcOnLoad != nil {
		w.recalculates = *calculation.FullCalcOnLoad
	}
	if !parts.listsEachOnce(w.File) {
		return &Error{Flaw: Damaged}
	}
	for i, listed := range w.WorkBook.Sheets.Sheet {
		if listed.State != "" && listed.State != "visible" {
			file.Hidden = append(file.Hidden, listed.Name)
			continue
		}
		name := filepath.Join(file.scratch, strconv.Itoa(i))
		err := writeFile(name, func(to io.Writer) error {
			part := parts.parts[listed.ID]
			return w.copyRows(ctx, listed.Name, parts.merges[part], parts.formulas.unsaved[part], parts.days.found[part], gob.NewEncoder(to))
		})
		if err != nil {
			return err
		}
		file.Sheets = append(file.Sheets, Sheet{
			Name:     listed.Name,
			From1904: w.from1904,
			Each:     func(visit func(Row) error) error { return readCopy(name, visit) },
		})
	}
	return nil
}

func (w *workbook) copyRows(ctx context.Context, sheet string, merges []merge, unsaved []formula, days []dayCell, to *gob.Encoder) error {
	stored, err := w.Rows(sheet)
	if err != nil {
		return &Error{Flaw: Damaged}
	}
	defer stored.Close()
	var shown *excelize.Rows
	if w.formatsHaveSides || len(w.units) > 0 {
		if shown, err = w.Rows(sheet); err != nil {
			return &Error{Flaw: Damaged}
		}
		defer shown.Close()
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.firstRow - b.firstRow })
	var open []merge
	for number := 1; stored.Next() && ctx.Err() == nil; number++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return &Error{Damaged, number}
		}
		if shown != nil && shown.Next() {
			w.addSuffixes(cells, shown)
		}
		for ; len(days) > 0 && int(days[0].row) <= number; days = days[1:] {
			if int(days[0].row) == number {
				w.writeDate(cells, days[0])
			}
		}
		row := Row{Number: number, Cells: cells}
		for ; len(unsaved) > 0 && unsaved[0].row <= number; unsaved = unsaved[1:] {
			if found := unsaved[0]; found.row == number && (!found.zero || w.recalculates) {
				row = row.With(found.column, found.text)
			}
		}
		for ; len(merges) > 0 && merges[0].firstRow < number; merges = merges[1:] {
			if len(open) < maxColumns {
				open = append(open, merges[0])
			}
		}
		open = slices.DeleteFunc(open, func(m merge) bool { return m.lastRow < number })
		for _, m := range open {
			row.Merged = append(row.Merged, m.column)
		}
		if w.textBytes += row.size(); w.textBytes > MaxBytes || row.size() > maxRowBytes {
			return ledger.Refuse(ledger.TooLarge)
		}
		if err := pass(row, func(row Row) error { return to.Encode(row) }); err != nil {
			return err
		}
	}
	if stored.Error() != nil {
		return &Error{Flaw: Damaged}
	}
	return ctx.Err()
}

func (w *workbook) addSuffixes(cells []string, shown *excelize.Rows) {
	texts, _ := shown.Columns(excelize.Options{}) // the same row has just been read without fault
	for i := range min(len(cells), len(texts)) {
		side := sideInFormat.FindString(texts[i])
		if number, err := strconv.ParseFloat(cells[i], 64); err == nil && side != "" {
			// A format with a section for each sign has turned the minus into the side.
			if number < 0 && texts[i][0] != '-' {
				cells[i] = cells[i][1:]
			}
			cells[i] += " " + side
		} else if at := slices.IndexFunc(w.units, func(unit string) bool { return strings.HasSuffix(texts[i], unit) }); err == nil && at >= 0 {
			cells[i] += w.units[at]
		}
	}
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

func readCopy(name string, visit func(Row) error) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	for rows := gob.NewDecoder(file); ; {
		var row Row
		if err := rows.Decode(&row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}
