package alerts

import (
	"strings"
	"unicode/utf16"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/words"
)

// A DLT template's variable holds about this many characters.
const longestNameInSMS = 30

// Each number of clauses needs its own templates. Two cover a bill with its payment, and a payment with a discount.
const mostClausesInSMS = 2

// message words an alert in the customer's language. An entry's note stays out of it.
func (f facts) message() Message {
	w, shop, rupees := words.In(f.shop.LanguageFor(f.khata.Customer)), f.shop.ShopName(), money.Paise.Rupees
	if f.Channel == SMS {
		shop = shortened(shop, longestNameInSMS)
		// In a language with Latin letters, a ₹ would cut an SMS from 160 characters to 70.
		rupees = func(amount money.Paise) string {
			return strings.Replace(amount.Rupees(), "₹", w.Say("alert.rupeeSignInSMS"), 1)
		}
	}
	subject, text := w.Say("email.reminderSubject"), w.Say("alert.reminder", "amount", rupees(f.khata.Balance.Due()))
	if !f.isReminder() {
		subject, text = w.Say("email.entrySubject"), f.entriesInWords(w, rupees)
	}
	letter := []string{w.Say("email.greeting", "name", ledger.OneLine(f.khata.Name)), text}
	if f.link != "" {
		letter = append(letter, w.Say("email.link")+"\n"+f.link)
	}
	letter = append(letter, strings.TrimSpace(shop+"\n"+ledger.OneLine(f.shop.Phone)), w.Say("email.howToStop"))
	return Message{
		ID: f.ID, From: shop, To: f.recipient(), Subject: shop + ": " + subject,
		Summary: shop + ": " + text, Letter: strings.Join(letter, "\n\n"),
	}
}

func (f facts) entriesInWords(w words.Words, rupees func(money.Paise) string) string {
	sums := map[ledger.Meaning]money.Paise{}
	for _, entry := range f.entries {
		sums[entry.Meaning(f.khata.Kind)] += entry.AmountPaise
	}
	var clauses []string
	for _, meaning := range orderOfClauses {
		if sums[meaning] > 0 {
			clauses = append(clauses, w.Say("meanings."+string(meaning))+" "+rupees(sums[meaning]))
		}
	}
	if f.Channel == SMS && len(clauses) > mostClausesInSMS {
		clauses = f.totalsInWords(w, rupees)
	}
	when := w.Date(f.entries[0].Date)
	if last := w.Date(f.entries[len(f.entries)-1].Date); last != when {
		when += " - " + last
	}
	standing := w.Say("standing.settled")
	if due := f.khata.Balance.Due(); due > 0 {
		standing = w.Say("standing.due", "amount", rupees(due))
	} else if due < 0 {
		standing = w.Say("standing.inYourFavour", "amount", rupees(due))
	}
	return w.Say("alert.entries", "what", strings.Join(clauses, ", "), "date", when, "standing", standing)
}

// totalsInWords sums up what the entries added to the balance due, and what they took off it.
func (f facts) totalsInWords(w words.Words, rupees func(money.Paise) string) (clauses []string) {
	sums := map[string]money.Paise{}
	for _, entry := range f.entries {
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
var orderOfClauses = []ledger.Meaning{
	ledger.MeansOpeningToCollect, ledger.MeansOpeningToPay, ledger.MeansSale, ledger.MeansPurchase, ledger.MeansLoan,
	ledger.MeansReturn, ledger.MeansSupplierReturn, ledger.MeansPayment, ledger.MeansSupplierPayment,
	ledger.MeansDiscount, ledger.MeansSupplierDiscount, ledger.MeansRefund, ledger.MeansSupplierRefund,
}

// shortened cuts between words where it can.
func shortened(name string, most int) string {
	letters := []rune(name)
	if len(letters) <= most {
		return name
	}
	if space := strings.LastIndex(string(letters[:most+1]), " "); space > 0 {
		return name[:space]
	}
	return string(letters[:most])
}

// The GSM 7-bit alphabet, and the characters that take two places in it.
const (
	gsmSingle = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?" +
		"¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
	gsmDouble = "\f^{}\\[~]|€"
)

// smsParts counts the parts that a network bills a text as.
func smsParts(text string) int {
	length, alone, joined := 0, 160, 153
	for _, r := range text {
		if strings.ContainsRune(gsmSingle, r) {
			length++
		} else if strings.ContainsRune(gsmDouble, r) {
			length += 2
		} else {
			length, alone, joined = len(utf16.Encode([]rune(text))), 70, 67
			break
		}
	}
	if length <= alone {
		return 1
	}
	return (length + joined - 1) / joined
}
