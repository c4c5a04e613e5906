package sheet

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"mime/quotedprintable"
	"strings"

	"bahi/backend/internal/textfile"
)

var vCardEscapes = strings.NewReplacer(`\,`, ",", `\;`, ";", `\n`, " ", `\N`, " ", `\\`, `\`)

// eachCard gives a file of contacts as a table, with each card at the line where it begins. Android exports vCard 2.1,
// whose bare parameters (TEL;CELL:) and quoted-printable names go-vcard does not read.
func eachCard(content *io.SectionReader, visit func(Row) error) error {
	if err := visit(Row{Cells: []string{"Name", "Phone", "Email", "Address"}}); err != nil {
		return err
	}
	card, start := map[string]string{}, 0
	err := eachProperty(content, func(line int, name, value string) error {
		switch name {
		case "BEGIN":
			card, start = map[string]string{}, line
		case "END":
			// N is the family name, the given name, and then the others.
			parts := append(strings.Split(card["N"], ";"), "", "")
			inOrder := strings.TrimSpace(parts[1] + " " + parts[2] + " " + parts[0])
			address := strings.Join(Row{Cells: strings.Split(card["ADR"], ";")}.Filled(), ", ")
			row := Row{Number: start, Cells: []string{cmp.Or(card["FN"], inOrder, strings.Trim(card["ORG"], ";")), card["TEL"], card["EMAIL"], address}}
			for i, cell := range row.Cells {
				row.Cells[i] = vCardEscapes.Replace(cell)
			}
			start = 0
			return visitIfFilled(row, visit)
		case "TEL":
			if number := strings.TrimPrefix(value, "tel:"); card[name] == "" {
				card[name] = number
			} else if !strings.Contains(card[name], number) && len(card[name]) < 100 {
				card[name] += " / " + number
			}
		case "N", "FN", "ORG", "EMAIL", "ADR":
			card[name] = cmp.Or(card[name], value)
		}
		return nil
	})
	if err == nil && start > 0 {
		return &Error{Damaged, start}
	}
	return err
}

func eachProperty(content *io.SectionReader, visit func(line int, name, value string) error) error {
	text, err := textfile.Open(content)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(io.MultiReader(text, strings.NewReader("\n\n")))
	lines.Buffer(nil, maxRowBytes)
	var key, value string
	for number, first := 1, 0; lines.Scan(); number++ {
		line, quoted := lines.Text(), strings.Contains(key, "QUOTED-PRINTABLE")
		switch folded := strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t"); {
		case folded && len(value) > 4096: // a photo
		case folded:
			value += line[1:]
		case quoted && strings.HasSuffix(value, "=") && len(value) <= 4096:
			value = value[:len(value)-1] + line
		default:
			if quoted {
				decoded, _ := io.ReadAll(quotedprintable.NewReader(strings.NewReader(value))) // what was read is kept
				value = string(decoded)
			}
			name, _, _ := strings.Cut(key, ";")
			if err := visit(first, name[strings.LastIndex(name, ".")+1:], value); err != nil {
				return err
			}
			key, value, _ = strings.Cut(line, ":")
			key, first = strings.ToUpper(key), number
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &Error{Flaw: Damaged}
	}
	return lines.Err()
}
