package api

import (
	"net/http"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/refusal"
)

const maxInvoices = 500

func (s *server) addInvoice(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	sale := saleIn(body)
	sale.CustomerID, sale.PlaceOfSupply, sale.DeliveryAddress = body.text("customerId"), body.state("placeOfSupply"), body.text("deliveryAddress")
	sale.DueDate = body.text("dueDate")
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.IssueInvoice(r.Ctx, r.Actor(), id, sale)
	if err != nil {
		return err
	}
	return s.answerInvoice(r, createdOrRepeated(effect), id)
}

// saleIn reads what an invoice and a purchase have alike.
func saleIn(body document) billing.Sale {
	sale := billing.Sale{
		Date: body.text("date"), Note: body.text("note"),
		PricesIncludeTax: body.flag("pricesIncludeTax"), RoundToRupee: body.flag("roundToRupee"),
		Discount: body.paise("discount", refusal.BadDiscount), Paid: body.paise("paid", refusal.BadPayment), PaidMode: body.text("paidMode"),
	}
	for _, line := range body.lines() {
		line.need("unitPrice", refusal.BadPrice)
		sale.Items = append(sale.Items, gst.Item{
			Name: line.text("name"), HSN: line.text("hsn"), Unit: line.text("unit"), ItemID: line.text("itemId"),
			QuantityMilli: line.scaled("quantity", 3, refusal.BadQuantity), UnitPricePaise: line.paise("unitPrice", refusal.BadPrice),
			RateBp: line.scaled("gstRate", 2, refusal.BadRate), DiscountBp: line.scaled("discountPercent", 2, refusal.BadDiscount),
		})
	}
	return sale
}

func creditIn(body document) billing.Credit {
	credit := billing.Credit{
		Reason: body.text("reason"), Amount: body.paise("amount", refusal.BadAmount),
		Refund: body.paise("refund", refusal.BadPayment), RefundMode: body.text("refundMode"),
	}
	for _, line := range body.lines() {
		credit.Returns = append(credit.Returns, billing.Return{
			Line: int(line.scaled("line", 0, refusal.BadValue)), QuantityMilli: line.scaled("quantity", 3, refusal.BadQuantity),
		})
	}
	// With neither, all of the invoice is credited, which nobody who sends a zero or an empty list can mean.
	if body.has("amount") && credit.Amount == 0 {
		body.refuse("amount", refusal.BadAmount)
	}
	if body.has("lines") && len(credit.Returns) == 0 {
		body.refuse("lines", refusal.BadLines)
	}
	return credit
}

func (s *server) addCreditNote(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	credit := creditIn(body)
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.IssueCreditNote(r.Ctx, r.Actor(), id, r.HTTP.Param("id"), credit)
	if err != nil {
		return err
	}
	return s.answerInvoice(r, createdOrRepeated(effect), id)
}

func (s *server) cancelInvoice(r *web.Request) error {
	var body struct {
		Reason      string
		KeepPayment bool
	}
	if err := r.Bind(&body); err != nil {
		return err
	}
	if err := s.Book.CancelInvoice(r.Ctx, r.Actor(), r.HTTP.Param("id"), body.Reason, body.KeepPayment); err != nil {
		return err
	}
	return s.showInvoice(r)
}

func (s *server) showInvoice(r *web.Request) error {
	return s.answerInvoice(r, http.StatusOK, r.HTTP.Param("id"))
}

func (s *server) answerInvoice(r *web.Request, status int, id string) error {
	var bill book.Bill
	err := s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		bill, err = shop.Bill(r.Ctx, id)
		return err
	})
	if err != nil {
		return err
	}
	return r.Answer(status, invoiceOf(bill))
}

func (s *server) listInvoices(r *web.Request) error {
	limit, err := r.Limit(maxInvoices, maxInvoices)
	if err != nil {
		return err
	}
	customerID, err := r.QueryID("customerId")
	if err != nil {
		return err
	}
	var bills []book.Bill
	var next string
	err = s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		bills, next, err = shop.Bills(r.Ctx, customerID, r.HTTP.Query("cursor"), limit)
		return err
	})
	return r.AnswerPage(web.Each(bills, invoiceOf), next, err)
}
