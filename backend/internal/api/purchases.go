package api

import (
	"net/http"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

type purchaseJSON struct {
	ID               string            `json:"id"`
	SupplierID       string            `json:"supplierId"`
	Supplier         ledger.Party      `json:"supplier"`
	BillNumber       string            `json:"billNumber"`
	Date             string            `json:"date"`
	Status           string            `json:"status"`
	AgainstID        *string           `json:"againstId"`
	PricesIncludeTax bool              `json:"pricesIncludeTax"`
	ClaimsTax        bool              `json:"claimsTax"`
	Lines            []invoiceLineJSON `json:"lines"`
	amountsJSON
	RoundOff      json.Number `json:"roundOff"`
	Payable       json.Number `json:"payable"`
	Paid          json.Number `json:"paid"`
	PaidMode      string      `json:"paidMode"`
	Returned      json.Number `json:"returned"`
	Due           json.Number `json:"due"`
	ReturnIDs     []string    `json:"returnIds"`
	Repeats       []string    `json:"repeats"`
	TransactionID string      `json:"transactionId"`
	Note          string      `json:"note"`
	CancelReason  string      `json:"cancelReason"`
	CreatedAt     string      `json:"createdAt"`
}

func purchaseOf(b book.PurchaseBill) purchaseJSON {
	i := invoiceOf(b.Bill)
	return purchaseJSON{
		ID: b.ID, SupplierID: b.CustomerID, Supplier: b.Seller, BillNumber: b.Number, Date: b.Date, Status: i.Status,
		AgainstID: i.AgainstID, PricesIncludeTax: b.PricesIncludeTax, ClaimsTax: b.ClaimsTax, Lines: i.Lines,
		amountsJSON: i.amountsJSON, RoundOff: i.RoundOff, Payable: i.Payable, Paid: i.Paid, PaidMode: b.PaidMode,
		Returned: i.Credited, Due: i.Due, ReturnIDs: i.CreditNoteIDs, Repeats: b.Repeats, TransactionID: ledger.ChargeID(b.ID),
		Note: b.Note, CancelReason: i.CancelReason, CreatedAt: b.CreatedAt,
	}
}

// billNumber takes 118 for "118", since a bill's number is easily sent as a number.
func (d document) billNumber() string {
	if text := string(d.Form["billNumber"]); text != "" && '0' <= text[0] && text[0] <= '9' {
		return text
	}
	return rules.Trim(d.text("billNumber"))
}

func (s *server) addPurchase(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	supplierID, number := body.text("supplierId"), body.billNumber()
	body.need("supplierId", refusal.SupplierRequired)
	if _, err := ledger.ParseID("supplierId", supplierID); err != nil {
		body.refuse("supplierId", refusal.BadID)
	}
	if number == "" {
		body.refuse("billNumber", refusal.BillNumberRequired)
	}
	buying := billing.Buying{
		Sale: saleIn(body), Number: number, Payable: body.paise("payable", refusal.BadTotal),
		ForgoesTax: body.has("claimsTax") && !body.flag("claimsTax"),
	}
	buying.CustomerID = supplierID
	if body.has("payable") && buying.Payable <= 0 {
		body.refuse("payable", refusal.BadTotal)
	}
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.RecordPurchase(r.Ctx, r.Actor(), id, buying)
	if refusal.CodeOf(err) == refusal.CustomerNotFound {
		return refusal.OfField(refusal.CustomerNotFound, "supplierId")
	}
	if err != nil {
		return err
	}
	return s.answerPurchase(r, createdOrRepeated(effect), id)
}

func (s *server) returnPurchase(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	credit, number := creditIn(body), body.billNumber()
	if *body.fault != nil {
		return *body.fault
	}
	effect, err := s.Book.ReturnPurchase(r.Ctx, r.Actor(), id, r.HTTP.Param("id"), number, credit)
	if err != nil {
		return err
	}
	return s.answerPurchase(r, createdOrRepeated(effect), id)
}

func (s *server) cancelPurchase(r *web.Request) error {
	var body struct {
		Reason      string
		KeepPayment bool
	}
	if err := r.Bind(&body); err != nil {
		return err
	}
	if err := s.Book.CancelPurchase(r.Ctx, r.Actor(), r.HTTP.Param("id"), body.Reason, body.KeepPayment); err != nil {
		return err
	}
	return s.showPurchase(r)
}

func (s *server) showPurchase(r *web.Request) error {
	return s.answerPurchase(r, http.StatusOK, r.HTTP.Param("id"))
}

func (s *server) answerPurchase(r *web.Request, status int, id string) error {
	var bill book.PurchaseBill
	err := s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		bill, err = shop.PurchaseBill(r.Ctx, id)
		return err
	})
	if err != nil {
		return err
	}
	return r.Answer(status, purchaseOf(bill))
}

func (s *server) listPurchases(r *web.Request) error {
	limit, err := r.Limit(maxInvoices, maxInvoices)
	if err != nil {
		return err
	}
	supplierID, err := r.QueryID("supplierId")
	if err != nil {
		return err
	}
	var bills []book.PurchaseBill
	var next string
	err = s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		bills, next, err = shop.PurchaseBills(r.Ctx, supplierID, r.HTTP.Query("cursor"), limit)
		return err
	})
	return r.AnswerPage(web.Each(bills, purchaseOf), next, err)
}
