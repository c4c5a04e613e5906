package sheet

import (
	"cmp"
	"encoding/xml"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A formula is a cell that a program wrote without working it out. It is passed on as its text, such as "=12*45",
// where excelize would give an empty cell. Working it out could take a time that the file's size does not bound.
type formula struct {
	row, column int
	text        string
	// zero says that the cell has the value 0, which some programs save for every formula.
	zero bool
}

// formulas follows the XML of a workbook's sheets. unsaved is by the name of a sheet's part.
type formulas struct {
	unsaved map[string][]formula
	count   int
	tooMany bool

	cell           formula
	inside, value  string
	valueMayBeText bool
	// named is the last cell that gave its own name, and since counts the cells after it.
	named string
	since int
}

func (f *formulas) open(element xml.StartElement) {
	switch f.inside = element.Name.Local; f.inside {
	case "sheetData":
		f.cell.row = 0
	case "row":
		number, _ := strconv.Atoi(attribute(element, "r"))
		f.cell.row, f.named, f.since = cmp.Or(number, f.cell.row+1), "A1", -1
	case "c":
		if f.since++; attribute(element, "r") != "" {
			f.named, f.since = attribute(element, "r"), 0
		}
		f.cell = formula{row: f.cell.row}
		f.value, f.valueMayBeText = "", attribute(element, "t") == "str"
	case "f":
		f.cell.column = f.column()
		f.cell.text = "=…" // a shared formula has its text in another cell
	case "v":
		if f.valueMayBeText {
			f.value = `""`
		}
	}
}

// column gives that of the open cell. Working it out for every cell is slow.
func (f *formulas) column() int {
	column, _, _ := excelize.CellNameToCoordinates(f.named)
	return column - 1 + f.since
}

func (f *formulas) text(data xml.CharData) {
	switch {
	case f.inside == "f":
		f.cell.text = "=" + string(data[:min(len(data), 40)])
	case f.cell.text != "" && (f.inside == "v" || f.inside == "t"):
		f.value = string(data)
	}
}

func (f *formulas) close(part string, element xml.EndElement) {
	if f.inside = ""; element.Name.Local != "c" || f.cell.text == "" || f.value != "" && f.value != "0" || f.cell.column > maxColumns {
		return
	}
	if f.cell.zero = f.value == "0"; f.count < maxFormulas {
		f.count++
		f.unsaved[part] = append(f.unsaved[part], f.cell)
	} else if !f.cell.zero {
		f.tooMany = true
	}
}
