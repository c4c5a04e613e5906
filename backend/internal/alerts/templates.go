package alerts

import (
	"strings"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/words"
)

// SMSTemplates gives every text that an SMS in a language can have, for registering with an operator. It words a
// sample of each as a real one is worded, and puts a variable in the place of each value.
func SMSTemplates(language string) (templates []string) {
	const day, month = "2026-04-02", "2026-03"
	w := words.In(language)
	variables := strings.NewReplacer(w.Date(day), "{DATE}", w.Month(month), "{MONTH}")
	amount := withSignInSMS(w, "₹{AMOUNT}")
	add := func(s snapshot) {
		s.Channel = SMS
		text := s.messageIn(w, "{SHOP}", func(money.Paise) string { return amount }).Text
		for _, entry := range s.entries {
			text = strings.Replace(text, w.Say("meanings."+string(entry.Meaning(s.account.Kind)))+" "+amount, "{WHAT} "+amount, 1)
		}
		templates = append(templates, variables.Replace(text))
	}

	var s snapshot
	s.account.Kind = ledger.Buyer
	for _, mode := range [maxClausesInSMS]string{ledger.ModeCredit, ledger.ModeCash} {
		var entry ledger.Entry
		entry.Date, entry.AmountPaise, entry.Type, entry.Mode = day, 1, ledger.Given, mode
		s.entries = append(s.entries, entry)
		for _, due := range []money.Paise{1, -1, 0} {
			s.account.Balance.GivenPaise = due
			add(s)
		}
	}
	add(snapshot{alert: alert{ReminderDate: day}})
	bill := snapshot{alert: alert{BillMonth: month}}
	add(bill)
	bill.shop.UPIID = "{UPI}"
	add(bill)
	return templates
}
