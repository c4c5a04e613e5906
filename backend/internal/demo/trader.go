package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bahi/backend/internal/book"
	"bahi/backend/internal/items"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/billing"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/money"
	"bahi/sync/journal"
)

// Trader is the Owner's wholesale shop, which is registered for GST.
const Trader = "Namuna Traders"

// tradingDays reach back over a whole month, whatever today is, so that the accountant's pack has one.
const tradingDays = 64

// The GSTINs, the bank and its IFSC are invented.
var (
	traderShop = ledger.Profile{
		BusinessName: Trader, Address: "31 Grain Market, Ludhiana, Punjab", Phone: "5550100200", GSTNumber: "03ZZZPZ0001Z1ZJ",
		BillTerms: "Goods are taken back within 7 days, with this bill.",
	}
	traderProfile = ledger.Values{
		"businessType": "Wholesale", "category": "Grocery", "plan": "premium", "usesStock": true, "usesCheques": true,
		"bankHolder": Trader, "bankName": "Namuna Bank", "bankAccount": "000000123456", "bankIfsc": "ZZZZ0000001",
		"address": traderShop.Address, "phone": traderShop.Phone, "gstNumber": traderShop.GSTNumber, "billTerms": traderShop.BillTerms,
	}
	buyers = []ledger.Customer{
		{Name: "Kalpit General Store", Phone: "5550100201", Address: "Model Town, Ludhiana", GSTIN: "03ZZZFZ0002Z1Z3", CreditDays: 15, Kind: ledger.Buyer},
		{Name: "ਗਿੱਲ ਕਰਿਆਨਾ", Phone: "5550100202", Address: "ਸਾਹਨੇਵਾਲ", CreditDays: 7, Kind: ledger.Buyer},
		{Name: "Misal Supermart", Phone: "5550100203", Address: "Ambala Cantt, Haryana", GSTIN: "06ZZZFZ0003Z1ZW", CreditDays: 30, Kind: ledger.Buyer},
		{Name: "शर्मा भोजनालय", Phone: "5550100204", Address: "बस अड्डा", CreditDays: 7, Kind: ledger.Buyer},
	}
	mill        = ledger.Customer{Name: "Udaharan Foods", Phone: "5550100211", Address: "Khanna, Punjab", GSTIN: "03ZZZFZ0004Z1Z1", Kind: ledger.Supplier}
	distributor = ledger.Customer{Name: "Farzi Distributors", Phone: "5550100212", Address: "Karnal, Haryana", GSTIN: "06ZZZFZ0005Z1ZU", Kind: ledger.Supplier}
)

// A ware is an item, with its prices in rupees before tax.
type ware struct {
	name, unit, hsn string
	rateBp          int64
	cost, price     money.Paise
	from            *ledger.Customer
}

var wares = []ware{
	{"Atta 10 kg", "BAG", "1101", 500, 322, 355, &mill},
	{"Basmati rice 5 kg", "BAG", "1006", 500, 410, 470, &mill},
	{"ਸਰ੍ਹੋਂ ਦਾ ਤੇਲ 1 l", "BTL", "1514", 500, 142, 158, &mill},
	{"चीनी", "KGS", "1701", 500, 39, 42, &mill},
	{"Moong dal, loose", "KGS", "0713", 0, 94, 108, &mill},
	{"Tea 500 g", "PAC", "0902", 500, 188, 225, &distributor},
	{"Washing powder 1 kg", "PAC", "3402", 1800, 86, 104, &distributor},
	{"Floor cleaner 1 l", "BTL", "3402", 1800, 118, 148, &distributor},
	{"Salt 1 kg", "PAC", "2501", 0, 19, 24, &distributor},
	// The last two are not bought again, and so run low.
	{"Desi ghee 1 l", "TIN", "0405", 500, 525, 590, nil},
	{"Mosquito coils", "BOX", "3808", 1800, 31, 40, nil},
}

// trading is a story that keeps track of what the shop has and is owed.
type trading struct {
	*story
	// ids are by the name of a party.
	ids   map[string]string
	left  []int64
	owed  map[string]money.Paise
	last  map[string]string
	fault error
}

// FillTrader writes two months of a GST wholesaler into a new book: items, purchases, bills, counts and cheques.
func FillTrader(ctx context.Context, books *book.Book, owner journal.Actor, now time.Time) error {
	t := trading{story: newStory(now), ids: map[string]string{}, owed: map[string]money.Paise{}, last: map[string]string{}}
	t.open()
	for ago := tradingDays - 1; ago >= 0; ago-- {
		switch ago % 10 {
		case 8:
			t.buy(ago, mill)
		case 3:
			t.buy(ago, distributor)
		}
		buyer := buyers[ago%len(buyers)]
		t.sell(ago, 11, buyer)
		t.sell(ago, 14, ledger.Customer{})
		if ago%7 == 2 {
			t.settle(ago, buyer)
		}
		if ago == 6 {
			t.count(t.at(ago, 19), 2, t.left[2]-2, "damaged", "Two bottles leaked")
		}
	}
	for _, supplier := range []ledger.Customer{mill, distributor} {
		t.cheque(t.at(0, 17), supplier, ledger.Given, -t.owed[supplier.Name]/2/rupee*rupee, 5)
	}
	t.cheque(t.at(0, 18), buyers[2], ledger.Received, t.owed[buyers[2].Name]/2/rupee*rupee, 0)
	if t.fault != nil {
		return t.fault
	}
	return t.write(ctx, books, owner)
}

func (t *trading) open() {
	t.do(t.at(tradingDays, 6), ledger.EditProfile{Fields: traderProfile})
	for _, party := range append([]ledger.Customer{mill, distributor}, buyers...) {
		t.ids[party.Name] = t.addCustomer(tradingDays, ledger.Values{
			"name": party.Name, "phone": party.Phone, "address": party.Address, "gstin": party.GSTIN, "kind": party.Kind,
			"creditDays": money.Paise(party.CreditDays),
		})
	}
	t.left = make([]int64, len(wares))
	for i, w := range wares {
		t.do(t.at(tradingDays, 9), ledger.Add[ledger.Item]{ID: items.ID(w.name, 0), Fields: ledger.ValuesOfItem(ledger.Item{
			Name: w.name, Unit: w.unit, HSN: w.hsn, RateBp: w.rateBp, SalePricePaise: w.price * rupee, CostPricePaise: w.cost * rupee,
			Barcode: fmt.Sprint(20001 + i), LowStockMilli: 15_000,
		})})
		t.count(t.at(tradingDays, 10), i, 90, ledger.OpeningStock, "")
	}
}

func (t *trading) count(at time.Time, ware int, units int64, cause, note string) {
	fields := ledger.Values{
		"itemId": items.ID(wares[ware].name, 0), "date": calendar.DateInIndia(at), "quantityMilli": money.Paise(1000 * units), "cause": cause, "note": note,
	}
	if cause == ledger.OpeningStock {
		fields["unitCostPaise"] = wares[ware].cost * rupee
	}
	t.left[ware] = units
	t.do(at, ledger.Add[ledger.StockCount]{ID: ledger.NewID(), Fields: fields})
}

func (w ware) line(units int64, price money.Paise) gst.Item {
	return gst.Item{ItemID: items.ID(w.name, 0), Name: w.name, HSN: w.hsn, Unit: w.unit, RateBp: w.rateBp, QuantityMilli: 1000 * units, UnitPricePaise: price}
}

// buy fills up what a supplier sells, and pays for their last bill.
func (t *trading) buy(ago int, supplier ledger.Customer) {
	at := t.at(ago, 9)
	if due := -t.owed[supplier.Name]; due > 0 {
		t.addEntry(at, t.ids[supplier.Name], ledger.Given, due, "General", ledger.ModeBank, "")
	}
	buying := billing.Buying{Sale: billing.Sale{CustomerID: t.ids[supplier.Name], RoundToRupee: true}, Number: fmt.Sprint(4200 - 3*ago)}
	for i, w := range wares {
		if units := (120 - t.left[i]) / 10 * 10; w.from != nil && w.from.Name == supplier.Name && units > 0 {
			buying.Items = append(buying.Items, w.line(units, w.cost*money.Paise(98+t.dice.IntN(6))/50*50))
			t.left[i] += units
		}
	}
	bought, err := buying.Under(billing.PurchaseHeading(traderShop, supplier, calendar.DateInIndia(at)))
	t.fault, t.owed[supplier.Name] = errors.Join(t.fault, err), -bought.Totals.Payable
	t.do(at, ledger.AddPurchase{ID: ledger.NewID(), Fields: bought})
}

// sell bills a buyer on credit, or a walk-in who pays at once. Now and then something comes back.
func (t *trading) sell(ago, hour int, buyer ledger.Customer) {
	at, id := t.at(ago, hour), ledger.NewID()
	sale := billing.Sale{CustomerID: t.ids[buyer.Name], RoundToRupee: true}
	picked, most := t.dice.Perm(len(wares))[:3], 3
	if buyer.Name != "" {
		most = 12
	}
	for _, i := range picked {
		if units := min(int64(1+t.dice.IntN(most)), t.left[i]-int64(i%2*6)); units > 0 {
			sale.Items = append(sale.Items, wares[i].line(units, wares[i].price*rupee))
			t.left[i] -= units
		}
	}
	// It has no HSN, which gives the accountant's pack something to point out.
	if ago%32 == 0 && buyer.GSTIN != "" {
		sale.Items = append(sale.Items, gst.Item{Name: "Cartage", QuantityMilli: 1000, UnitPricePaise: 150 * rupee, RateBp: 1800})
	}
	bill, err := sale.Under(billing.WithTerms(billing.Heading(traderShop, buyer, calendar.DateInIndia(at)), traderShop, buyer))
	if buyer.Name == "" {
		bill.PaidPaise, bill.PaidMode = bill.Totals.Payable, []string{ledger.ModeCash, ledger.ModeUPI}[ago%2]
	}
	t.issue(at, id, &bill, err)
	t.owed[buyer.Name] += bill.Totals.Payable
	if ago%20 == 12 && buyer.Name != "" && err == nil {
		credit := billing.Credit{Returns: []billing.Return{{Line: 1, QuantityMilli: 1000}}, Reason: "Wrong size"}
		note, err := credit.Against(ledger.Invoice{ID: id, Printed: bill}, nil, bill.Date)
		t.issue(t.at(ago, hour+1), ledger.NewID(), &note, err)
		t.owed[buyer.Name] -= note.Totals.Payable
		t.left[slices.IndexFunc(wares, func(w ware) bool { return w.name == bill.Lines[0].Name })]++
	}
}

func (t *trading) issue(at time.Time, id string, p *ledger.Printed, err error) {
	series := gst.Series("NT", calendar.DateInIndia(at), p.IsCreditNote())
	p.Number = gst.NumberAfter(series, t.last[series])
	t.last[series], t.fault = p.Number, errors.Join(t.fault, err)
	t.do(at, ledger.AddInvoice{ID: id, Fields: *p})
}

// settle takes most of a due: in cash from a small buyer, and from a registered one by a cheque, of which one bounces.
func (t *trading) settle(ago int, buyer ledger.Customer) {
	amount := t.owed[buyer.Name] * 9 / 10 / (100 * rupee) * (100 * rupee)
	if buyer.GSTIN == "" {
		t.addEntry(t.at(ago, 17), t.ids[buyer.Name], ledger.Received, amount, "General", ledger.ModeCash, "")
		t.owed[buyer.Name] -= amount
		return
	}
	id, status := t.cheque(t.at(ago, 17), buyer, ledger.Received, amount, 1), ledger.ChequeBounced
	if ago != 16 {
		status, t.owed[buyer.Name] = ledger.ChequeCleared, t.owed[buyer.Name]-amount
	}
	at := t.at(ago-2, 10)
	t.do(at, ledger.Edit[ledger.Cheque]{ID: id, Fields: ledger.Values{"status": status, "statusDate": calendar.DateInIndia(at)}})
}

// cheque is held, and dated so many days after it was written.
func (t *trading) cheque(at time.Time, party ledger.Customer, way string, amount money.Paise, days int) string {
	id := ledger.NewID()
	t.do(at, ledger.Add[ledger.Cheque]{ID: id, Fields: ledger.Values{
		"customerId": t.ids[party.Name], "type": way, "amountPaise": amount, "number": fmt.Sprint(100_000 + t.dice.IntN(900_000)),
		"bank": "Namuna Bank", "date": calendar.DateInIndia(at.AddDate(0, 0, days)), "status": ledger.ChequeHeld,
	}})
	return id
}
