package importer

import (
	"os"
	"testing"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/testdb"
)

// The test's file has the rows that release 0.1.0 made of some files, with its ids.
func TestAFileThatTheFirstReleaseImportedAddsNothingAgain(t *testing.T) {
	t.Parallel()
	var imports []struct {
		File      string
		Customers []ledger.Customer
		Entries   []ledger.Entry
	}
	text, err := os.ReadFile("testdata/release-0.1.0.json")
	if err != nil || json.Unmarshal(text, &imports) != nil || len(imports) == 0 {
		t.Fatal("the release's rows cannot be read: ", err)
	}
	pool := testdb.New(t)
	for _, made := range imports {
		s := newShop(t, pool)
		for _, c := range made.Customers {
			s.do(ledger.AddCustomer{ID: c.ID, Fields: ledger.Values{"name": c.Name, "address": c.Address, "kind": c.Kind}})
		}
		for _, e := range made.Entries {
			s.do(ledger.AddEntry{ID: e.ID, Fields: ledger.Values{
				"customerId": e.CustomerID, "type": e.Type, "amountPaise": e.AmountPaise, "date": e.Date, "note": e.Note, "category": e.Category, "mode": e.Mode,
			}})
		}
		s.ok(s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error { return w.RecordImport(t.Context(), book.Import{ID: ledger.NewID()}) }))
		before := s.head()
		s.now = s.now.AddDate(0, 1, 0)
		s.same(s.imports(made.File, "namesakes", "apart").EntriesKnown, len(made.Entries))
		s.same(s.head(), before)
	}
}
