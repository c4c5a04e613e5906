package statement

// words speak to the customer. Entries are named by ledger.CustomerWords.
type words struct {
	Invitation, Title, YouOwe, ShopOwes, Settled, AsOf string
	Pay, QR, Scan, GalleryCap, OpenApp, Confirm        string
	Entry, Amount, Balance, Edited, Earlier            string
	Newer, Older, Private, Gone, TryLater              string
}

var wordsIn = map[string]words{
	"en": {
		Invitation: "%s: you can see your account at any time here:",
		Title:      "Statement", YouOwe: "Balance due", ShopOwes: "In your favour", Settled: "Settled", AsOf: "As of %s",
		Pay: "Pay by UPI", QR: "UPI QR code for the balance due",
		Scan:       "Scan the code with any UPI app, or pay to this UPI ID:",
		GalleryCap: "From a saved picture, UPI apps may pay only up to ₹2,000. For more, use the UPI ID.",
		OpenApp:    "Open a UPI app",
		Confirm:    "If the app refuses the link, use the UPI ID. A payment shows here once the shop has recorded it.",
		Entry:      "Entry", Amount: "Amount", Balance: "Balance",
		Edited: "Edited on %s.", Earlier: "Earlier:",
		Newer: "Newer entries", Older: "Older entries",
		Private:  "Anyone who has this link can read this page. If something looks wrong, please tell the shop.",
		Gone:     "This link does not work. Please ask the shop for a new one.",
		TryLater: "The page cannot be shown just now. Please try again shortly.",
	},
	"hi": {
		Invitation: "%s: अपना खाता कभी भी यहाँ देखें:",
		Title:      "खाता विवरण", YouOwe: "बकाया", ShopOwes: "आपके जमा", Settled: "हिसाब बराबर", AsOf: "%s तक",
		Pay: "UPI से भुगतान करें", QR: "बकाया रकम का UPI QR कोड",
		Scan:       "किसी भी UPI ऐप से कोड स्कैन करें, या इस UPI ID पर भेजें:",
		GalleryCap: "सेव की हुई फ़ोटो से UPI ऐप शायद ₹2,000 तक ही भेजें। इससे ज़्यादा के लिए UPI ID लिखें।",
		OpenApp:    "UPI ऐप खोलें",
		Confirm:    "ऐप लिंक न माने तो UPI ID लिखें। दुकान के दर्ज करने पर भुगतान यहाँ दिखेगा।",
		Entry:      "एंट्री", Amount: "रकम", Balance: "बाकी",
		Edited: "%s को बदला गया।", Earlier: "पहले:",
		Newer: "नई एंट्री", Older: "पुरानी एंट्री",
		Private:  "जिसके पास यह लिंक है, वह यह पेज पढ़ सकता है। कुछ गलत लगे तो कृपया दुकान को बताएँ।",
		Gone:     "यह लिंक काम नहीं करता। कृपया दुकान से नया लिंक माँगें।",
		TryLater: "पेज अभी नहीं खुल रहा। कृपया थोड़ी देर में फिर कोशिश करें।",
	},
	"pa": {
		Invitation: "%s: ਆਪਣਾ ਖਾਤਾ ਕਦੇ ਵੀ ਇੱਥੇ ਵੇਖੋ:",
		Title:      "ਖਾਤਾ ਵੇਰਵਾ", YouOwe: "ਬਕਾਇਆ", ShopOwes: "ਤੁਹਾਡੇ ਜਮ੍ਹਾਂ", Settled: "ਹਿਸਾਬ ਬਰਾਬਰ", AsOf: "%s ਤੱਕ",
		Pay: "UPI ਨਾਲ ਭੁਗਤਾਨ ਕਰੋ", QR: "ਬਕਾਇਆ ਰਕਮ ਦਾ UPI QR ਕੋਡ",
		Scan:       "ਕਿਸੇ ਵੀ UPI ਐਪ ਨਾਲ ਕੋਡ ਸਕੈਨ ਕਰੋ, ਜਾਂ ਇਸ UPI ID ਉੱਤੇ ਭੇਜੋ:",
		GalleryCap: "ਸੇਵ ਕੀਤੀ ਫ਼ੋਟੋ ਤੋਂ UPI ਐਪ ਸ਼ਾਇਦ ₹2,000 ਤੱਕ ਹੀ ਭੇਜਣ। ਇਸ ਤੋਂ ਵੱਧ ਲਈ UPI ID ਲਿਖੋ।",
		OpenApp:    "UPI ਐਪ ਖੋਲ੍ਹੋ",
		Confirm:    "ਐਪ ਲਿੰਕ ਨਾ ਮੰਨੇ ਤਾਂ UPI ID ਲਿਖੋ। ਦੁਕਾਨ ਦੇ ਦਰਜ ਕਰਨ ਉੱਤੇ ਭੁਗਤਾਨ ਇੱਥੇ ਦਿਸੇਗਾ।",
		Entry:      "ਐਂਟਰੀ", Amount: "ਰਕਮ", Balance: "ਬਾਕੀ",
		Edited: "%s ਨੂੰ ਬਦਲਿਆ ਗਿਆ।", Earlier: "ਪਹਿਲਾਂ:",
		Newer: "ਨਵੀਆਂ ਐਂਟਰੀਆਂ", Older: "ਪੁਰਾਣੀਆਂ ਐਂਟਰੀਆਂ",
		Private:  "ਜਿਸ ਕੋਲ ਇਹ ਲਿੰਕ ਹੈ, ਉਹ ਇਹ ਪੰਨਾ ਪੜ੍ਹ ਸਕਦਾ ਹੈ। ਕੁਝ ਗਲਤ ਲੱਗੇ ਤਾਂ ਕਿਰਪਾ ਕਰਕੇ ਦੁਕਾਨ ਨੂੰ ਦੱਸੋ।",
		Gone:     "ਇਹ ਲਿੰਕ ਕੰਮ ਨਹੀਂ ਕਰਦਾ। ਕਿਰਪਾ ਕਰਕੇ ਦੁਕਾਨ ਤੋਂ ਨਵਾਂ ਲਿੰਕ ਮੰਗੋ।",
		TryLater: "ਪੰਨਾ ਹੁਣੇ ਨਹੀਂ ਖੁੱਲ੍ਹ ਰਿਹਾ। ਕਿਰਪਾ ਕਰਕੇ ਥੋੜ੍ਹੀ ਦੇਰ ਬਾਅਦ ਫਿਰ ਕੋਸ਼ਿਸ਼ ਕਰੋ।",
	},
}
