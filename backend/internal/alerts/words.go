package alerts

// The words of an SMS are fixed, because in India each must match a registered template. docs/operating.md lists them.
type words struct {
	entries, added, takenOff, reminder                       string
	entrySubject, reminderSubject, greeting, link, howToStop string
	resetSubject, reset, codeSubject, code                   string
}

var wordsIn = map[string]words{
	"en": {
		entries: "%s (%s). %s",
		added:   "Total added", takenOff: "Total taken off",
		reminder:     "A reminder that %s is due. Please pay when you can. Thank you.",
		entrySubject: "new entry in your account", reminderSubject: "payment reminder",
		greeting: "Hello %s,", link: "Your statement:",
		howToStop:    "Replies to this email do not reach the shop. To stop these emails, please tell the shop.",
		resetSubject: "Set a new Bahi password",
		reset: "Open this link to set a new password for your Bahi account. It works once, for 30 minutes.\n\n%s\n\n" +
			"If you did not ask for it, do nothing: your password stays as it is.",
		codeSubject: "Confirm your email for Bahi",
		code: "Type this code in Bahi's Settings to confirm your email. It works for 30 minutes.\n\n%s\n\n" +
			"If you did not ask for it, do nothing, and give the code to nobody.",
	},
	"hi": {
		entries: "%s (%s)। %s",
		added:   "कुल जुड़े", takenOff: "कुल घटे",
		reminder:     "आपके %s बाकी हैं। कृपया भुगतान करें। धन्यवाद।",
		entrySubject: "आपके खाते में नई एंट्री", reminderSubject: "भुगतान का रिमाइंडर",
		greeting: "नमस्ते %s,", link: "आपका खाता विवरण:",
		howToStop:    "इस ईमेल का जवाब दुकान तक नहीं पहुँचता। ये ईमेल बंद करवाने के लिए कृपया दुकान को बताएँ।",
		resetSubject: "Bahi का नया पासवर्ड बनाएँ",
		reset: "अपने Bahi खाते का नया पासवर्ड बनाने के लिए यह लिंक खोलें। यह 30 मिनट तक, एक बार चलेगा।\n\n%s\n\n" +
			"अगर आपने यह नहीं माँगा, तो कुछ न करें: आपका पासवर्ड वही रहेगा।",
		codeSubject: "Bahi के लिए अपना ईमेल पक्का करें",
		code: "अपना ईमेल पक्का करने के लिए यह कोड Bahi की सेटिंग्स में लिखें। यह 30 मिनट तक चलेगा।\n\n%s\n\n" +
			"अगर आपने यह नहीं माँगा, तो कुछ न करें, और यह कोड किसी को न दें।",
	},
	"pa": {
		entries: "%s (%s)। %s",
		added:   "ਕੁੱਲ ਜੁੜੇ", takenOff: "ਕੁੱਲ ਘਟੇ",
		reminder:     "ਤੁਹਾਡੇ %s ਬਾਕੀ ਹਨ। ਕਿਰਪਾ ਕਰਕੇ ਭੁਗਤਾਨ ਕਰੋ। ਧੰਨਵਾਦ।",
		entrySubject: "ਤੁਹਾਡੇ ਖਾਤੇ ਵਿੱਚ ਨਵੀਂ ਐਂਟਰੀ", reminderSubject: "ਭੁਗਤਾਨ ਦਾ ਰੀਮਾਈਂਡਰ",
		greeting: "ਸਤਿ ਸ੍ਰੀ ਅਕਾਲ %s,", link: "ਤੁਹਾਡਾ ਖਾਤਾ ਵੇਰਵਾ:",
		howToStop:    "ਇਸ ਈਮੇਲ ਦਾ ਜਵਾਬ ਦੁਕਾਨ ਤੱਕ ਨਹੀਂ ਪਹੁੰਚਦਾ। ਇਹ ਈਮੇਲਾਂ ਬੰਦ ਕਰਵਾਉਣ ਲਈ ਕਿਰਪਾ ਕਰਕੇ ਦੁਕਾਨ ਨੂੰ ਦੱਸੋ।",
		resetSubject: "Bahi ਦਾ ਨਵਾਂ ਪਾਸਵਰਡ ਬਣਾਓ",
		reset: "ਆਪਣੇ Bahi ਖਾਤੇ ਦਾ ਨਵਾਂ ਪਾਸਵਰਡ ਬਣਾਉਣ ਲਈ ਇਹ ਲਿੰਕ ਖੋਲ੍ਹੋ। ਇਹ 30 ਮਿੰਟ ਤੱਕ, ਇੱਕ ਵਾਰ ਚੱਲੇਗਾ।\n\n%s\n\n" +
			"ਜੇ ਤੁਸੀਂ ਇਹ ਨਹੀਂ ਮੰਗਿਆ, ਤਾਂ ਕੁਝ ਨਾ ਕਰੋ: ਤੁਹਾਡਾ ਪਾਸਵਰਡ ਉਹੀ ਰਹੇਗਾ।",
		codeSubject: "Bahi ਲਈ ਆਪਣੀ ਈਮੇਲ ਪੱਕੀ ਕਰੋ",
		code: "ਆਪਣੀ ਈਮੇਲ ਪੱਕੀ ਕਰਨ ਲਈ ਇਹ ਕੋਡ Bahi ਦੀਆਂ ਸੈਟਿੰਗਾਂ ਵਿੱਚ ਲਿਖੋ। ਇਹ 30 ਮਿੰਟ ਤੱਕ ਚੱਲੇਗਾ।\n\n%s\n\n" +
			"ਜੇ ਤੁਸੀਂ ਇਹ ਨਹੀਂ ਮੰਗਿਆ, ਤਾਂ ਕੁਝ ਨਾ ਕਰੋ, ਅਤੇ ਇਹ ਕੋਡ ਕਿਸੇ ਨੂੰ ਨਾ ਦਿਓ।",
	},
}
