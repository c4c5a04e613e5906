package alerts

import (
	"strings"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/rules"
	"bahi/backend/internal/words"
)

// A DLT template's variable holds about this many characters.
const maxNameInSMS = 30

// Each number of clauses needs its own templates. Two cover a bill with its payment, and a payment with a discount.
const maxClausesInSMS = 2

// message writes an alert in the customer's language. An entry's note stays out of it.
func (s snapshot) message() Message {
	w, shop, rupees := words.In(s.shop.LanguageFor(s.account.Customer)), s.shop.ShopName(), money.Paise.Rupees
	if s.Channel == SMS {
		shop = truncate(shop, maxNameInSMS)
		rupees = func(amount money.Paise) string { return withSignInSMS(w, amount.Rupees()) }
	}
	return s.messageIn(w, shop, rupees)
}

// In a language with Latin letters, a ₹ would cut an SMS from 160 characters to 70.
func withSignInSMS(w words.Words, amount string) string {
	return strings.Replace(amount, "₹", w.Say("alert.rupeeSignInSMS"), 1)
}

func (s snapshot) messageIn(w words.Words, shop string, rupees func(money.Paise) string) Message {
	subject, text := w.Say("email.reminderSubject"), w.Say("alert.reminder", "amount", rupees(s.asked))
	if s.isBill() {
		subject, text = s.billInWords(w, rupees)
	} else if !s.isReminder() {
		subject, text = w.Say("email.entrySubject"), s.entriesInWords(w, rupees)
	}
	body := []string{w.Say("email.greeting", "name", rules.OneLine(s.account.Name)), text}
	if s.link != "" {
		body = append(body, w.Say("email.link")+"\n"+s.link)
	}
	body = append(body, strings.TrimSpace(shop+"\n"+rules.OneLine(money.LatinDigits(s.shop.Phone))), w.Say("email.howToStop"))
	return Message{
		ID: s.ID, From: shop, To: s.recipient(), Subject: shop + ": " + subject,
		Text: shop + ": " + text, Body: strings.Join(body, "\n\n"),
	}
}

func (s snapshot) entriesInWords(w words.Words, rupees func(money.Paise) string) string {
	sums := map[meaning.Meaning]money.Paise{}
	for _, entry := range s.entries {
		sums[entry.Meaning(s.account.Kind)] += entry.AmountPaise
	}
	var clauses []string
	for _, means := range clauseOrder {
		if sums[means] > 0 {
			clauses = append(clauses, w.Say("meanings."+string(means))+" "+rupees(sums[means]))
		}
	}
	if s.Channel == SMS && len(clauses) > maxClausesInSMS {
		clauses = s.totalsInWords(w, rupees)
	}
	when := w.Date(s.entries[0].Date)
	if last := w.Date(s.entries[len(s.entries)-1].Date); last != when {
		when += " - " + last
	}
	standing := w.Say("standing.settled")
	if due := s.account.Balance.Due(); due > 0 {
		standing = w.Say("standing.due", "amount", rupees(due))
	} else if due < 0 {
		standing = w.Say("standing.inYourFavour", "amount", rupees(due))
	}
	return w.Say("alert.entries", "what", strings.Join(clauses, ", "), "date", when, "standing", standing)
}

// totalsInWords sums up what the entries added to the balance due, and what they took off it.
func (s snapshot) totalsInWords(w words.Words, rupees func(money.Paise) string) (clauses []string) {
	sums := map[string]money.Paise{}
	for _, entry := range s.entries {
		sums[entry.Type] += entry.AmountPaise
	}
	if sum := sums[ledger.Given]; sum > 0 {
		clauses = append(clauses, w.Say("alert.added")+" "+rupees(sum))
	}
	if sum := sums[ledger.Received]; sum > 0 {
		clauses = append(clauses, w.Say("alert.takenOff")+" "+rupees(sum))
	}
	return clauses
}

// The meanings that an entry in an account can have, in the order in which they happen.
var clauseOrder = []meaning.Meaning{
	meaning.OpeningToCollect, meaning.OpeningToPay, meaning.Sale, meaning.Purchase, meaning.Loan,
	meaning.Return, meaning.SupplierReturn, meaning.Payment, meaning.SupplierPayment,
	meaning.Discount, meaning.SupplierDiscount, meaning.Refund, meaning.SupplierRefund,
	meaning.Bounce, meaning.SupplierBounce,
}

// truncate cuts between words where it can.
func truncate(name string, limit int) string {
	letters := []rune(name)
	if len(letters) <= limit {
		return name
	}
	if space := strings.LastIndex(string(letters[:limit+1]), " "); space > 0 {
		return name[:space]
	}
	return string(letters[:limit])
}
