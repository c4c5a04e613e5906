package ledger

import (
	"fmt"
	"regexp"
	"slices"
)

var hsnLayout = regexp.MustCompile(`^(\d\d){2,4}$`)

// A checker keeps the first fault that it meets.
type checker struct{ err error }

func (c *checker) that(isSo bool, otherwise Code, field string) {
	if !isSo && c.err == nil {
		c.err = RefuseField(otherwise, field)
	}
}

func (c *checker) text(field string, text *string, rule textRule) {
	clean, code := rule(*text)
	c.that(code == "", code, field)
	*text = clean
}

func (c *checker) party(field string, p *Party) {
	c.text(field+".name", &p.Name, upTo(MaxName))
	c.text(field+".address", &p.Address, upTo(MaxAddress))
	c.text(field+".phone", &p.Phone, upTo(MaxPhone))
	c.text(field+".gstin", &p.GSTIN, optional(cleanBuyerGSTIN))
	c.text(field+".state", &p.State, optional(cleanState))
}

// LineField names a field of one line, counted from 0, as the REST routes spell it.
func LineField(line int, name string) string { return fmt.Sprintf("lines.%d.%s", line, name) }

func (c *checker) item(p *Printed, line int, item *Item) {
	c.text(LineField(line, "name"), &item.Name, required(ItemNameRequired, upTo(MaxName)))
	c.text(LineField(line, "hsn"), &item.HSN, optional(shaped(MaxName, hsnLayout, BadHSN)))
	c.text(LineField(line, "unit"), &item.Unit, upTo(MaxUnit))
	// A cut in price returns nothing.
	hasQuantity := item.QuantityMilli > 0 || item.QuantityMilli == 0 && p.IsCreditNote()
	c.that(hasQuantity && item.QuantityMilli <= MaxQuantityMilli, BadQuantity, LineField(line, "quantity"))
	c.that(item.UnitPricePaise >= 0 && item.UnitPricePaise <= MaxAmount, BadPrice, LineField(line, "unitPrice"))
	c.that(item.RateBp == 0 || item.RateBp > 0 && item.RateBp <= MaxRateBp && p.Dealer == RegularDealer, BadRate, LineField(line, "gstRate"))
	c.that(item.DiscountBp >= 0 && item.DiscountBp <= wholeBp, BadDiscount, LineField(line, "discountPercent"))
}

// cleaned checks all but the number and the sums, and gives the texts as they are stored.
func (p Printed) cleaned() (Printed, error) {
	var c checker
	c.text("date", &p.Date, cleanDate)
	c.text("dealer", &p.Dealer, oneOf(RegularDealer, CompositionDealer, Unregistered))
	c.party("seller", &p.Seller)
	c.that((p.Dealer == Unregistered) == (p.Seller.GSTIN == ""), BadGSTIN, "seller.gstin")
	c.text("customerId", &p.CustomerID, optional(cleanID))
	c.party("buyer", &p.Buyer)
	c.text("deliveryAddress", &p.DeliveryAddress, upTo(MaxAddress))
	c.text("placeOfSupply", &p.PlaceOfSupply, optional(cleanState))
	c.text("paidMode", &p.PaidMode, oneOf(ModeCash, ModeUPI, ModeBank))
	c.text("againstId", &p.AgainstID, optional(cleanID))
	if p.IsCreditNote() {
		c.text("reason", &p.Note, required(InvoiceReasonRequired, upTo(MaxReason)))
		c.text("againstDate", &p.AgainstDate, cleanDate)
		c.that(p.Date >= p.AgainstDate, BadDate, "date")
		c.text("againstNumber", &p.AgainstNumber, shaped(longestNumber, numberLayout, BadNumber))
	} else {
		c.text("note", &p.Note, upTo(MaxNote))
		c.that(p.AgainstNumber+p.AgainstDate == "", BadValue, "againstId")
	}
	c.that(len(p.Lines) > 0 && len(p.Lines) <= MaxInvoiceLines, BadLines, "lines")
	p.Lines = slices.Clone(p.Lines)
	for i := 0; i < len(p.Lines) && c.err == nil; i++ {
		c.item(&p, i, &p.Lines[i].Item)
	}
	return p, c.err
}

// checked puts a document through every rule. It needs no other row, so the order of arrival decides nothing.
func (p Printed) checked() (Printed, error) {
	p, err := p.cleaned()
	if err != nil {
		return p, err
	}
	var c checker
	c.that(p.hasGoodNumber(), BadNumber, "number")
	c.that(p.addsUp(), WrongSums, "lines")
	c.that(p.Totals.Payable.fitsAnEntry(), BadTotal, "lines")
	c.that(p.PaidPaise >= 0 && p.PaidPaise <= p.Totals.Payable, BadPayment, "paid")
	return p, c.err
}

func (p Printed) items() []Item {
	items := make([]Item, len(p.Lines))
	for i, line := range p.Lines {
		items[i] = line.Item
	}
	return items
}

func (p Printed) addsUp() bool {
	if !p.IsCreditNote() {
		ours, err := p.priced(p.items(), p.Totals.BillDiscount)
		return err == nil && ours.Totals == p.Totals && slices.Equal(ours.Lines, p.Lines)
	}
	t := p.Totals
	return !slices.ContainsFunc(p.Lines, func(line InvoiceLine) bool { return !p.isFairCredit(line) }) &&
		t.Amounts == addUp(p.Lines) && t.Payable == t.Total+t.RoundOff && t.RoundOff > -100 && t.RoundOff < 100
}

// A credit takes its share of the invoice's own tax, which rounding leaves within two paise of the tax on its value.
func (p Printed) isFairCredit(line InvoiceLine) bool {
	if figures := line.list(); slices.Min(figures) < 0 || slices.Max(figures) > 2*MaxAmount {
		return false
	}
	exact := Amounts{Gross: line.Total}.taxed(line.RateBp, p.isInterState(), true)
	head, exactHead, otherHead := line.CGST, exact.CGST, line.IGST
	if p.isInterState() {
		head, exactHead, otherHead = line.IGST, exact.IGST, line.CGST
	}
	isNear := head >= exactHead-2 && head <= exactHead+2 && (head == 0 || line.RateBp > 0)
	return isNear && otherHead == 0 && line.CGST == line.SGST && line.Total == line.Taxable+line.tax() &&
		line.Gross == line.grossFrom(p.PricesIncludeTax) && line.AgainstLine >= 1 && line.AgainstLine <= MaxInvoiceLines
}
