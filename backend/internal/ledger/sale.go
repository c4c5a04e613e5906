package ledger

import "cmp"

// Sale is what a caller of the REST routes says about an invoice. The server supplies the rest.
type Sale struct {
	CustomerID, Date, PlaceOfSupply, DeliveryAddress, PaidMode, Note string
	PricesIncludeTax, RoundToRupee                                   bool
	Items                                                            []Item
	Discount, Paid                                                   Paise
}

// stateOf goes by the GSTIN, unless there is none or its code has been retired.
func stateOf(gstin, otherwise string) string {
	if gstin != "" && stateCodes.MatchString(gstin[:2]) {
		return gstin[:2]
	}
	return otherwise
}

// Heading gives the parties of a new invoice, and its usual place of supply. A walk-in is the zero Customer.
func Heading(shop Profile, to Customer, today string) Printed {
	p := Printed{
		Date:   today,
		Dealer: RegularDealer,
		Seller: Party{cmp.Or(shop.BusinessName, shop.Name), shop.Address, shop.Phone, shop.GSTNumber, stateOf(shop.GSTNumber, shop.State)},
		Buyer:  Party{to.Name, to.Address, to.Phone, to.GSTIN, stateOf(to.GSTIN, to.State)},
	}
	switch {
	case shop.GSTNumber == "":
		p.Dealer = Unregistered
	case shop.Composition:
		p.Dealer = CompositionDealer
	}
	p.PlaceOfSupply = cmp.Or(p.Buyer.State, p.Seller.State)
	return p
}

// Under prices a sale under a heading. Under an issued invoice it gives that invoice again, if the sale is the same.
func (s Sale) Under(p Printed) (Printed, error) {
	p.CustomerID, p.DeliveryAddress, p.Note = s.CustomerID, s.DeliveryAddress, s.Note
	p.Date, p.PlaceOfSupply = cmp.Or(s.Date, p.Date), cmp.Or(s.PlaceOfSupply, p.PlaceOfSupply)
	p.PricesIncludeTax, p.RoundToRupee = s.PricesIncludeTax, s.RoundToRupee
	p.PaidPaise, p.PaidMode = s.Paid, cmp.Or(s.PaidMode, ModeCash)
	p.AgainstID, p.AgainstNumber, p.AgainstDate = "", "", ""
	p.Lines = make([]InvoiceLine, len(s.Items))
	for i, item := range s.Items {
		// The goods have a rate, whoever sells them; but only a regular dealer may charge it.
		if p.Dealer != RegularDealer && item.RateBp > 0 && item.RateBp <= MaxRateBp {
			item.RateBp = 0
		}
		p.Lines[i].Item = item
	}
	p, err := p.cleaned()
	if err != nil {
		return p, err
	}
	return p.priced(p.items(), s.Discount)
}
