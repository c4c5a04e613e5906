package api

import (
	"cmp"
	"io"
	"net/http"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/pricelist"
	"bahi/backend/internal/items"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/stock"
)

type itemJSON struct {
	ID               string      `json:"id"`
	Name             string      `json:"name"`
	Unit             string      `json:"unit"`
	SalePrice        json.Number `json:"salePrice"`
	PriceIncludesTax bool        `json:"priceIncludesTax"`
	CostPrice        json.Number `json:"costPrice"`
	HSN              string      `json:"hsn"`
	GSTRate          json.Number `json:"gstRate"`
	Barcode          string      `json:"barcode"`
	LowStock         json.Number `json:"lowStock"`
	Stock            json.Number `json:"stock"`
	Archived         bool        `json:"archived"`
	CreatedAt        string      `json:"createdAt"`
}

func itemOf(i ledger.Item, left *stock.Sum) itemJSON {
	return itemJSON{
		ID: i.ID, Name: i.Name, Unit: i.Unit, SalePrice: web.Rupees(i.SalePricePaise), PriceIncludesTax: i.PriceIncludesTax,
		CostPrice: web.Rupees(i.CostPricePaise), HSN: i.HSN, GSTRate: json.Number(money.FormatDecimal(i.RateBp, 2)), Barcode: i.Barcode,
		LowStock: thousandths(i.LowStockMilli), Archived: i.Archived, CreatedAt: i.CreatedAt,
		Stock: thousandths(left.LeftMilli(i.ID)),
	}
}

// itemNumbers are the fields that REST has in other units than the book.
var itemNumbers = []struct {
	name, field string
	decimals    int
	most        int64
	otherwise   refusal.Code
}{
	{"salePrice", "salePricePaise", 2, int64(money.MaxAmount), refusal.BadPrice},
	{"costPrice", "costPricePaise", 2, int64(money.MaxAmount), refusal.BadPrice},
	{"gstRate", "rateBp", 2, bounds.MaxRateBp, refusal.BadRate},
	{"lowStock", "lowStockMilli", 3, bounds.MaxQuantityMilli, refusal.BadQuantity},
}

// itemFields gives those that were sent.
func (d document) itemFields() ledger.Values {
	values := d.Values("name", "unit")
	for name := range d.Values("priceIncludesTax", "archived") {
		values[name] = d.flag(name)
	}
	// These are easily sent as numbers.
	for name, value := range d.Values("hsn", "barcode") {
		if values[name] = value; value == nil && json.Unmarshal(d.Form[name], new(uint64)) == nil {
			values[name] = d.Digits(name)
		}
	}
	for _, number := range itemNumbers {
		if _, sent := d.Form[number.name]; sent {
			parts := d.scaled(number.name, number.decimals, number.otherwise)
			if values[number.field] = money.Paise(parts); parts < 0 || parts > number.most {
				d.refuse(number.name, number.otherwise)
			}
		}
	}
	return values
}

// openingStock gives nil if none was sent.
func (d document) openingStock(item ledger.Add[ledger.Item], today string) ledger.Command {
	if !d.has("openingStock") {
		return nil
	}
	quantityMilli, date := d.scaled("openingStock", 3, refusal.BadQuantity), d.text("openingDate")
	if quantityMilli < 0 || quantityMilli > bounds.MaxQuantityMilli {
		d.refuse("openingStock", refusal.BadQuantity)
	}
	if date != "" && (!calendar.IsDate(date) || date > today) {
		d.refuse("openingDate", refusal.BadDate)
	}
	cost, _ := item.Fields["costPricePaise"].(money.Paise)
	return ledger.AddOpeningStock(ledger.Item{ID: item.ID, CostPricePaise: cost}, quantityMilli, date)
}

func (s *server) addItem(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	body.need("name", refusal.ItemNameRequired)
	body.need("salePrice", refusal.BadPrice)
	command := ledger.Add[ledger.Item]{ID: id, Fields: body.itemFields()}
	opening := body.openingStock(command, s.Book.Today())
	if *body.fault != nil {
		return *body.fault
	}
	var effect ledger.Effect
	err = s.Book.Apply(r.Ctx, r.Actor(), func(w *book.Writer) (err error) {
		if effect, err = items.Save(r.Ctx, s.Book, w, command); err == nil && opening != nil {
			_, err = w.DoOne(r.Ctx, opening)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.answerItem(r, createdOrRepeated(effect), id)
}

func (s *server) editItem(r *web.Request) error {
	id, badID := r.PathID(refusal.ItemNotFound)
	sent, err := r.Form()
	body := document{sent, -1, new(error)}
	command := ledger.Edit[ledger.Item]{ID: id, Fields: body.itemFields()}
	if err := cmp.Or(badID, err, *body.fault); err != nil {
		return err
	}
	err = s.Book.Apply(r.Ctx, r.Actor(), func(w *book.Writer) error {
		_, err := items.Save(r.Ctx, s.Book, w, command)
		return err
	})
	if err != nil {
		return err
	}
	return s.answerItem(r, http.StatusOK, id)
}

func (s *server) showItem(r *web.Request) error {
	return s.answerItem(r, http.StatusOK, r.HTTP.Param("id"))
}

func (s *server) answerItem(r *web.Request, status int, id string) error {
	item, err := s.shop(r).Item(r.Ctx, id)
	if err != nil {
		return err
	}
	left, err := s.shop(r).Stock(r.Ctx, item.ID)
	if err != nil {
		return err
	}
	return r.Answer(status, itemOf(item, left))
}

func (s *server) listItems(r *web.Request) error {
	return r.AnswerList(func(list *web.JSONList) error {
		left, err := s.shop(r).Stock(r.Ctx, "")
		if err != nil {
			return err
		}
		return s.shop(r).Each(r.Ctx, ledger.KindItem, func(row ledger.Row) error { return list.Add(itemOf(*row.(*ledger.Item), left)) })
	})
}

func (s *server) importItems(r *web.Request) error {
	file, fields, err := r.ReceiveFile("file", pricelist.MaxBytes, refusal.ImportRequired)
	if err != nil {
		return err
	}
	defer file.Close()
	asked := pricelist.Request{Content: io.NewSectionReader(file, 0, file.Size()), StillWorking: r.ResetTimeout}
	if asked.DryRun, err = fields.DryRun(); err != nil {
		return err
	}
	if asked.Mapping, err = pricelist.ReadMapping(fields.Get("mapping")); err != nil {
		return err
	}
	if err := r.AcquireLongSlot(s.limits.Imports); err != nil {
		return err
	}
	r.Timeout.Stop() // no database is waited for while the file is read
	return r.Reply(pricelist.Import(r.Ctx, s.Book, r.Actor(), asked))
}
