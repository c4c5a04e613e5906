package ledger

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/gst"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

var hsnLayout = regexp.MustCompile(`^(\d\d){2,4}$`)

// A checker keeps the first fault that it meets.
type checker struct{ err error }

func (c *checker) that(isSo bool, otherwise refusal.Code, field string) {
	if !isSo && c.err == nil {
		c.err = refusal.OfField(otherwise, field)
	}
}

func (c *checker) text(field string, text *string, rule rules.Rule) {
	clean, code := rule(*text)
	c.that(code == "", code, field)
	*text = clean
}

func (c *checker) party(field string, p *Party) {
	c.text(field+".name", &p.Name, rules.UpTo(bounds.MaxName))
	c.text(field+".address", &p.Address, rules.UpTo(bounds.MaxAddress))
	c.text(field+".phone", &p.Phone, rules.UpTo(bounds.MaxPhone))
	c.text(field+".gstin", &p.GSTIN, rules.Optional(rules.BuyerGSTIN))
	c.text(field+".state", &p.State, rules.Optional(rules.State))
}

// LineField names a field of one line, counted from 0, as the REST routes spell it.
func LineField(line int, name string) string { return fmt.Sprintf("lines.%d.%s", line, name) }

func (c *checker) item(p *Printed, line int, item *gst.Item) {
	c.text(LineField(line, "name"), &item.Name, rules.Required(refusal.ItemNameRequired, rules.UpTo(bounds.MaxName)))
	c.text(LineField(line, "hsn"), &item.HSN, rules.Optional(rules.Code(hsnLayout, refusal.BadHSN)))
	c.text(LineField(line, "unit"), &item.Unit, rules.UpTo(bounds.MaxUnit))
	c.text(LineField(line, "itemId"), &item.ItemID, rules.Optional(rules.ID))
	// A cut in price returns nothing.
	hasQuantity := item.QuantityMilli > 0 || item.QuantityMilli == 0 && p.IsCreditNote()
	c.that(hasQuantity && item.QuantityMilli <= bounds.MaxQuantityMilli, refusal.BadQuantity, LineField(line, "quantity"))
	c.that(item.UnitPricePaise >= 0 && item.UnitPricePaise <= money.MaxAmount, refusal.BadPrice, LineField(line, "unitPrice"))
	c.that(item.RateBp == 0 || item.RateBp > 0 && item.RateBp <= bounds.MaxRateBp && p.Dealer == RegularDealer, refusal.BadRate, LineField(line, "gstRate"))
	c.that(item.DiscountBp >= 0 && item.DiscountBp <= gst.WholeBp, refusal.BadDiscount, LineField(line, "discountPercent"))
}

// Cleaned checks what an invoice and a purchase have alike, but for the sums, and gives the texts as they are stored.
func (p Printed) Cleaned() (Printed, error) {
	var c checker
	c.text("date", &p.Date, rules.Date)
	c.text("dealer", &p.Dealer, rules.OneOf(RegularDealer, CompositionDealer, Unregistered))
	c.party("seller", &p.Seller)
	c.text("customerId", &p.CustomerID, rules.Optional(rules.ID))
	c.party("buyer", &p.Buyer)
	c.text("deliveryAddress", &p.DeliveryAddress, rules.UpTo(bounds.MaxAddress))
	c.text("placeOfSupply", &p.PlaceOfSupply, rules.Optional(rules.State))
	c.text("paidMode", &p.PaidMode, rules.OneOf(ModeCash, ModeUPI, ModeBank))
	c.text("againstId", &p.AgainstID, rules.Optional(rules.ID))
	if p.IsCreditNote() {
		c.text("reason", &p.Note, rules.Required(refusal.InvoiceReasonRequired, rules.UpTo(bounds.MaxReason)))
		c.text("againstDate", &p.AgainstDate, rules.Date)
		c.that(p.Date >= p.AgainstDate, refusal.BadDate, "date")
	} else {
		c.text("note", &p.Note, rules.UpTo(bounds.MaxNote))
		c.that(p.AgainstNumber+p.AgainstDate == "", refusal.BadValue, "againstId")
	}
	c.that(len(p.Lines) > 0 && len(p.Lines) <= bounds.MaxInvoiceLines, refusal.BadLines, "lines")
	p.Lines = slices.Clone(p.Lines)
	for i := 0; i < len(p.Lines) && c.err == nil; i++ {
		c.item(&p, i, &p.Lines[i].Item)
	}
	return p, c.err
}

// Checked puts a document through every rule. It needs no other row, so the order of arrival decides nothing.
func (p Printed) Checked() (Printed, error) {
	p, err := p.Cleaned()
	if err != nil {
		return p, err
	}
	var c checker
	c.that((p.Dealer == Unregistered) == (p.Seller.GSTIN == ""), refusal.BadGSTIN, "seller.gstin")
	if p.IsCreditNote() {
		c.text("againstNumber", &p.AgainstNumber, rules.Shaped(gst.LongestNumber, gst.NumberLayout, refusal.BadNumber))
	}
	c.that(gst.IsNumber(p.Number, p.Date, p.IsCreditNote()), refusal.BadNumber, "number")
	c.text("terms", &p.Terms, rules.UpTo(bounds.MaxTerms))
	c.that(p.DueDate == "" || p.mayFallDueOn(p.DueDate), refusal.BadDueDate, "dueDate")
	due, addsUp := p.totalsDue()
	isRounded := p.Totals == due || p.IsCreditNote() && p.Totals.RoundOff > -100 && p.Totals.RoundOff < 100
	c.that(addsUp && isRounded, refusal.WrongSums, "lines")
	c.payable(p)
	return p, c.err
}

// The bound lets the round find every debt that is not due yet without reading the whole book.
func (p Printed) mayFallDueOn(date string) bool {
	return calendar.IsDate(date) && date >= p.Date && date <= calendar.DaysAfter(p.Date, bounds.MaxCreditDays) && p.CustomerID != "" && !p.IsCreditNote()
}

func (c *checker) payable(p Printed) {
	c.that(p.Totals.Payable.FitsAnEntry(), refusal.BadTotal, "lines")
	c.that(p.PaidPaise >= 0 && p.PaidPaise <= p.Totals.Payable, refusal.BadPayment, "paid")
}

// Priced gives an invoice with the figures of its lines' items, which must have passed their own rules.
func (p Printed) Priced(discount money.Paise) (_ Printed, err error) {
	items := make([]gst.Item, len(p.Lines))
	for i, line := range p.Lines {
		items[i] = line.Item
	}
	switch p.Lines, p.Totals, err = p.terms().Price(items, discount); {
	case errors.Is(err, gst.ErrTooLarge):
		return p, refusal.OfField(refusal.BadTotal, "lines")
	case err != nil:
		return p, refusal.OfField(refusal.BadDiscount, "discount")
	}
	return p, nil
}

// totalsDue gives the totals that follow from the lines, and tells whether all but the round-off is as it should be.
func (p Printed) totalsDue() (due gst.Totals, addsUp bool) {
	t := p.Totals
	if p.IsCreditNote() {
		sums := gst.AddUp(p.Lines)
		due = gst.Totals{Amounts: sums, Payable: sums.Total}
		addsUp = !slices.ContainsFunc(p.Lines, func(line gst.Line) bool {
			return !p.terms().IsFairCredit(line) || line.AgainstLine < 1 || line.AgainstLine > bounds.MaxInvoiceLines
		})
	} else {
		ours, err := p.Priced(t.BillDiscount)
		due, addsUp = ours.Totals, err == nil && slices.Equal(ours.Lines, p.Lines)
	}
	return due, addsUp && t.Amounts == due.Amounts && t.Payable == t.Total+t.RoundOff
}
