package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/deliveries"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
)

type standingOrderJSON struct {
	ID         string      `json:"id"`
	CustomerID string      `json:"customerId"`
	Name       string      `json:"name"`
	Unit       string      `json:"unit"`
	Quantity   json.Number `json:"quantity"`
	UnitPrice  json.Number `json:"unitPrice"`
	StartDate  string      `json:"startDate"`
	EndDate    *string     `json:"endDate"`
	Repeat     string      `json:"repeat"`
	Weekdays   []int       `json:"weekdays"`
	DayOfMonth int64       `json:"dayOfMonth"`
	Place      int64       `json:"place"`
	Archived   bool        `json:"archived"`
	Pauses     []pauseJSON `json:"pauses"`
	CreatedAt  string      `json:"createdAt"`
}

type pauseJSON struct {
	ID        string  `json:"id"`
	StartDate string  `json:"startDate"`
	EndDate   *string `json:"endDate"`
}

func (s *server) standingOrderOf(o deliveries.Order) standingOrderJSON {
	quantityMilli, rate := o.TermsOn(s.Book.Today())
	pauses := slices.DeleteFunc(slices.Clone(o.Changes), func(c ledger.OrderChange) bool { return c.Purpose != ledger.Pause })
	return standingOrderJSON{
		ID: o.ID, CustomerID: o.CustomerID, Name: o.Name, Unit: o.Unit, Quantity: thousandths(quantityMilli), UnitPrice: web.Rupees(rate),
		StartDate: o.StartDate, EndDate: web.OrNull(o.EndDate), Repeat: o.Repeat, DayOfMonth: o.DayOfMonth,
		Weekdays: web.Each([]byte(o.Weekdays), func(digit byte) int { return int(digit - '0') }),
		Place:    o.Place, Archived: o.Archived, CreatedAt: o.CreatedAt,
		Pauses: web.Each(pauses, func(c ledger.OrderChange) pauseJSON { return pauseJSON{c.ID, c.StartDate, web.OrNull(c.EndDate)} }),
	}
}

func thousandths(milli int64) json.Number { return json.Number(money.FormatDecimal(milli, 3)) }

// orderFields gives those of an order's changeable fields that were sent.
func (d document) orderFields() ledger.Values {
	fields := d.Values("name", "unit", "startDate", "endDate")
	if d.has("quantity") {
		fields["quantityMilli"] = money.Paise(d.within("quantity", 3, 1, bounds.MaxDeliveryMilli, refusal.BadDeliveryQuantity))
	}
	if d.has("unitPrice") {
		fields["ratePaise"] = money.Paise(d.within("unitPrice", 2, 1, int64(bounds.MaxDeliveryRate), refusal.BadDeliveryRate))
	}
	if d.has("place") {
		fields["place"] = money.Paise(d.scaled("place", 0, refusal.BadValue))
	}
	if d.has("archived") {
		fields["archived"] = d.flag("archived")
	}
	if d.has("dayOfMonth") {
		fields["repeat"], fields["dayOfMonth"] = ledger.Monthly, money.Paise(d.scaled("dayOfMonth", 0, refusal.BadValue))
	}
	if d.has("weekdays") {
		fields["repeat"], fields["weekdays"] = ledger.Weekly, d.weekdays()
	}
	if d.has("repeat") {
		fields["repeat"] = d.text("repeat")
	}
	return fields
}

func (d document) weekdays() string {
	var days []int8
	if json.Unmarshal(d.Form["weekdays"], &days) != nil || slices.ContainsFunc(days, func(day int8) bool { return day < 1 || day > 7 }) {
		d.refuse("weekdays", refusal.BadWeekdays)
	}
	return strings.Map(func(digit rune) rune {
		if slices.Contains(days, int8(digit-'0')) {
			return digit
		}
		return -1
	}, ledger.EveryDay)
}

// writeOrder answers with the order as write has left it.
func (s *server) writeOrder(r *web.Request, id string, write func(*book.Writer) (status int, err error)) error {
	var status int
	var order deliveries.Order
	err := s.Book.Apply(r.Ctx, r.Actor(), func(w *book.Writer) (err error) {
		if status, err = write(w); err == nil {
			order, err = deliveries.Find(r.Ctx, &w.Reader, id)
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.Answer(status, s.standingOrderOf(order))
}

func (s *server) addStandingOrder(r *web.Request) error {
	body, id, err := newDocument(r)
	if err != nil {
		return err
	}
	body.need("quantity", refusal.BadDeliveryQuantity)
	body.need("unitPrice", refusal.BadDeliveryRate)
	fields := body.orderFields()
	fields["customerId"] = body.text("customerId")
	if fields["repeat"] == ledger.Monthly {
		body.need("dayOfMonth", refusal.BadValue)
	}
	if *body.fault != nil {
		return *body.fault
	}
	return s.writeOrder(r, id, func(w *book.Writer) (int, error) {
		effect, err := deliveries.Add(r.Ctx, w, id, fields)
		return createdOrRepeated(effect), err
	})
}

func (s *server) editStandingOrder(r *web.Request) error {
	id, err := r.PathID(refusal.StandingOrderNotFound)
	if err != nil {
		return err
	}
	form, err := r.Form()
	body := document{form, -1, &err}
	fields, from := body.orderFields(), body.text("from")
	if err != nil {
		return err
	}
	return s.writeOrder(r, id, func(w *book.Writer) (int, error) {
		return http.StatusOK, deliveries.Change(r.Ctx, w, id, fields, from, s.Book.Today())
	})
}

func (s *server) listStandingOrders(r *web.Request) error {
	var orders []deliveries.Order
	err := s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		orders, err = deliveries.Orders(r.Ctx, shop)
		return err
	})
	return r.Reply(web.Each(orders, s.standingOrderOf), err)
}

func (s *server) pauseStandingOrder(r *web.Request) error {
	orderID, err := r.PathID(refusal.StandingOrderNotFound)
	if err != nil {
		return err
	}
	body, id, err := r.NewRowForm()
	if err != nil {
		return err
	}
	fields := body.Values("startDate", "endDate")
	fields["standingOrderId"], fields["purpose"] = orderID, ledger.Pause
	return s.writeOrder(r, orderID, func(w *book.Writer) (int, error) {
		effect, err := w.DoOne(r.Ctx, ledger.Add[ledger.OrderChange]{ID: id, Fields: fields})
		return createdOrRepeated(effect), err
	})
}

func (s *server) removePause(r *web.Request) error {
	id, err := r.PathID(refusal.OrderChangeNotFound)
	if err == nil {
		_, err = s.Book.Do(r.Ctx, r.Actor(), ledger.Delete[ledger.OrderChange]{ID: id})
	}
	return r.Acknowledge("Pause removed.", err)
}

func (s *server) deliver(r *web.Request) error {
	var body struct {
		Date       string
		Exceptions json.RawMessage
	}
	if err := r.Bind(&body); err != nil {
		return err
	}
	exceptions, err := exceptionsIn(body.Exceptions)
	if err != nil {
		return err
	}
	day, err := deliveries.MarkDay(r.Ctx, s.Book, r.Actor(), body.Date, exceptions)
	differing := web.Each(day.Differing, func(e ledger.Entry) gin.H {
		return gin.H{"standingOrderId": e.StandingOrderID, "quantity": thousandths(deliveries.Delivered(e))}
	})
	return r.Reply(gin.H{"added": day.Added, "skipped": day.Skipped, "differing": differing}, err)
}

const maxExceptions = 20_000

func exceptionsIn(list json.RawMessage) (map[string]int64, error) {
	var counted []skipped
	var lines []web.Form
	if (web.Form{"": list}).Value("") != "" &&
		(json.Unmarshal(list, &counted) != nil || len(counted) > maxExceptions || json.Unmarshal(list, &lines) != nil) {
		return nil, refusal.OfField(refusal.BadValue, "exceptions")
	}
	exceptions := map[string]int64{}
	for i, line := range lines {
		var fault error
		exception := document{line, -1, &fault}
		exception.need("quantity", refusal.BadDeliveryQuantity)
		quantityMilli := exception.within("quantity", 3, 0, bounds.MaxDeliveryMilli, refusal.BadDeliveryQuantity)
		id, err := ledger.ParseID("standingOrderId", exception.Digits("standingOrderId"))
		if earlier, isRepeated := exceptions[id]; isRepeated && earlier != quantityMilli {
			exception.refuse("standingOrderId", refusal.BadValue)
		}
		if code := refusal.CodeOf(cmp.Or(err, fault)); code != "" {
			return nil, refusal.OfField(code, "exceptions."+strconv.Itoa(i))
		}
		exceptions[id] = quantityMilli
	}
	return exceptions, nil
}
