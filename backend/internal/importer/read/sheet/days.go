package sheet

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

// A workbook stores 9 April 2026 as 46121, and only the cell's format tells that from ₹46,121.
const (
	// The counts of days from 1990 to 2100.
	firstDay, lastDay = 32874, 73415
	// Past this many, a date stays a count of days, which a column of dates reads as well.
	maxDays = 2 << 20
)

// A dayCell has a format, and a number that would be a likely date.
type dayCell struct{ row, column, style int32 }

// days follows the XML of a workbook's sheets. found is by the name of a sheet's part.
type days struct {
	found map[string][]dayCell
	count int
	style int
}

func (d *days) open(element xml.StartElement) {
	if element.Name.Local == "c" {
		if d.style, _ = strconv.Atoi(attribute(element, "s")); attribute(element, "t") != "" && attribute(element, "t") != "n" {
			d.style = 0
		}
	}
}

func (d *days) value(part string, at *formulas, data xml.CharData) {
	if d.style <= 0 || d.count == maxDays || len(data) < 5 {
		return
	}
	if number, _ := strconv.ParseFloat(string(data), 64); number >= firstDay && number <= lastDay {
		if column := at.column(); column >= 0 && column <= maxColumns {
			d.count++
			d.found[part] = append(d.found[part], dayCell{int32(at.cell.row), int32(column), int32(d.style)})
		}
	}
}

var (
	literalInFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)
	dateInFormat    = regexp.MustCompile(`(?i)^[^0#]*(yy|mmm|d\W*m|m\W*d)`)
)

// dateStyles finds the styles that show a number as a date.
func dateStyles(book *excelize.File) map[int32]bool {
	formats, styles := map[int]bool{14: true, 15: true, 16: true, 17: true, 22: true}, map[int32]bool{}
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			formats[format.NumFmtID] = dateInFormat.MatchString(literalInFormat.ReplaceAllString(format.FormatCode, ""))
		}
	}
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID != nil && formats[*style.NumFmtID] {
			styles[int32(i)] = true
		}
	}
	return styles
}

// writeDate gives a count of days as the date that the workbook shows.
func (w *workbook) writeDate(cells []string, at dayCell) {
	if int(at.column) >= len(cells) || !w.dateStyles[at.style] {
		return
	}
	if number, err := strconv.ParseFloat(cells[at.column], 64); err == nil {
		if w.from1904 {
			number += 1462
		}
		cells[at.column] = time.Date(1899, 12, 30+int(number), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
}
