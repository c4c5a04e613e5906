package book

import "bahi/backend/internal/ledger"

func withTrail(trail *ledger.Trail, columns ...column) []column {
	return append(columns,
		column{"created_at", asInstant, &trail.CreatedAt},
		column{"created_by", asText, &trail.CreatedBy},
		column{"history", asJSON, &trail.History})
}

var profiles = newTable("profiles", "shop_id", func(p *ledger.Profile) []column {
	return withTrail(&p.Trail,
		column{"name", asText, &p.Name},
		column{"phone", asText, &p.Phone},
		column{"business_name", asText, &p.BusinessName},
		column{"profile_image", asText, &p.ProfileImage},
		column{"gst_number", asText, &p.GSTNumber},
		column{"composition", asFlag, &p.Composition},
		column{"state", asText, &p.State},
		column{"udyam_number", asText, &p.UdyamNumber},
		column{"business_type", asText, &p.BusinessType},
		column{"category", asText, &p.Category},
		column{"address", asText, &p.Address},
		column{"about", asText, &p.About},
		column{"upi_id", asText, &p.UPIID},
		column{"onboarded", asFlag, &p.Onboarded},
		column{"plan", asText, &p.Plan},
		column{"language", asText, &p.Language},
		column{"reminder_templates", asJSON, &p.Templates})
})

var customers = newTable("customers", "shop_id, id", func(c *ledger.Customer) []column {
	return withTrail(&c.Trail,
		column{"id", asID, &c.ID},
		column{"name", asText, &c.Name},
		column{"phone", asText, &c.Phone},
		column{"email", asText, &c.Email},
		column{"address", asText, &c.Address},
		column{"category", asText, &c.Category},
		column{"kind", asText, &c.Kind},
		column{"gstin", asText, &c.GSTIN},
		column{"state", asText, &c.State},
		column{"reminder_date", asDate, &c.ReminderDate},
		column{"credit_limit_paise", asPaise, &c.CreditLimitPaise},
		column{"language", asText, &c.Language},
		column{"sms_alerts", asFlag, &c.SMSAlerts},
		column{"email_alerts", asFlag, &c.EmailAlerts},
		column{"last_contact", asText, &c.LastContact},
		column{"merged_into", asID, &c.MergedInto},
		column{"archived", asFlag, &c.Archived})
})

var entries = newTable("entries", "shop_id, id", func(e *ledger.Entry) []column {
	return withTrail(&e.Trail,
		column{"id", asID, &e.ID},
		column{"customer_id", asID, &e.CustomerID},
		column{"type", asText, &e.Type},
		column{"amount_paise", asPaise, &e.AmountPaise},
		column{"category", asText, &e.Category},
		column{"mode", asText, &e.Mode},
		column{"note", asText, &e.Note},
		column{"date", asDate, &e.Date},
		column{"invoice_id", asID, &e.InvoiceID},
		column{"payment_for", asID, &e.PaymentFor},
		column{"deleted", asFlag, &e.Deleted})
})

var reports = newTable("reports", "shop_id, id", func(r *ledger.Report) []column {
	return withTrail(&r.Trail,
		column{"id", asID, &r.ID},
		column{"purpose", asText, &r.Purpose},
		column{"date", asDate, &r.Date},
		column{"counted_paise", asPaise, &r.CountedPaise},
		column{"expected_paise", asPaise, &r.ExpectedPaise},
		column{"note", asText, &r.Note},
		column{"name", asText, &r.Name},
		column{"query", asText, &r.Query},
		column{"deleted", asFlag, &r.Deleted})
})

var invoices = newTable("invoices", "shop_id, id", func(i *ledger.Invoice) []column {
	return withTrail(&i.Trail,
		column{"id", asID, &i.ID},
		column{"number", asText, &i.Number},
		column{"date", asDate, &i.Date},
		column{"against_id", asID, &i.AgainstID},
		column{"against_number", asText, &i.AgainstNumber},
		column{"against_date", asDate, &i.AgainstDate},
		column{"dealer", asText, &i.Dealer},
		column{"seller", asJSON, &i.Seller},
		column{"customer_id", asID, &i.CustomerID},
		column{"buyer", asJSON, &i.Buyer},
		column{"delivery_address", asText, &i.DeliveryAddress},
		column{"place_of_supply", asText, &i.PlaceOfSupply},
		column{"prices_include_tax", asFlag, &i.PricesIncludeTax},
		column{"round_to_rupee", asFlag, &i.RoundToRupee},
		column{"lines", asJSON, &i.Lines},
		column{"totals", asJSON, &i.Totals},
		column{"paid_paise", asPaise, &i.PaidPaise},
		column{"paid_mode", asText, &i.PaidMode},
		column{"note", asText, &i.Note},
		column{"cancelled", asFlag, &i.Cancelled})
})
