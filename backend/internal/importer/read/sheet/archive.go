package sheet

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"bahi/backend/internal/ledger"
)

const (
	// excelize streams sheets and their texts, holds every other part in memory, and parses those that are XML.
	maxHeldBytes   = 48 << 20
	maxParsedBytes = 8 << 20
	maxParts       = 5000
	maxMerges      = 200_000
	maxDepth       = 64
	maxFormulas    = 200_000
)

// A merge is a run of rows in one column that a workbook shows as one cell.
type merge struct{ column, firstRow, lastRow int }

// archive is what a look through a workbook's parts found.
type archive struct {
	// merges is by the name of a sheet's part, and parts gives that name for the sheet's relationship id.
	merges     map[string][]merge
	parts      map[string]string
	mergeCount int
	// listed counts sheets and relationships, each of which excelize compares with every one of the other.
	listed   int
	formulas formulas
	days     days
}

// inspect goes before excelize, which would take a sheet that breaks off in the middle for a shorter sheet.
func inspect(ctx context.Context, content *io.SectionReader) (*archive, error) {
	zipped, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, &Error{Flaw: Damaged}
	}
	if err := checkSizes(zipped.File); err != nil {
		return nil, err
	}
	a := &archive{merges: map[string][]merge{}, parts: map[string]string{}, formulas: formulas{unsaved: map[string][]formula{}}}
	a.days.found = map[string][]dayCell{}
	for _, part := range zipped.File {
		if name := partName(part); isStreamed(name) || strings.Contains(path.Base(name), "workbook.xml") {
			if err := a.scan(ctx, part); err != nil {
				return nil, errors.Join(ctx.Err(), &Error{Flaw: Damaged})
			}
		}
	}
	if a.listed > maxParts {
		return nil, &Error{Flaw: Damaged}
	}
	if a.formulas.tooMany {
		return nil, &Error{Flaw: Uncalculated}
	}
	if len(a.parts) == 0 {
		return nil, &Error{Flaw: NotATable}
	}
	return a, nil
}

// listsEachOnce tells whether every sheet has a name and a part of its own. A small file could otherwise have one
// sheet read thousands of times, which no limit on its size would stop.
func (a *archive) listsEachOnce(book *excelize.File) bool {
	names, parts := map[string]bool{}, map[string]bool{}
	for _, listed := range book.WorkBook.Sheets.Sheet {
		name, part := strings.ToLower(listed.Name), a.parts[listed.ID]
		if names[name] || parts[part] {
			return false
		}
		// A sheet of macros has no part.
		names[name], parts[part] = true, part != ""
	}
	return true
}

func partName(part *zip.File) string { return strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/")) }

func isStreamed(name string) bool {
	return strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
}

// checkSizes may trust the directory, since archive/zip fails a part that holds more than it declares.
func checkSizes(parts []*zip.File) error {
	var all, held, parsed uint64
	for _, part := range parts {
		size, name := min(part.UncompressedSize64, MaxBytes+1), partName(part)
		all += size
		if !isStreamed(name) || size <= unpackInMemoryBytes {
			held += size
		}
		if !strings.HasPrefix(name, "xl/worksheets/") && !isStreamed(name) && path.Ext(name) == ".xml" {
			parsed += size
		}
	}
	if all > MaxBytes || held > maxHeldBytes || parsed > maxParsedBytes || len(parts) > maxParts {
		return ledger.Refuse(ledger.TooLarge)
	}
	return nil
}

func (a *archive) scan(ctx context.Context, part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	name, source := path.Base(partName(part)), &rationed{Reader: content}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	// wholeFrom is the depth of the row or the shared text that is open, which excelize will read in one piece.
	for depth, wholeFrom := 0, 0; depth < maxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if depth++; wholeFrom == 0 && (element.Name.Local == "row" || element.Name.Local == "si") {
				wholeFrom = depth
			}
			a.note(name, element)
			a.formulas.open(element)
			a.days.open(element)
		case xml.CharData:
			if a.formulas.text(element); a.formulas.inside == "v" {
				a.days.value(name, &a.formulas, element)
			}
		case xml.EndElement:
			a.formulas.close(name, element)
			if depth--; depth < wholeFrom {
				wholeFrom = 0
			}
		}
		if wholeFrom == 0 {
			source.refill()
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return errRowTooLong
}

func attribute(element xml.StartElement, name string) string {
	for _, found := range element.Attr {
		if found.Name.Local == name {
			return found.Value
		}
	}
	return ""
}

func (a *archive) note(part string, element xml.StartElement) {
	switch element.Name.Local {
	case "sheet":
		a.listed++
	case "Relationship":
		a.listed++
		a.parts[attribute(element, "Id")] = strings.ToLower(path.Base(attribute(element, "Target")))
	case "mergeCell":
		from, to, _ := strings.Cut(attribute(element, "ref"), ":")
		column, firstRow, _ := excelize.CellNameToCoordinates(from)
		if _, lastRow, _ := excelize.CellNameToCoordinates(to); column > 0 && lastRow > firstRow && a.mergeCount < maxMerges {
			a.mergeCount++
			a.merges[part] = append(a.merges[part], merge{column - 1, firstRow, lastRow})
		}
	}
}
