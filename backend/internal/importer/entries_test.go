package importer

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/testdb"
)

const ashaTwice = "04-02 Asha +100; 04-09 Asha -40"

func TestHeadingsAreKnownInAnyLanguageAndOrder(t *testing.T) {
	var readings []reading
	for _, header := range []string{
		"Date,Name,Given,Received", "DATE,CUSTOMER NAME,YOU GAVE (₹),YOU GOT (₹)", "Txn Date,Party,Debit(-),Credit(+)",
		"Date,Name,Credit,Payment", "Date,Name,Credit,Paid", "Date,Name,Credit Amount,Amount Received", "Dt.,Party Name,Dr.,Cr.",
		"entry_date,customerName,amount_given,amount_received", "Date & Time,Account,Amount (Dr),Amount (Cr)",
		"Tarikh,Naam,Udhaar,Jama", "Date,Name,Udhar,Payment", "Date,Name,Sale,Receipt", "Date,Name,Bill Amount,Paid",
		"Date,Name,Amount,Paid", "Date,Name,Credit Given,Payment Received", "Date,Name,Given,Credit", "Date,Name,Bill,Payment",
		"दिनांक,ग्राहक का नाम,आपने दिए,आपको मिले", "तारीख़,नाम,नामे,जमा", "तारीख,ग्राहक,नाम,जमा", "तिथि,पार्टी,उधार राशि (रु.),भुगतान",
		"ਤਰੀਕ,ਨਾਮ,ਦਿੱਤਾ,ਮਿਲਿਆ", "ਮਿਤੀ,ਗਾਹਕ ਦਾ ਨਾਂ,ਉਧਾਰ,ਜਮ੍ਹਾਂ", "ਤਾਰੀਖ਼,ਗਾਹਕ,ਤੁਸੀਂ ਦਿੱਤੇ,ਤੁਹਾਨੂੰ ਮਿਲੇ",
		"Date / तारीख,Name / नाम,Given / दिया,Received / मिला", "Date,Name,Credit (उधार),Payment (जमा)",
	} {
		readings = append(readings, reading{header, header + "\n2/4/26,Asha,100,\n9/4/26,Asha,,40\n", ashaTwice})
	}
	readsAs(t, append(readings,
		reading{"reversed", "Received,Given,Name,Date\n,100,Asha,2/4/26\n40,,Asha,9/4/26", ashaTwice},
		reading{"among other columns", `
			S.No,Date,Due Date,Father Name,Name,Qty,Rate,Given,Received,Balance,Credit Limit,Given By
			1,2/4/26,1/5/26,Ram Lal,Asha,2,50,100,,100,5000,Owner
			2,9/4/26,,Ram Lal,Asha,,,,40,60,5000,Owner`, ashaTwice},
		reading{"two rows of headings", "Date,Name,Amount,\n,,Debit,Credit\n2/4/26,Asha,100,\n9/4/26,Asha,,40", ashaTwice},
	))
}

func TestATypeOrASuffixGivesAnAmountItsDirection(t *testing.T) {
	var readings []reading
	for _, pair := range []string{
		"Given Received", "Debit Credit", "Dr. Cr.", "D C", "CREDIT PAYMENT", "Udhaar Jama", "Sales Receipt", "Sale Payment-In",
		"expense income", "उधार जमा", "दिया मिला", "ਦਿੱਤਾ ਮਿਲਿਆ", "Credit Received", "Invoice Payment", "Out In",
	} {
		out, in, _ := strings.Cut(pair, " ")
		readings = append(readings, reading{pair, "Date,Name,Type,Amount\n2/4/26,Asha," + out + ",100\n9/4/26,Asha," + in + ",40", ashaTwice})
	}
	readsAs(t, append(readings,
		reading{"a suffix", "Date,Name,Amount\n2/4/26,Asha,100 Dr\n9/4/26,Asha,Rs.40Cr.", ashaTwice},
		reading{"a column with no heading", "Date,Name,Amount,\n2/4/26,Asha,100,Dr\n9/4/26,Asha,40,Cr", ashaTwice},
		reading{"only Credit, under Dr/Cr", "Date,Name,Amount,Dr/Cr\n9/4/26,Asha,40,Credit", "04-09 Asha -40"},
		reading{"only Cr", "Date,Name,Amount,Type\n9/4/26,Asha,40,Cr", "04-09 Asha -40"},
		reading{"not the balance's own side", `
			Date,Name,Vch Type,Amount,Dr/Cr,Balance,Dr/Cr
			2/4/26,Asha,Journal,100,Dr,100,Dr
			9/4/26,Asha,Journal,40,Cr,60,Dr`, ashaTwice},
		reading{"a word far down the file settles Credit", "Date,Name,Type,Amount\n2/4/26,Asha,Credit,100\n" +
			strings.Repeat("2/4/26,,,\n", 2*layout.HeadRows) + "9/4/26,Asha,Payment,40", ashaTwice},
		reading{"an accounting program's report", `
			Date,Ref No.,Party Name,Category Name,Type,Total,Payment Type,Received/Paid,Balance
			02/04/2026,17,Asha,,Sale,1000,Cash,400,600
			03/04/2026,4,Asha,,Payment-In,100,Cash,100,0
			04/04/2026,,Doaba,,Purchase,900,Cash,0,900
			05/04/2026,,Doaba,,Payment-Out,500,Cash,500,0
			06/04/2026,,,Rent,Expense,300,Cash,300,0
			07/04/2026,18,,,Sale,70,Cash,70,0
			08/04/2026,1,Asha,,Credit Note,50,Cash,0,50`,
			"04-02 Asha +1000; 04-02 Asha -400; 04-03 Asha -100; 04-04 Doaba -900; 04-05 Doaba +500; 04-06 shop +300; 04-07 shop -70; 04-08 Asha -50"},
	))
}

func TestAFileIsReadHoweverItWasSaved(t *testing.T) {
	const tabs = "Date\tName\tGiven\tReceived\r\n2/4/26\tरमेश\t100\t\r\n"
	saved := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	readsAs(t, []reading{
		{"UTF-16 with a mark", saved(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs), "04-02 रमेश +100"},
		{"big-endian UTF-16", saved(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), tabs), "04-02 रमेश +100"},
		{"Hindi far down", "Date,Name,Given\n" + strings.Repeat(",,\n", 30_000) + "2/4/26,रमेश,100", "04-02 रमेश +100"},
		{"Windows-1252", saved(charmap.Windows1252, "Date,Name,Given\n2/4/26,René D’Souza,? 100"), "04-02 René D’Souza +100"},
		{"a mark before a quote", "\ufeff\"Date\",\"Name\",\"Given\"\n\"2/4/26\", \"Asha\", \"1,000\"", "04-02 Asha +1000"},
		{"old Mac lines", "Date,Name,Given,Received\r2/4/26,Asha,100,\r9/4/26,Asha,,40\r", ashaTwice},
		{"bars", "Date | Name | Given | Received\n2/4/26 | Asha | 100 |\n9/4/26 | Asha | | 40", ashaTwice},
		{"a hint for Excel", "sep=;\nDate;Name;Given\n2/4/26;Asha;1,25,000", "04-02 Asha +125000"},
		{"decimal commas", "Gill Store, Ludhiana\nDate;Name;Given\n2.4.26;Asha;1.250\n3.4.26;Asha;12,5\n4.4.26;Asha;1 234,50",
			"04-02 Asha +1250; 04-03 Asha +12.50; 04-04 Asha +1234.50"},
		{"three decimals where the point is proved", "Date,Name,Given\n2/4/26,Asha,1.250\n3/4/26,Asha,9.99", "04-02 Asha +1.25; 04-03 Asha +9.99"},
		{"inches, and a note over two lines", "Date,Name,Note,Given,Received\n2/4/26,Asha,5\" pipe,100,\n9/4/26,Asha,\"cash,\nthanks\",,40", ashaTwice},
		{"a comma in the last note", "Date,Name,Given,Note\n2/4/26,Asha,100,rice, dal", "04-02 Asha +100"},
		{"the month first, proved late", "Date,Name,Given\n4/2/2026,Asha,1\n4/13/2026 9:15 PM,Asha,2", "04-02 Asha +1; 04-13 Asha +2"},
	})
}

func TestOnlyTheRowsThatAreEntriesBecomeEntries(t *testing.T) {
	const header = "Date,Name,Note,Given,Received\n"
	const first, second = "2/4/26,Asha,,100,\n", "9/4/26,Asha,,,40\n"
	readsAs(t, []reading{
		{"titles, and a box of totals", "Gill Store\nTotal Debit,Total Credit,Net Balance\n100,40,60\n\n" + header + first + second, ashaTwice},
		{"a zero or a dash beside an amount", header + "2/4/26,Asha,,100,0.00\n9/4/26,Asha,,-,40\n10/4/26,Asha,visit,0,–", ashaTwice},
		{"totals in three languages", header + first + "Sub Total,,,100,\n" + second + ",कुल,,100,40\n,,ਕੁੱਲ ਜੋੜ,100,40\nGRAND TOTAL:,,,100,40", ashaTwice},
		{"a total with no label", header + first + second + ",,,100,40", ashaTwice},
		{"a total with only a remark", header + first + second + ",,checked,100,40", ashaTwice},
		{"a total with a date or a month", header + first + second + "30/4/26,Total,,100,40\nApril total,,,100,40\nTotal (2 entries),,,100,40", ashaTwice},
		{"a spreadsheet's subtotals", header + first + second + ",Asha Total,,100,40\n,Asha,Total,100,40\n,Grand Total,,100,40", ashaTwice},
		{"a net balance and a footer", header + first + second + ",,Net Balance,60,\nReport generated on 1 May 2026\n,,,,Page 1 of 1\n,,,,Signature", ashaTwice},
		{"the header again", header + first + header + second, ashaTwice},
		{"initials that look like b/f and c/d", header + "2/4/26,C.D. Gupta,,1,\n3/4/26,Asha,CD player,2,\n4/4/26,Asha,BF cable,2,\n5/4/26,B.D. Rao,,3,\n6/4/26,B.D. Rao,,3,",
			"04-02 C.D. Gupta +1; 04-03 Asha +2; 04-04 Asha +2; 04-05 B.D. Rao +3; 04-06 B.D. Rao +3"},
		{"a long label in place of a name", header + first + second + ",Closing balance as on 30th April,,60,", ashaTwice},
		{"words that only look like labels", header + "2/4/26,Total Gas Agency,,1,\n3/4/26,Asha,Total bill,2,\n4/4/26,Asha,Balance,,1\n5/4/26,Asha,Old dues,,1\n6/4/26,Jama,,3,",
			"04-02 Total Gas Agency +1; 04-03 Asha +2; 04-04 Asha -1; 04-05 Asha -1; 04-06 Jama +3"},
		{"a payment of the final balance", header + first + "9/4/26,Asha,Final balance,,100", "04-02 Asha +100; 04-09 Asha -100"},
		{"two equal rows", header + first + first, "04-02 Asha +100; 04-02 Asha +100"},
		{"both sides of one row", header + "2/4/26,Asha,,100,40", "04-02 Asha +100; 04-02 Asha -40"},
		{"a date written once a day", header + first + ",Baldev,,5,\n9/4/26,,,,\n,Asha,,,40", "04-02 Asha +100; 04-02 Baldev +5; 04-09 Asha -40"},
		{"ditto", header + first + "9/4/26,-do-,,,40", ashaTwice},
		{"no name, where names are written again", header + first + second + "10/4/26,,Rent,900,", ashaTwice + "; 04-10 shop +900"},
		{"no dates at all", "Name,Given,Received\nAsha,100,\nAsha,,40", "06-01 Asha +100; 06-01 Asha -40"},
	})
}

func TestAnEntryKeepsItsDetailsAndItsPlaceInTheFile(t *testing.T) {
	t.Parallel()
	s := newShop(t, testdb.New(t))
	report := s.imports(`
		Date,Name,Mobile No.,Item,Remarks,Bill No,Category,Payment Mode,Given,Received
		2/4/26,Asha,9000000001,Atta,10 kg,17,Groceries,,100,
		2/4/26,Asha,,,,,,GPay,,40
		2/4/26,Asha,,,,,,,,5
		3/4/26,Asha,,,visited,,,,,
		Total,,,,,,,,100,45`)
	var got [][3]string
	for _, l := range s.lines() {
		got = append(got, [3]string{l.Note, l.Category, l.Mode})
	}
	s.same(got, [][3]string{{"Atta, 10 kg #17", "Groceries", "credit"}, {"", "General", "upi"}, {"", "General", "cash"}})
	s.same(s.khatas()[0].Phone, "9000000001")
	s.same(report.Notices, []ask.Notice{{Kind: "noAmount", Count: 1, Row: 5}})
	s.same(report.Proofs, []ask.Proof{{Kind: "total", Agreed: 1}})
}
