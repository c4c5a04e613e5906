package book_test

import (
	"testing"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
	"bahi/sync/journal"
)

func (s *shop) sellInPart(customerID string) {
	_, err := s.book.IssueInvoice(s.Context(), s.actor, ledger.NewID(), billing.Sale{
		CustomerID: customerID, Paid: 100, Items: []gst.Item{{Name: "Rice", QuantityMilli: 1000, UnitPricePaise: 500}},
	})
	s.ok(err)
}

func (p *phone) learnInvoices() {
	p.kinds, p.rows["invoice"] = append(p.kinds, "invoice"), map[string]json.RawMessage{}
}

func TestAnInvoiceAndItsEntriesArriveInOnePage(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, p := s.addCustomer("Asha"), s.newPhone()
	p.learnInvoices()
	p.pageSize = 1
	for _, by := range []string{"a fill", "the feed"} {
		for range 3 {
			s.sellInPart(asha)
		}
		for done := false; !done; {
			reply := p.exchange(journal.Request{})
			done = reply.AtHead && reply.Filling == nil
			if len(p.rows["entry"]) != 2*len(p.rows["invoice"]) {
				t.Fatalf("by %s, %d invoices came with %d entries", by, len(p.rows["invoice"]), len(p.rows["entry"]))
			}
		}
		p.catchUp()
	}
	s.same(len(p.rows["invoice"]), 6)
}

func TestAnAppThatLearnsOfInvoicesGetsThoseWhoseEntriesItHas(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, p := s.addCustomer("Asha"), s.newPhone()
	s.sellInPart(asha)
	s.sellInPart("")
	p.pageSize = 1
	p.catchUp()
	p.learnInvoices()
	p.catchUp()
	s.same(len(p.rows["invoice"]), 2)
}
