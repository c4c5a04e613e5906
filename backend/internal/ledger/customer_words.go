package ledger

import (
	"fmt"

	"bahi/backend/internal/ledger/money"
)

// CustomerWords speak to a customer or a supplier, from their side. Alerts and the link's page use them, and a test
// holds them to the app's, which word its messages and statements.
type CustomerWords struct {
	Meanings                   map[Meaning]string
	Due, InYourFavour, Settled string
}

// CustomerWordsIn has the words of each language.
var CustomerWordsIn = map[string]CustomerWords{
	"en": {
		Meanings: map[Meaning]string{
			MeansSale:             "Your purchase",
			MeansPayment:          "Your payment",
			MeansLoan:             "Money you took",
			MeansDiscount:         "Discount",
			MeansReturn:           "Goods you returned",
			MeansRefund:           "Refund to you",
			MeansPurchase:         "Goods you supplied",
			MeansSupplierPayment:  "Payment to you",
			MeansSupplierDiscount: "Discount you gave",
			MeansSupplierReturn:   "Goods returned to you",
			MeansSupplierRefund:   "Money from you",
			MeansOpeningToCollect: "Opening balance",
			MeansOpeningToPay:     "Opening balance in your favour",
			MeansCounterSale:      "Your payment",
			MeansCounterBill:      "Your purchase",
			MeansExpense:          "Payment to you",
		},
		Due: "Balance due: %s.", InYourFavour: "In your favour: %s.", Settled: "Your account is settled.",
	},
	"hi": {
		Meanings: map[Meaning]string{
			MeansSale:             "आपकी खरीद",
			MeansPayment:          "आपका भुगतान",
			MeansLoan:             "आपने पैसे लिए",
			MeansDiscount:         "छूट",
			MeansReturn:           "आपने माल लौटाया",
			MeansRefund:           "आपको पैसे लौटाए",
			MeansPurchase:         "आपने माल दिया",
			MeansSupplierPayment:  "आपको भुगतान",
			MeansSupplierDiscount: "आपने छूट दी",
			MeansSupplierReturn:   "आपको माल लौटाया",
			MeansSupplierRefund:   "आपने पैसे दिए",
			MeansOpeningToCollect: "शुरुआती बाकी",
			MeansOpeningToPay:     "आपके शुरुआती जमा",
			MeansCounterSale:      "आपका भुगतान",
			MeansCounterBill:      "आपकी खरीद",
			MeansExpense:          "आपको भुगतान",
		},
		Due: "बकाया: %s।", InYourFavour: "आपके जमा: %s।", Settled: "हिसाब बराबर है।",
	},
	"pa": {
		Meanings: map[Meaning]string{
			MeansSale:             "ਤੁਹਾਡੀ ਖਰੀਦ",
			MeansPayment:          "ਤੁਹਾਡਾ ਭੁਗਤਾਨ",
			MeansLoan:             "ਤੁਸੀਂ ਪੈਸੇ ਲਏ",
			MeansDiscount:         "ਛੋਟ",
			MeansReturn:           "ਤੁਸੀਂ ਮਾਲ ਮੋੜਿਆ",
			MeansRefund:           "ਤੁਹਾਨੂੰ ਪੈਸੇ ਮੋੜੇ",
			MeansPurchase:         "ਤੁਸੀਂ ਮਾਲ ਦਿੱਤਾ",
			MeansSupplierPayment:  "ਤੁਹਾਨੂੰ ਭੁਗਤਾਨ",
			MeansSupplierDiscount: "ਤੁਸੀਂ ਛੋਟ ਦਿੱਤੀ",
			MeansSupplierReturn:   "ਤੁਹਾਨੂੰ ਮਾਲ ਮੋੜਿਆ",
			MeansSupplierRefund:   "ਤੁਸੀਂ ਪੈਸੇ ਦਿੱਤੇ",
			MeansOpeningToCollect: "ਸ਼ੁਰੂਆਤੀ ਬਾਕੀ",
			MeansOpeningToPay:     "ਤੁਹਾਡੇ ਸ਼ੁਰੂਆਤੀ ਜਮ੍ਹਾਂ",
			MeansCounterSale:      "ਤੁਹਾਡਾ ਭੁਗਤਾਨ",
			MeansCounterBill:      "ਤੁਹਾਡੀ ਖਰੀਦ",
			MeansExpense:          "ਤੁਹਾਨੂੰ ਭੁਗਤਾਨ",
		},
		Due: "ਬਕਾਇਆ: %s।", InYourFavour: "ਤੁਹਾਡੇ ਜਮ੍ਹਾਂ: %s।", Settled: "ਹਿਸਾਬ ਬਰਾਬਰ ਹੈ।",
	},
}

// Standing is the sentence that tells a balance.
func (w CustomerWords) Standing(due money.Paise, rupees func(money.Paise) string) string {
	switch {
	case due > 0:
		return fmt.Sprintf(w.Due, rupees(due))
	case due < 0:
		return fmt.Sprintf(w.InYourFavour, rupees(due))
	}
	return w.Settled
}
