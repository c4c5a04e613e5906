package alerts

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// A DLT template's variable holds about this many characters.
const longestNameInSMS = 30

// Each number of clauses needs its own templates. Two cover a bill with its payment, and a payment with a discount.
const mostClausesInSMS = 2

// message words an alert in the customer's language. An entry's note stays out of it.
func (f facts) message() Message {
	language := f.shop.LanguageFor(f.khata.Customer)
	w, shop, rupees := wordsIn[language], f.shop.ShopName(), money.Paise.Rupees
	if f.Channel == SMS {
		shop = shortened(shop, longestNameInSMS)
		if language == "en" { // a ₹ would cut an SMS from 160 characters to 70
			rupees = func(amount money.Paise) string { return strings.Replace(amount.Rupees(), "₹", "Rs ", 1) }
		}
	}
	subject, text := w.reminderSubject, fmt.Sprintf(w.reminder, rupees(f.khata.Balance.Due()))
	if !f.isReminder() {
		subject, text = w.entrySubject, f.entriesInWords(language, rupees)
	}
	letter := []string{fmt.Sprintf(w.greeting, ledger.OneLine(f.khata.Name)), text}
	if f.link != "" {
		letter = append(letter, w.link+"\n"+f.link)
	}
	letter = append(letter, strings.TrimSpace(shop+"\n"+ledger.OneLine(f.shop.Phone)), w.howToStop)
	return Message{
		ID: f.ID, From: shop, To: f.recipient(), Subject: shop + ": " + subject,
		Summary: shop + ": " + text, Letter: strings.Join(letter, "\n\n"),
	}
}

func (f facts) entriesInWords(language string, rupees func(money.Paise) string) string {
	w, sums := ledger.CustomerWordsIn[language], map[ledger.Meaning]money.Paise{}
	for _, entry := range f.entries {
		sums[entry.Meaning(f.khata.Kind)] += entry.AmountPaise
	}
	var clauses []string
	for _, meaning := range orderOfClauses {
		if sums[meaning] > 0 {
			clauses = append(clauses, w.Meanings[meaning]+" "+rupees(sums[meaning]))
		}
	}
	if f.Channel == SMS && len(clauses) > mostClausesInSMS {
		clauses = f.totalsInWords(wordsIn[language], rupees)
	}
	when := ledger.DateInWords(f.entries[0].Date, language)
	if last := ledger.DateInWords(f.entries[len(f.entries)-1].Date, language); last != when {
		when += " - " + last
	}
	return fmt.Sprintf(wordsIn[language].entries, strings.Join(clauses, ", "), when, w.Standing(f.khata.Balance.Due(), rupees))
}

// totalsInWords sums up what the entries added to the balance due, and what they took off it.
func (f facts) totalsInWords(w words, rupees func(money.Paise) string) (clauses []string) {
	sums := map[string]money.Paise{}
	for _, entry := range f.entries {
		sums[entry.Type] += entry.AmountPaise
	}
	if sum := sums[ledger.Given]; sum > 0 {
		clauses = append(clauses, w.added+" "+rupees(sum))
	}
	if sum := sums[ledger.Received]; sum > 0 {
		clauses = append(clauses, w.takenOff+" "+rupees(sum))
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
