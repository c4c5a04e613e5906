package api

import (
	"net/http"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/gst"
)

const maxInvoices = 500

func (s *server) addInvoice(r *request) error {
	body, id, err := r.newDocument()
	if err != nil {
		return err
	}
	sale := billing.Sale{
		CustomerID: body.text("customerId"), Date: body.text("date"), PlaceOfSupply: body.state("placeOfSupply"),
		DeliveryAddress: body.text("deliveryAddress"), Note: body.text("note"),
		PricesIncludeTax: body.flag("pricesIncludeTax"), RoundToRupee: body.flag("roundToRupee"),
		Discount: body.paise("discount", ledger.BadDiscount), Paid: body.paise("paid", ledger.BadPayment), PaidMode: body.text("paidMode"),
	}
	for _, line := range body.lines() {
		line.need("unitPrice", ledger.BadPrice)
		sale.Items = append(sale.Items, gst.Item{
			Name: line.text("name"), HSN: line.text("hsn"), Unit: line.text("unit"),
			QuantityMilli: line.scaled("quantity", 3, ledger.BadQuantity), UnitPricePaise: line.paise("unitPrice", ledger.BadPrice),
			RateBp: line.scaled("gstRate", 2, ledger.BadRate), DiscountBp: line.scaled("discountPercent", 2, ledger.BadDiscount),
		})
	}
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.IssueInvoice(r.ctx, r.actor(), id, sale)
	if err != nil {
		return err
	}
	return s.answerInvoice(r, createdOrRepeated(effect), id)
}

func (s *server) addCreditNote(r *request) error {
	body, id, err := r.newDocument()
	if err != nil {
		return err
	}
	credit := billing.Credit{
		Reason: body.text("reason"), Amount: body.paise("amount", ledger.BadAmount),
		Refund: body.paise("refund", ledger.BadPayment), RefundMode: body.text("refundMode"),
	}
	for _, line := range body.lines() {
		credit.Returns = append(credit.Returns, billing.Return{
			Line: int(line.scaled("line", 0, ledger.BadValue)), QuantityMilli: line.scaled("quantity", 3, ledger.BadQuantity),
		})
	}
	// With neither, all of the invoice is credited, which nobody who sends a zero or an empty list can mean.
	if body.has("amount") && credit.Amount == 0 {
		body.refuse("amount", ledger.BadAmount)
	}
	if body.has("lines") && len(credit.Returns) == 0 {
		body.refuse("lines", ledger.BadLines)
	}
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.IssueCreditNote(r.ctx, r.actor(), id, r.http.Param("id"), credit)
	if err != nil {
		return err
	}
	return s.answerInvoice(r, createdOrRepeated(effect), id)
}

func (s *server) cancelInvoice(r *request) error {
	var body struct {
		Reason      string `json:"reason"`
		KeepPayment bool   `json:"keepPayment"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	if _, err := s.Book.CancelInvoice(r.ctx, r.actor(), r.http.Param("id"), body.Reason, body.KeepPayment); err != nil {
		return err
	}
	return s.showInvoice(r)
}

func (s *server) showInvoice(r *request) error {
	return s.answerInvoice(r, http.StatusOK, r.http.Param("id"))
}

func (s *server) answerInvoice(r *request, status int, id string) error {
	var bill book.Bill
	err := s.Book.Read(r.ctx, r.signIn.User.ShopID, func(shop *book.Reader) (err error) {
		bill, err = shop.Bill(r.ctx, id)
		return err
	})
	if err != nil {
		return err
	}
	return r.answer(status, invoiceOf(bill))
}

func (s *server) listInvoices(r *request) error {
	limit, err := r.limit(maxInvoices, maxInvoices)
	if err != nil {
		return err
	}
	customerID := r.http.Query("customerId")
	if _, err := ledger.ParseID("customerId", customerID); err != nil && customerID != "" {
		return err
	}
	var bills []book.Bill
	var next string
	err = s.Book.Read(r.ctx, r.signIn.User.ShopID, func(shop *book.Reader) (err error) {
		bills, next, err = shop.Bills(r.ctx, customerID, r.http.Query("cursor"), limit)
		return err
	})
	if err != nil {
		return err
	}
	return r.answerPage(each(bills, invoiceOf), next)
}
