package backup

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bahi/backend/internal/ledger"
)

func TestANoteFullOfCommasThatWasEdited1100TimesIsRestored(t *testing.T) {
	t.Parallel()
	s, at := newShop(t), "2026-04-01T06:00:00.000Z"
	customer := ledger.Customer{ID: ledger.NewID(), Name: "Asha", Trail: ledger.Trail{CreatedAt: at, CreatedBy: "Owner"}}
	entry := ledger.Entry{
		ID: ledger.NewID(), CustomerID: customer.ID, Type: ledger.Given, AmountPaise: 85_00, Category: "General",
		Mode: ledger.ModeCredit, Date: "2026-04-01", Trail: customer.Trail,
	}
	for range 1100 {
		old := ledger.Values{"note": strings.Repeat("a,", ledger.MaxNote/2)}
		entry.History = append(entry.History, ledger.Change{ID: ledger.NewID(), Op: ledger.OpEdit, By: "Owner", At: at, Old: old})
	}
	s.do(ledger.MergeCustomer{Row: customer}, ledger.MergeEntry{Row: entry})
	other := s.another()
	other.restore(s.backup())
	restored, err := other.books.Shop(other.actor.ShopID).Entries(t.Context(), []string{entry.ID})
	s.ok(err)
	s.same(restored[0].History, entry.History)
}

func TestARationPaysForEveryCellThatTheReaderFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("a,,\"\"\r\n")), 0, 24, -1).Draw(t, "text")
		r := &rowLimiter{text: strings.NewReader(text), separator: ',', left: maxRowBytes}
		rows, err := newCSV(r, ',').ReadAll()
		cells := 0
		for _, row := range rows {
			cells += len(row)
		}
		// The last cell ends with the text, and a blank line is paid for but has none.
		paid := (maxRowBytes - r.left - len(text)) / cellCost
		if err != nil || paid < cells-1 || paid > cells+strings.Count(text, "\n") {
			t.Fatalf("%v: paid for %d of %d", err, paid, cells)
		}
	})
}
