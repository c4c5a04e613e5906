package ledger

import (
	"regexp"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

// Item is one of the shop's goods. A bill's line may name it, and keeps what it printed whatever becomes of it.
type Item struct {
	ID               string      `json:"id"`
	Name             string      `json:"name"`
	Unit             string      `json:"unit"`
	SalePricePaise   money.Paise `json:"salePricePaise"`
	PriceIncludesTax bool        `json:"priceIncludesTax"`
	// CostPricePaise is for one unit, less any tax that the shop claims back. Zero is not known.
	CostPricePaise money.Paise `json:"costPricePaise"`
	HSN            string      `json:"hsn"`
	RateBp         int64       `json:"rateBp"`
	Barcode        string      `json:"barcode"`
	// LowStockMilli is the stock at which to buy more. Zero is no such level.
	LowStockMilli int64 `json:"lowStockMilli"`
	Archived      bool  `json:"archived"`
	Trail
}

// KindItem declares Item.
var KindItem = declare(declaration[Item]{
	name: "item", table: "items",
	id: func(i *Item) *string { return &i.ID },
	fields: fields[Item]{
		textField("name", func(i *Item) *string { return &i.Name }, rules.Required(refusal.ItemNameRequired, rules.UpTo(bounds.MaxName))),
		textField("unit", func(i *Item) *string { return &i.Unit }, rules.UpTo(bounds.MaxUnit)),
		numberField("salePricePaise", func(i *Item) *money.Paise { return &i.SalePricePaise }, 0, money.MaxAmount, refusal.BadPrice),
		flagField("priceIncludesTax", func(i *Item) *bool { return &i.PriceIncludesTax }),
		numberField("costPricePaise", func(i *Item) *money.Paise { return &i.CostPricePaise }, 0, money.MaxAmount, refusal.BadPrice),
		textField("hsn", func(i *Item) *string { return &i.HSN }, rules.Optional(rules.Code(hsnLayout, refusal.BadHSN))),
		numberField("rateBp", func(i *Item) *int64 { return &i.RateBp }, 0, bounds.MaxRateBp, refusal.BadRate),
		textField("barcode", func(i *Item) *string { return &i.Barcode }, rules.Optional(cleanBarcode)),
		numberField("lowStockMilli", func(i *Item) *int64 { return &i.LowStockMilli }, 0, bounds.MaxQuantityMilli, refusal.BadQuantity),
		flagField("archived", func(i *Item) *bool { return &i.Archived }),
	},
	mutations: []mutation{v1[Add[Item]](), v1[Edit[Item]]()},
	// A price means little apart from its unit and from whether it includes tax.
	conflicts: wholeEdit,
	least:     leastRoles{add: Manager, change: Manager},
	summary:   func(i Item) any { return map[string]any{"name": i.Name} },
})

var (
	barcodeLayout = regexp.MustCompile(`^[!-~]{1,48}$`)
	// A spreadsheet shows a long number as 8.90103E+12, and has then lost its last digits.
	roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
)

func cleanBarcode(text string) (string, refusal.Code) {
	text, code := rules.Code(barcodeLayout, refusal.BadBarcode)(text)
	if roundedNumber.MatchString(text) {
		return "", refusal.BarcodeRounded
	}
	return text, code
}

// CheckItem puts an item through the rule of each field, and gives it as it would be stored.
func CheckItem(item Item) (Item, error) {
	err := declared[Item]().check(&item)
	return item, err
}

// ValuesOfItem gives an item's fields, as Add and Edit take them.
func ValuesOfItem(item Item) Values { return declared[Item]().all(&item) }
