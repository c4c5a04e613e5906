package api

import (
	"cmp"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
)

type entryJSON struct {
	ID          string        `json:"id"`
	Type        string        `json:"type"`
	Amount      json.Number   `json:"amount"`
	Category    string        `json:"category"`
	Mode        string        `json:"mode"`
	Note        string        `json:"note"`
	CustomerID  *string       `json:"customerId"`
	Customer    *customerName `json:"customer"`
	Date        string        `json:"date"`
	InvoiceID   *string       `json:"invoiceId"`
	PaymentFor  *string       `json:"paymentFor"`
	PurchaseID  *string       `json:"purchaseId"`
	ForPurchase *string       `json:"forPurchase"`
	TakenBy     string        `json:"takenBy"`
	ChequeID    *string       `json:"chequeId"`
	Delivery    *deliveryJSON `json:"delivery"`
	CreatedAt   string        `json:"createdAt"`
}

type deliveryJSON struct {
	StandingOrderID string      `json:"standingOrderId"`
	Quantity        json.Number `json:"quantity"`
	UnitPrice       json.Number `json:"unitPrice"`
}

type customerName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func entryOf(line book.Line) entryJSON {
	entry := entryJSON{
		ID: line.ID, Type: line.Type, Amount: web.Rupees(line.AmountPaise), Category: line.Category, Mode: line.Mode,
		Note: line.Note, CustomerID: web.OrNull(line.CustomerID), Date: line.Date, CreatedAt: line.CreatedAt,
		InvoiceID: web.OrNull(line.InvoiceID), PaymentFor: web.OrNull(line.PaymentFor), TakenBy: line.TakenBy,
		PurchaseID: web.OrNull(line.PurchaseID), ForPurchase: web.OrNull(line.ForPurchase), ChequeID: web.OrNull(line.ChequeID),
	}
	if line.IsDelivery() {
		entry.Delivery = &deliveryJSON{line.StandingOrderID, thousandths(line.QuantityMilli), web.Rupees(line.RatePaise)}
	}
	if line.CustomerID != "" {
		entry.Customer = &customerName{line.CustomerID, line.CustomerName}
	}
	return entry
}

func (s *server) addEntry(r *web.Request) error {
	body, id, err := r.NewRowForm()
	if err != nil {
		return err
	}
	fields := body.Values("type", "category", "customerId", "date", "note", "mode", "paymentFor", "forPurchase", "takenBy")
	if fields["amountPaise"], err = body.Amount(); err != nil {
		return err
	}
	line, effect, err := s.Book.AddEntry(r.Ctx, r.Actor(), ledger.AddEntry{ID: id, Fields: fields})
	if err != nil {
		return err
	}
	return r.Answer(createdOrRepeated(effect), entryOf(line))
}

func createdOrRepeated(effect ledger.Effect) int { return createdUnless(!effect.Created()) }

func (s *server) deleteEntry(r *web.Request) error {
	id, err := r.PathID(refusal.EntryNotFound)
	if err != nil {
		return err
	}
	var body struct{ Reason string }
	// A DELETE often has no body, and then what it lacks is the reason.
	if r.HTTP.Request.ContentLength != 0 {
		if err := r.Bind(&body); err != nil {
			return err
		}
	}
	_, err = s.Book.Do(r.Ctx, r.Actor(), ledger.DeleteEntry{ID: id, Reason: body.Reason})
	return r.Acknowledge("Transaction deleted.", err)
}

func (s *server) entryLogs(r *web.Request) error {
	return r.Reply(s.shop(r).EntryLogs(r.Ctx, r.HTTP.Param("id")))
}

func (s *server) maxPage() int { return cmp.Or(s.EntriesInPage, 5000) }

func (s *server) listEntries(r *web.Request) error {
	cursor := r.HTTP.Query("cursor")
	if r.HTTP.Query("limit") == "" {
		return s.listAllEntries(r, cursor)
	}
	limit, err := r.Limit(s.maxPage(), s.maxPage())
	if err != nil {
		return err
	}
	lines, next, err := s.shop(r).Lines(r.Ctx, cursor, limit)
	return r.AnswerPage(web.Each(lines, entryOf), next, err)
}

// listAllEntries reads one snapshot, a page at a time.
func (s *server) listAllEntries(r *web.Request, cursor string) error {
	return r.AnswerList(func(list *web.JSONList) error {
		return s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) error {
			for {
				lines, next, err := shop.Lines(r.Ctx, cursor, s.maxPage())
				for i := 0; i < len(lines) && err == nil; i++ {
					err = list.Add(entryOf(lines[i]))
				}
				if cursor = next; err != nil || next == "" {
					return err
				}
			}
		})
	})
}
