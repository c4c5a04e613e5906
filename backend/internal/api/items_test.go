package api

import (
	"maps"
	"net/url"
	"testing"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
)

func TestAnItemIsAddedOnceChangedAndNamedByABillThatKeepsWhatItPrinted(t *testing.T) {
	t.Parallel()
	shop, asha := dealer(newSite(t))
	oil := obj{"id": ledger.NewID(), "name": " Oil ", "salePrice": "180.50", "gstRate": 5, "hsn": 1514, "barcode": 8901234567890, "lowStock": 1.5}
	id := shop.call("POST /items", oil).want(201).has(obj{"name": "Oil", "salePrice": "180.50", "hsn": "1514", "lowStock": "1.5"}).text("id")
	shop.call("POST /items", oil).want(200)
	bill := shop.issue(obj{"customerId": asha, "lines": []obj{{"itemId": id, "name": "Oil", "quantity": 2, "unitPrice": 180.5}}}).text("id")
	shop.call("PUT /items/"+id, obj{"name": "Mustard oil", "salePrice": 190}).want(200).has(obj{"gstRate": 5, "barcode": "8901234567890"})
	shop.call("GET /items").has(obj{"#": 1, "0.salePrice": 190})
	shop.call("GET /activity").has(obj{"0.item.name": "Mustard oil"})
	shop.call("GET /invoices/" + bill).has(obj{"lines.0.itemId": id, "lines.0.name": "Oil", "payable": 361})
	shop.call("POST /invoices/"+bill+"/credit-notes", obj{"reason": "Leaks"}).want(201).has(obj{"lines.0.itemId": id})

	twin := obj{"name": "Ghee", "salePrice": 1, "barcode": "08901234567890"}
	shop.call("POST /items", twin).refused(409, refusal.BarcodeTaken)
	shop.call("PUT /items/"+id, obj{"archived": true}).want(200)
	shop.call("POST /items", twin).want(201)
	shop.call("PUT /items/"+id, obj{"archived": false}).refused(409, refusal.BarcodeTaken)
}

func TestABadItemIsRefusedByItsField(t *testing.T) {
	t.Parallel()
	shop := newSite(t).owner()
	for _, bad := range []struct {
		field string
		value any
		code  refusal.Code
	}{
		{"name", " ", refusal.ItemNameRequired}, {"salePrice", nil, refusal.BadPrice}, {"salePrice", -1, refusal.BadPrice},
		{"costPrice", 1.005, refusal.BadPrice}, {"gstRate", 41, refusal.BadRate}, {"hsn", "401", refusal.BadHSN},
		{"barcode", "890 123", refusal.BadBarcode}, {"barcode", "8.90103E+12", refusal.BarcodeRounded}, {"barcode", 1.5, refusal.BadValue},
		{"lowStock", "few", refusal.BadQuantity}, {"archived", "yes", refusal.BadValue},
	} {
		item := obj{"name": "Rice", "salePrice": 45}
		maps.Copy(item, obj{bad.field: bad.value})
		shop.call("POST /items", item).refused(400, bad.code).has(obj{"field": bad.field})
	}
	shop.call("GET /items").has(obj{"#": 0})
}

func TestItemsArePreviewedAndImportedOnAPlanThatHasInvoices(t *testing.T) {
	t.Parallel()
	shop := newSite(t, func(o *Options) { o.PlansEnforced = true }).owner()
	file := csvFile("Item,Price,Stock\nRice,45,10\nDal,dear,")
	shop.call("POST /items", obj{"name": "Rice", "salePrice": 45}).refused(403, refusal.PlanLimit)
	shop.call("POST /items/import", file).refused(403, refusal.PlanLimit)
	shop.call("PUT /users/update-plan", obj{"plan": "standard"}).want(200)

	shop.call("POST /items/import", file).want(422).has(obj{"details.stop": "badRows", "details.problems.0.row": 3, "details.added": 1})
	shop.call("POST /items/import?mapping="+url.QueryEscape(`{"columns": {"0": "colour"}}`), file).refused(400, refusal.BadValue)
	skipping := "POST /items/import?mapping=" + url.QueryEscape(`{"skipBadRows": true}`)
	shop.call(skipping+"&dryRun=true", file).want(200).has(obj{"added": 1, "sample.0.stockMilli": 10000})
	shop.call("GET /items").has(obj{"#": 0})
	shop.call(skipping, file).want(200)
	shop.call("GET /items").has(obj{"#": 1, "0.name": "Rice", "0.stock": 10})
	shop.call("GET /activity").has(obj{"0.source": "import"})
}

func TestCodesAreTakenInAnyScriptsDigits(t *testing.T) {
	t.Parallel()
	shop, asha := dealer(newSite(t))
	hinge := obj{"id": ledger.NewID(), "name": "Hinge", "salePrice": 45, "hsn": "૮૩૦૨", "barcode": "८९०१२३४५६७८९०"}
	shop.call("POST /items", hinge).want(201).has(obj{"hsn": "8302", "barcode": "8901234567890"})
	shop.call("POST /items", hinge).want(200)
	shop.call("POST /items", obj{"name": "Bolt", "salePrice": 5, "barcode": hinge["barcode"]}).refused(409, refusal.BarcodeTaken)
	sale := obj{"id": ledger.NewID(), "customerId": asha, "lines": []obj{{"name": "Hinge", "hsn": "૮૩૦૨", "quantity": 1, "unitPrice": 45}}}
	shop.issue(sale).has(obj{"lines.0.hsn": "8302"})
	shop.call("POST /invoices", sale).want(200)
	shop.call("PUT /profile/update", obj{"upiId": "૯૦૦૦૦૦૦૦૦૧@upi"}).want(200).has(obj{"user.upiId": "9000000001@upi"})
}
