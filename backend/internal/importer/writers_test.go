package importer

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"bahi/backend/internal/ledger/money"
)

// move is one entry of a random book. Above zero it was given.
type move struct {
	date time.Time
	name string
	due  money.Paise
}

func (m move) size() money.Paise { return max(m.due, -m.due) }

// figure is a cell of money. counts says that the file's totals depend on it, and side is its Dr or Cr.
type figure struct {
	paise  money.Paise
	side   string
	counts bool
}

func amountCell(paise money.Paise) *figure { return &figure{paise: paise, counts: true} }

// sides gives the Debit and Credit cells of an amount.
func sides(due money.Paise) []any {
	if due > 0 {
		return []any{amountCell(due), nil}
	}
	return []any{nil, amountCell(-due)}
}

// page is a sheet as a program writes it.
type page struct {
	name   string
	rows   grid
	merges [][2]string
}

func (p *page) add(cells ...any) { p.rows = append(p.rows, cells) }

func (p *page) addSides(due money.Paise, cells ...any) { p.add(append(cells, sides(due)...)...) }

// titles gives a page a firm's name and a few lines of address, with their pin codes and phones.
func titled(random *rand.Rand, name string) *page {
	p := &page{name: name, rows: grid{{"Gill Kirana Store"}}}
	for _, line := range []string{"Shop 12, Main Bazaar", "Ludhiana - 141001", "141001", "Phone: 9000000009"}[:random.IntN(5)] {
		p.add(line)
	}
	return p
}

func totalsOf(moves []move) (given, received money.Paise) {
	for _, m := range moves {
		given, received = given+max(m.due, 0), received+max(-m.due, 0)
	}
	return given, received
}

// A writer gives a book in one layout, and the entries that the layout holds of it.
type writer func(*rand.Rand, []move) ([]*page, []move)

var writers = map[string]writer{
	"tallyLedger": writeTallyLedger, "tallyDayBook": writeDayBook, "tallyRegister": writeRegister, "vyaparParties": writeParties,
	"vyaparSales": writeSales, "phonePe": writePhonePe, "paytm": writePaytm, "bank": writeBank, "": writeByHand,
}

func renamed(moves []move, name string) []move {
	moves = slices.Clone(moves)
	for i := range moves {
		moves[i].name = name
	}
	return moves
}

func writeTallyLedger(random *rand.Rand, moves []move) ([]*page, []move) {
	moves = renamed(moves, "Doaba Traders")
	p := titled(random, "Doaba Traders")
	p.rows = append(p.rows, grid{{"Doaba Traders"}, {"Ledger Account"}, {"Ward 4"}, {}, {"1-Apr-25 to 31-Mar-26"}}...)
	p.add("Date", "Particulars", nil, nil, "Vch Type", "Vch No.", "Debit", "Credit")
	for i, m := range moves {
		to, kind, side := "To", "Sales", "Cr"
		if m.due < 0 {
			to, kind, side = "By", "Receipt", "Dr"
		}
		switch random.IntN(4) {
		case 0:
			if i == 0 {
				p.addSides(m.due, m.date, to, "Opening Balance", nil, nil, nil)
				break
			}
			fallthrough
		case 1:
			p.addSides(m.due, m.date, to, "Town Bank", nil, kind, i+1)
			p.add(nil, nil, "Agst Ref", "B-"+strconv.Itoa(i), &figure{paise: m.size()}, side)
		case 2:
			p.addSides(m.due, m.date, to, "(as per details)", nil, kind, "OP-00"+strconv.Itoa(i))
			p.add(nil, nil, "Goods 18%", nil, nil, nil, &figure{paise: m.size() - m.size()/9, side: side})
			p.add(nil, nil, "Output GST", nil, nil, nil, nil, &figure{paise: m.size() / 9, side: side})
		default:
			p.addSides(m.due, m.date, to, "Cash", nil, kind, i+1)
			p.add(nil, nil, "Total of bills 4 and 5")
		}
	}
	// A debit in the footer is in a merged cell that begins under any column.
	footer := func(label []any, debit, credit money.Paise) {
		row, from := append(label, make([]any, 8-len(label))...), len(label)+random.IntN(7-len(label))
		if debit > 0 {
			row[from] = amountCell(debit)
			at := strconv.Itoa(len(p.rows) + 1)
			p.merges = append(p.merges, [2]string{string(rune('A'+from)) + at, "G" + at})
		}
		if credit > 0 {
			row[7] = amountCell(credit)
		}
		p.add(row...)
	}
	given, received := totalsOf(moves)
	footer(nil, given, received)
	footer([]any{nil, map[bool]string{true: "By", false: "To"}[given > received], "Closing Balance"}, received-given, given-received)
	footer(nil, max(given, received), max(given, received))
	return []*page{p}, moves
}

func writeDayBook(random *rand.Rand, moves []move) ([]*page, []move) {
	p := titled(random, "Day Book")
	p.rows = append(p.rows, grid{{"Day Book"}, {"1-Apr-25 to 31-Mar-26"}}...)
	p.add("Date", "Particulars", "Vch Type", "Vch No.", "Debit Amount", "Credit Amount")
	p.add(nil, nil, nil, nil, "Inwards Qty", "Outwards Qty")
	for i, m := range moves {
		kinds := map[bool][]string{true: {"GST Supply", "Debit Note : TDS", "Payment"}, false: {"Reciept", "Purchase Local", "Credit Note"}}[m.due > 0]
		p.addSides(m.due, m.date, m.name, kinds[random.IntN(3)], i+1)
		switch random.IntN(6) {
		case 0:
			p.add(m.date, m.name, "Sales Order", "OP-002/25-26", 999)
		case 1:
			p.add(m.date, "Switch 5-C-B", "Delivery Note", i, nil, 12)
		case 2:
			p.add(m.date, "(cancelled)", "Sales", i)
		case 3:
			p.add(nil, "Output GST", nil, nil, nil, &figure{paise: m.size() / 9, side: "Cr"})
		}
	}
	return []*page{p}, moves
}

func onlyGiven(moves []move) []move {
	moves = slices.Clone(moves)
	for i := range moves {
		moves[i].due = moves[i].size()
	}
	return moves
}

func writeRegister(random *rand.Rand, moves []move) ([]*page, []move) {
	moves = onlyGiven(moves)
	p := titled(random, "Sales Register")
	p.rows = append(p.rows, grid{{"Sales Register"}, {"1-Apr-25 to 31-Mar-26"}}...)
	p.add("Date", "Particulars", "Voucher Type", "Voucher No.", "Value", "Gross Total", "Local Sale 5%", "Output Cgst 2.5%")
	var gross, taxes money.Paise
	row := func(gross, tax money.Paise, cells ...any) {
		p.add(append(cells, amountCell(gross-tax), &figure{gross, "Dr", true}, &figure{gross - tax, "Cr", true}, &figure{tax, "Cr", true})...)
	}
	for i, m := range moves {
		row(m.due, m.due/21, m.date, m.name, "Counter B2C", i+1)
		gross, taxes = gross+m.due, taxes+m.due/21
	}
	row(gross, taxes, nil, "Grand Total", nil, nil)
	return []*page{p}, moves
}

func writeParties(random *rand.Rand, moves []move) ([]*page, []move) {
	moves = slices.Clone(moves)
	p := &page{name: "Party Report"}
	p.add("Name", "Email", "Phone No.", "Address", "GSTIN", "Receivable Balance", "Payable Balance", "Credit Limit", "Loyalty")
	p.add()
	for i := range moves {
		moves[i].name, moves[i].date = fmt.Sprintf("%s %d", moves[i].name, i), time.Time{}
		p.add(moves[i].name, nil, 9000000000+i, "Ward 4", nil, amountCell(max(moves[i].due, 0)), amountCell(max(-moves[i].due, 0)), 5000, random.IntN(900))
	}
	given, received := totalsOf(moves)
	p.rows = append(p.rows, nil, []any{nil, nil, nil, nil, "Total", amountCell(given), amountCell(received), 5000 * len(moves)})
	return []*page{p}, moves
}

func writeSales(random *rand.Rand, moves []move) (_ []*page, held []move) {
	p, items := &page{name: "Sale Report", rows: grid{{"Generated on Mar 31, 2026 at 9:15 pm"}, {}}}, &page{name: "Item Details", rows: grid{{"Generated on Mar 31, 2026"}, {}}}
	p.add("Date", "Invoice No", "Party Name", "Transaction Type", "Total Amount", "Payment Type", "Received/Paid Amount", "Balance Due", "Payment Status")
	items.add("Date", "Invoice No./Txn No.", "Party Name", "Item Name", "Quantity", "Transaction Type", "Amount")
	for i, m := range moves {
		kind, paid, date := "Sale ", m.size()*money.Paise(random.IntN(3))/2, m.date.Format("02/01/2006")
		if m.due < 0 {
			kind, paid = "Credit Note ", 0
		}
		p.add(date, i+1, m.name, kind, amountCell(m.size()), "Cash", amountCell(paid), amountCell(m.size()-paid), "Partial")
		items.add(date, i+1, m.name, "Rice", 2, kind, &figure{paise: m.size()})
		if held = append(held, m); paid > 0 {
			held = append(held, move{m.date, m.name, -paid})
		}
		if random.IntN(5) == 0 {
			p.add(date, 900+i, m.name, "Sale[Cancelled] ", nil, "Cash", nil, nil, "Cancelled")
		}
	}
	given, received := totalsOf(moves)
	p.rows = append(p.rows, nil, []any{nil, nil, "Total", nil, amountCell(given - received)})
	return []*page{p, items}, held
}

func writePhonePe(_ *rand.Rand, moves []move) ([]*page, []move) {
	p := &page{rows: grid{{"Transaction Statement for +919000000009"}, {"Duration", "01 Apr 2025 - 31 Mar 2026"}, {}}}
	p.add("Date", "Time", "Transaction Details", "Transaction ID", "UTR", "Transaction Type", "Credit/debit instrument", "Amount")
	for i, m := range moves {
		way := map[bool][2]string{true: {"Paid to ", "DEBIT"}, false: {"Received from ", "CREDIT"}}[m.due > 0]
		p.add(m.date.Format("Jan 02, 2006"), "\t10:26 am", way[0]+m.name, "T26011410"+strconv.Itoa(i), 600000000000+i, way[1], "Paid by XXXXXX1111", amountCell(m.size()))
	}
	p.rows = append(p.rows, grid{{}, {"A computer made this statement. Call 080-68727374 within 30 days", " or write to us."}}...)
	return []*page{p}, renamed(moves, "")
}

// signed is a figure that Paytm writes as text, with a sign.
type signed struct {
	*figure
	sign string
}

func writePaytm(random *rand.Rand, moves []move) ([]*page, []move) {
	given, received := totalsOf(moves)
	summary := &page{name: "Summary", rows: grid{
		{"Simran Gill"}, {"9000000009"}, {"Money Paid (Amount in Rs.)", signed{amountCell(given), "-"}}, {"Money Paid (No. of Payments)", "7"},
		{"Money Received (Amount in Rs.)", signed{amountCell(received), "+"}}, {"Accounts", "Money Paid (Amount in Rs.)", "Money Paid (No. of Payments)"},
		{"UPI Lite", "95.00", "4"},
	}}
	p := &page{name: "Passbook Payment History"}
	p.add("Date", "Time", "Transaction Details", "Your Account", "Amount", "UPI Ref No.", "Order ID", "Remarks", "Tags", "Comment")
	for i, m := range slices.Backward(moves) {
		date := m.date.Format("02/01/2006")
		p.add(date, "15:26:40", "To or from "+m.name, "Town Bank - 0572", signed{amountCell(m.size()), map[bool]string{true: "-", false: "+"}[m.due > 0]}, strconv.Itoa(509600000000+i))
		if random.IntN(6) == 0 {
			p.add(date, "15:20:00", "Money added to UPI Lite", "Town Bank - 0572", "40.00")
		}
	}
	return []*page{summary, p}, renamed(moves, "")
}

func writeBank(random *rand.Rand, moves []move) ([]*page, []move) {
	p := &page{name: "Statement", rows: grid{{"TOWN BANK Ltd."}, {"Account No :", "50100000000001"}, {"OD Limit :", "50,000.00"}}}
	p.add([][]any{
		{"Date", "Narration", "Chq./Ref.No.", "Value Dt", "Withdrawal Amt.", "Deposit Amt.", "Closing Balance"},
		{"Txn Date", "Description", "Ref No./Cheque No.", "Value Date", "Debit", "Credit", "Balance"},
	}[random.IntN(2)]...)
	p.add("********", "********", "********", "********", "********", "********", "********")
	opening := money.Paise(random.IntN(5_000_000))
	balance, body := opening, grid{}
	for i, m := range moves {
		balance -= m.due
		date := m.date.Format("02/01/06")
		body = append(body, append(append([]any{date, "UPI-" + m.name, "0000" + strconv.Itoa(i), date}, sides(m.due)...), amountCell(balance)))
	}
	if random.IntN(2) == 0 {
		slices.Reverse(body)
	}
	given, received := totalsOf(moves)
	p.rows = append(append(p.rows, body...), grid{
		{"STATEMENT SUMMARY :-"}, {"Opening Balance", "Dr Count", "Cr Count", nil, "Debits", "Credits", "Closing Bal"},
		{amountCell(opening), 3, 4, nil, amountCell(given), amountCell(received), amountCell(balance)}, {"Generated On:", "31-Mar-2026 10:15"},
	}...)
	return []*page{p}, renamed(moves, "")
}

// writeByHand has each person's rows together, with a running balance, a subtotal, and their name in one merged cell.
func writeByHand(random *rand.Rand, moves []move) ([]*page, []move) {
	moves = slices.SortedStableFunc(slices.Values(moves), func(a, b move) int { return strings.Compare(a.name, b.name) })
	p := titled(random, "Udhaar")
	p.add("Sr", "Date", "Customer Name", "Bill No", "You Gave (₹)", "You Got (₹)", "Balance")
	for first, i := 0, 0; i < len(moves); i++ {
		given, received := totalsOf(moves[first : i+1])
		p.add(append(append([]any{i + 1, moves[i].date, moves[i].name, random.IntN(9)}, sides(moves[i].due)...), amountCell(given-received))...)
		if i+1 == len(moves) || moves[i+1].name != moves[i].name {
			p.merges = append(p.merges, [2]string{"C" + strconv.Itoa(len(p.rows)-i+first), "C" + strconv.Itoa(len(p.rows))})
			p.add(nil, nil, moves[i].name+" Total", nil, amountCell(given), amountCell(received))
			first = i + 1
		}
	}
	given, received := totalsOf(moves)
	p.add(nil, nil, "Grand Total", nil, amountCell(given), amountCell(received))
	return []*page{p}, moves
}

func asWorkbook(pages []*page) string {
	f := excelize.NewFile()
	styles := map[string]int{}
	for _, side := range []string{"Dr", "Cr"} {
		styles[side], _ = f.NewStyle(&excelize.Style{CustomNumFmt: new(`""0.00" ` + side + `"`)})
	}
	for i, p := range pages {
		name := "Sheet1"
		if p.name != "" && i == 0 {
			_ = f.SetSheetName(name, p.name)
		}
		if p.name != "" {
			name = p.name
			_, _ = f.NewSheet(name)
		}
		for y, row := range p.rows {
			for x, value := range row {
				at, _ := excelize.CoordinatesToCellName(x+1, y+1)
				if amount, is := value.(*figure); is {
					_ = f.SetCellStyle(name, at, at, styles[amount.side])
					value = float64(amount.paise) / 100
				} else if _, is := value.(signed); is {
					value = shown(value)
				}
				if value != nil {
					_ = f.SetCellValue(name, at, value)
				}
			}
		}
		for _, merge := range p.merges {
			_ = f.MergeCell(name, merge[0], merge[1])
		}
	}
	saved, _ := f.WriteToBuffer()
	return saved.String()
}

func shown(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case time.Time:
		return value.Format("2-Jan-06")
	case signed:
		return value.sign + shown(value.figure)
	case *figure:
		return strings.TrimSpace(map[bool]string{true: "-"}[value.paise < 0] + strings.TrimPrefix(value.paise.Rupees(), "₹") + " " + value.side)
	}
	return fmt.Sprint(value)
}

func asCSV(p *page) string {
	var text strings.Builder
	rows := csv.NewWriter(&text)
	for _, row := range p.rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = shown(value)
		}
		_ = rows.Write(cells)
	}
	rows.Flush()
	return text.String()
}
