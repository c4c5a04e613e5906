package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// The counts of days from 1990 to 2100.
const firstDay, lastDay = 32874, 73415

var (
	literalInFormat = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)
	dateInFormat    = regexp.MustCompile(`(?i)^[^0#]*(yy|mmm|d\W*m|m\W*d)`)
	sideInFormat    = regexp.MustCompile(`(?i)\b[dc]r\b`)
	unitInFormat    = regexp.MustCompile(`^""0[.0]*" (\pL[^"]*)"$`)
)

// format is what a cell's style adds to its number. A workbook stores 9 April 2026 as 46121, and Tally stores
// "500.00 Dr" or "5 Nos" as a bare number.
type format struct {
	isDate, isStruck bool
	// suffix follows any number, unless negativeSide is set: that takes the place of a minus sign.
	suffix, negativeSide string
}

func (w *workbook) formatOf(styleID int) format {
	f, known := w.formats[styleID]
	if known {
		return f
	}
	style, err := w.GetStyle(styleID)
	if err != nil {
		return f
	}
	f = format{isDate: style.NumFmt >= 14 && style.NumFmt <= 17 || style.NumFmt == 22, isStruck: style.Font != nil && style.Font.Strike}
	if code := style.CustomNumFmt; code != nil {
		sections := strings.Split(strings.ReplaceAll(*code, `\`, ""), ";")
		f.isDate, f.suffix = dateInFormat.MatchString(literalInFormat.ReplaceAllString(*code, "")), sideInFormat.FindString(sections[0])
		// Sections with conditions group digits in lakhs, and are not one for each sign.
		if len(sections) > 1 && !strings.Contains(sections[0], "[>") && !strings.Contains(sections[1], "-") {
			f.negativeSide = sideInFormat.FindString(sections[1])
		}
		if unit := unitInFormat.FindStringSubmatch(*code); unit != nil {
			f.suffix = unit[1]
		}
	}
	w.formats[styleID] = f
	return f
}

// show gives a stored number with its side or its unit, or as a date.
func (f format) show(stored string, from1904 bool) string {
	if !f.isDate && f.suffix+f.negativeSide == "" {
		return stored
	}
	switch number, err := strconv.ParseFloat(stored, 64); {
	case err != nil:
	case f.isDate && number >= firstDay && number <= lastDay:
		day, _ := excelize.ExcelDateToTime(math.Floor(number), from1904) // only a number below zero fails
		return day.Format(time.DateOnly)
	case number < 0 && f.negativeSide != "":
		return stored[1:] + " " + f.negativeSide
	case f.suffix != "":
		return stored + " " + f.suffix
	}
	return stored
}
