package sheet

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"

	"bahi/backend/internal/ledger"
)

const (
	// excelize streams sheets and their texts, holds every other part in memory, and parses those that are XML.
	maxHeldBytes   = 48 << 20
	maxParsedBytes = 8 << 20
	maxParts       = 5000
	maxDepth       = 64
)

// archive has a workbook's parts by name, and the names of its sheets' parts by their relationship ids.
type archive struct {
	parts   map[string]*zip.File
	targets map[string]string
}

// openArchive goes before excelize, which trusts a file's sizes and its XML.
func openArchive(ctx context.Context, content *io.SectionReader) (*archive, error) {
	zipped, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, &Error{Flaw: Damaged}
	}
	if err := checkSizes(zipped.File); err != nil {
		return nil, err
	}
	// listed counts sheets and relationships, each of which excelize compares with every one of the other.
	a, listed := &archive{map[string]*zip.File{}, map[string]string{}}, 0
	note := func(decoder *xml.Decoder, element xml.StartElement) (whole bool, _ error) {
		switch element.Name.Local {
		case "si":
			return true, decoder.Skip()
		case "Relationship":
			target := strings.ToLower(attribute(element, "Target"))
			if !path.IsAbs(target) {
				target = path.Join("/xl", target)
			}
			a.targets[attribute(element, "Id")] = target[1:]
			fallthrough
		case "sheet":
			listed++
		}
		return false, nil
	}
	for _, part := range zipped.File {
		name := partName(part)
		if a.parts[name] != nil {
			return nil, &Error{Flaw: Damaged}
		}
		if a.parts[name] = part; name == "xl/sharedstrings.xml" || strings.Contains(path.Base(name), "workbook.xml") {
			if err := eachElement(ctx, part, note); err != nil || listed > maxParts {
				return nil, errors.Join(ctx.Err(), &Error{Flaw: Damaged})
			}
		}
	}
	if len(a.targets) == 0 {
		return nil, &Error{Flaw: NotATable}
	}
	return a, nil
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

// eachElement visits the start of each element of a part. visit may read the element whole, within the size of a row.
func eachElement(ctx context.Context, part *zip.File, visit func(*xml.Decoder, xml.StartElement) (whole bool, _ error)) error {
	content, err := part.Open()
	if err != nil {
		return &Error{Flaw: Damaged}
	}
	defer content.Close()
	source := &rowLimiter{Reader: content}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = charset.NewReaderLabel
	for depth := 0; ctx.Err() == nil; source.reset() {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || depth > maxDepth {
			return &Error{Flaw: Damaged}
		}
		switch element := token.(type) {
		case xml.StartElement:
			if whole, err := visit(decoder, element); err != nil {
				return err
			} else if !whole {
				depth++
			}
		case xml.EndElement:
			depth--
		}
	}
	return ctx.Err()
}

func attribute(element xml.StartElement, name string) string {
	for _, found := range element.Attr {
		if found.Name.Local == name {
			return found.Value
		}
	}
	return ""
}
