package cell

import "strings"

// phrases lists each meaning's words in English, Hindi and Punjabi, and as they are typed in Latin letters.
// The longest phrase wins, and spaces within one do not count.
var phrases = map[Sense]string{
	0: `the, of, a, s, as, at, on, to, by, and, or, only, net, difference, txn, trans, transaction, transactions, entry, entries, time,
		current, full, final, you, आखिरी, ਆਖਰੀ, का, की, के, में, एंट्री, लेनदेन, समय, ਦਾ, ਦੀ, ਦੇ, ਐਂਟਰੀ, ਲੈਣ ਦੇਣ, ਸਮਾਂ`,
	Other: `limit, rate, qty, quantity, price, unit, weight, gst, gstin, tax, taxable, gross, cgst, sgst, igst, hsn, pan,
		days, age, id, code, sr, sl, serial, s no, index, count, page, pin, pincode, status, last, reminder, due date,
		collection date, entry by, entered by, created by, added by, received by, paid by, given by, collected by, sold by,
		 business, shop, firm, company, owner,
		father, branch, order, estimate, quotation, challan, year, month, day,
		क्रम, क्र, क्रमांक, मात्रा, भाव, दर, सीमा, दुकान, पिता, स्थिति, ਲੜੀ, ਮਾਤਰਾ, ਭਾਅ, ਦੁਕਾਨ, ਪਿਤਾ`,
	Date: `date, dated, dt, timestamp, created at, created on, tarikh, tareekh, tarik, dinank, miti,
		तारीख, तारिख, दिनांक, तिथि, मिति, डेट, ਤਰੀਕ, ਤਾਰੀਖ, ਤਾਰੀਕ, ਤਰੀਖ, ਮਿਤੀ`,
	Name: `name, names, party, parties, person, contact name, paid to, given to, sold to, received from, naam, nam,
		नाम, पार्टी, ਨਾਮ, ਨਾਂ, ਨਾਉਂ, ਪਾਰਟੀ`,
	Account:   `account, a c, ledger, khata, hisab, hisaab, खाता, खाते, हिसाब, ਖਾਤਾ, ਖਾਤੇ, ਹਿਸਾਬ`,
	Statement: `statement, report, register, summary, खाता विवरण, रिपोर्ट, ਖਾਤਾ ਵੇਰਵਾ, ਰਿਪੋਰਟ`,
	Buyer: `customer, customers, cust, client, buyer, debtor, debtors, sundry debtors, grahak, gahak,
		ग्राहक, कस्टमर, ਗਾਹਕ, ਗ੍ਰਾਹਕ`,
	Supplier: `supplier, suppliers, vendor, vendors, creditor, creditors, sundry creditors,
		सप्लायर, आपूर्तिकर्ता, विक्रेता, ਸਪਲਾਇਰ`,
	PartyKind: `party type, customer type, contact type, account type, party group, group, under, kind`,
	Phone: `phone, mobile, mob, ph, tel, telephone, cell, contact, whatsapp,
		फोन, मोबाइल, मोबाईल, मो, दूरभाष, संपर्क, ਫੋਨ, ਮੋਬਾਈਲ, ਮੋਬਾਇਲ, ਸੰਪਰਕ`,
	Email:   `email, email id, mail, mail id, ईमेल, ਈਮੇਲ`,
	Address: `address, billing address, village, city, town, area, पता, गांव, शहर, ਪਤਾ, ਪਿੰਡ, ਸ਼ਹਿਰ`,
	Note: `note, notes, remark, remarks, detail, details, description, desc, particular, particulars, narration, comment,
		comments, memo, item, items, item name, product, product name, goods, purpose, vivran, saman, samaan, verva,
		विवरण, ब्योरा, ब्यौरा, टिप्पणी, नोट, सामान, वस्तु, ਵੇਰਵਾ, ਵੇਰਵੇ, ਟਿੱਪਣੀ, ਨੋਟ, ਸਮਾਨ, ਸਾਮਾਨ`,
	Number:   `no, num, number, नंबर, नम्बर, नं, सं, संख्या, ਨੰਬਰ, ਨੰ`,
	Voucher:  `voucher, vch, ref, reference, वाउचर, ਵਾਊਚਰ`,
	Category: `category, category name, head, श्रेणी, कैटेगरी, मद, ਸ਼੍ਰੇਣੀ, ਕੈਟਾਗਰੀ`,
	Mode:     `mode, method, via, payment type, माध्यम, तरीका, मोड, ਤਰੀਕਾ, ਢੰਗ`,
	Cash:     `cash, nakad, nagad, नकद, नगद, कैश, रोकड़, ਨਕਦ, ਨਗਦ, ਕੈਸ਼`,
	UPI:      `upi, online, gpay, google pay, phone pe, paytm, bhim, ऑनलाइन, यूपीआई, ਆਨਲਾਈਨ, ਯੂਪੀਆਈ`,
	Bank:     `bank, bank transfer, cheque, chq, neft, rtgs, imps, card, debit card, credit card, net banking, बैंक, चेक, ਬੈਂਕ, ਚੈੱਕ`,
	Type:     `type, direction, side, प्रकार, टाइप, ਕਿਸਮ, ਪ੍ਰਕਾਰ`,
	Currency: `rs, re, inr, rupee, rupees, in rs, in inr, in rupees, रु, रू, रुपये, रुपए, रूपये, रुपया, ਰੁ, ਰੁਪਏ, ਰੁਪਈਏ`,
	Amount: `amount, amt, value, sum, money, rakam, raqam, rashi, paisa, paise,
		रकम, राशि, राशी, धनराशि, पैसे, ਰਕਮ, ਰਾਸ਼ੀ, ਪੈਸੇ`,
	Total: `total, totals, grand total, sub total, page total, kul, jod, कुल, योग, कुल योग, महायोग, जोड़, टोटल, ਕੁੱਲ, ਜੋੜ, ਟੋਟਲ`,
	Balance: `balance, bal, running balance, remaining, cash in hand, baki, baaki, baqi,
		बाकी, शेष, बैलेंस, ਬਾਕੀ, ਬੈਲੇਂਸ, ਬੈਲੰਸ`,
	Opening:           `opening, op, शुरुआती, शुरूआती, प्रारंभिक, प्रारम्भिक, आरंभिक, ओपनिंग, ਸ਼ੁਰੂਆਤੀ, ਮੁੱਢਲਾ, ਮੁੱਢਲੀ, ਓਪਨਿੰਗ`,
	Previous:          `previous, prev, old, pichla, pichhla, purana, पिछला, पिछली, पुराना, पुरानी, ਪਿਛਲਾ, ਪਿਛਲੀ, ਪੁਰਾਣਾ`,
	Closing:           `closing, cl, ending, अंतिम, अन्तिम, समापन, क्लोजिंग, ਅੰਤਿਮ, ਅੰਤਮ, ਕਲੋਜ਼ਿੰਗ`,
	Opening | Balance: `b f, b d, brought forward, brought down`,
	Closing | Balance: `c f, c d, carried forward, carry forward, carried over, carried down`,
	CashBook:          `cash book, petty cash, rokad, रोकड़ बही, कैश बुक, ਰੋਕੜ, ਰੋਕੜ ਵਹੀ, ਕੈਸ਼ ਬੁੱਕ`,

	Given: `given, gave, give, lent, udhaar, udhar, udhari, udhaari, diya, diye, ditta, ditte,
		दिया, दिए, दिये, दी, दिया गया, आपने दिए, आपने दिया, आपने दिये, मैंने दिए, उधार, उधारी,
		ਦਿੱਤਾ, ਦਿੱਤੇ, ਦਿੱਤੀ, ਤੁਸੀਂ ਦਿੱਤੇ, ਤੁਸੀਂ ਦਿੱਤਾ, ਉਧਾਰ, ਉਧਾਰੀ`,
	Received: `received, recieved, receive, recd, rcvd, got, collected, collection, jama, jamma, mila, mile, liya, milia, vasool,
		मिला, मिले, मिली, आपको मिले, आपको मिला, जमा, लिया, लिए, लिये, प्राप्त, प्राप्ति, वसूल, वसूली,
		ਮਿਲਿਆ, ਮਿਲੇ, ਮਿਲੀ, ਤੁਹਾਨੂੰ ਮਿਲੇ, ਜਮ੍ਹਾਂ, ਜਮ੍ਹਾ, ਜਮਾਂ, ਜਮਾ, ਲਿਆ, ਲਏ, ਪ੍ਰਾਪਤ, ਵਸੂਲ, ਵਸੂਲੀ`,
	Debit:              `debit, debits, debited, dr, d, नामे, डेबिट, ਨਾਮੇ, ਡੈਬਿਟ`,
	Credit:             `credit, credits, credited, cr, c, क्रेडिट, ਕ੍ਰੈਡਿਟ`,
	Payment:            `payment, payments, paid, pymt, bhugtan, भुगतान, पेमेंट, चुकाया, ਭੁਗਤਾਨ, ਅਦਾਇਗੀ, ਪੇਮੈਂਟ`,
	Received | Payment: `payment in, paid in, repaid, repayment`,
	Given | Payment:    `payment out, payment made, payment given`,
	CashOut | Payment:  `paid out`,
	Received | Voucher: `receipt, receipts, rcpt, रसीद, ਰਸੀਦ`,
	CashIn: `in, cash in, inflow, income, deposit, deposits, aamdani,
		आय, आमदनी, आमद, आवक, आया, आए, ਆਮਦਨ, ਆਮਦਨੀ, ਆਇਆ, ਆਏ`,
	CashOut: `out, cash out, outflow, expense, expenses, expenditure, spent, withdrawal, withdrawals, kharch, kharcha,
		खर्च, खर्चा, खर्चे, व्यय, जावक, निकासी, गया, गए, ਖਰਚ, ਖਰਚਾ, ਖਰਚੇ, ਗਿਆ, ਗਏ`,
	Sale:              `sale, sales, sold, bikri, बिक्री, ਵਿਕਰੀ`,
	Sale | Voucher:    `bill, billed, invoice, tax invoice, inv, बिल, इनवॉइस, ਬਿੱਲ, ਇਨਵੌਇਸ`,
	Purchase:          `purchase, purchases, purchase bill, purchase invoice, bought, kharid, खरीद, ਖਰੀਦ`,
	Return:            `return, returns, returned, वापसी, ਵਾਪਸੀ`,
	Sale | Return:     `credit note, cr note`,
	Purchase | Return: `debit note, dr note`,
	ToCollect: `to collect, to receive, to get, receivable, receivables, will get, ll get, will receive, due, dues, outstanding,
		pending, owes, owed, lena, lena hai, lene, lene hai, bakaya, लेना, लेना है, लेने, लेने हैं, मिलेंगे, आपको मिलेंगे, बकाया,
		ਲੈਣਾ, ਲੈਣਾ ਹੈ, ਲੈਣੇ, ਲੈਣੇ ਹਨ, ਮਿਲਣਗੇ, ਤੁਹਾਨੂੰ ਮਿਲਣਗੇ, ਬਕਾਇਆ`,
	ToPay: `to pay, to give, payable, payables, will give, ll give, will pay, ll pay, advance, adv, dena, dena hai, dene, dene hai,
		देना, देना है, देने, देने हैं, देंगे, आप देंगे, एडवांस, अग्रिम, ਦੇਣਾ, ਦੇਣਾ ਹੈ, ਦੇਣੇ, ਦੇਣੇ ਹਨ, ਦਿਓਗੇ, ਤੁਸੀਂ ਦਿਓਗੇ, ਐਡਵਾਂਸ, ਪੇਸ਼ਗੀ`,
	Unknown | Discount:  `discount, disc, rebate, छूट, डिस्काउंट, ਛੋਟ, ਡਿਸਕਾਊਂਟ`,
	Unknown | Cancelled: `cancelled, canceled, deleted, void, voided, रद्द, निरस्त, ਰੱਦ`,
	Settled:             `settled, cleared, clear, हिसाब बराबर, बराबर, ਹਿਸਾਬ ਬਰਾਬਰ, ਬਰਾਬਰ`,
	EitherWay:           `received paid, paid received, उधार लिया, ਉਧਾਰ ਲਿਆ, udhaar liya, udhar liya`,
}

var vocabulary = func() map[string]Sense {
	known := map[string]Sense{}
	for sense, list := range phrases {
		for phrase := range strings.SplitSeq(list, ",") {
			known[strings.Join(words(phrase), "")] |= sense
		}
	}
	return known
}()
