package ask

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"bahi/backend/internal/ledger/money"
)

// withMessage gives a question its message in English, which ends with what each answer comes to.
func (q Question) withMessage() Question {
	q.Value, q.Other, q.Column, q.Name = Shorten(q.Value), Shorten(q.Other), Shorten(q.Column), Shorten(q.Name)
	inFile, found := *cmp.Or(q.InFile, new(Rupees)), *cmp.Or(q.Found, new(Rupees))
	q.Message = strings.NewReplacer("{value}", q.Value, "{other}", q.Other, "{column}", q.Column, "{name}", cmp.Or(q.Name, "the cash book"),
		"{inFile}", inFile.asBalance(), "{found}", found.asBalance(), "{sum}", money.Paise(found).Abs().Rupees()).Replace(Wordings[q.Kind])
	if q.Row > 0 && q.Sheet != "" {
		q.Message = fmt.Sprintf("Row %d of %s: %s", q.Row, q.Sheet, q.Message)
	} else if q.Row > 0 {
		q.Message = fmt.Sprintf("Row %d: %s", q.Row, q.Message)
	}
	if q.Count > 1 {
		q.Message += fmt.Sprintf(" There are %d like this.", q.Count)
	}
	for _, c := range q.Choices {
		q.Message += c.describe(strconv.Quote(c.Value))
	}
	if q.IfTyped != nil {
		q.Message += q.IfTyped.describe("A typed answer")
	}
	return q
}

func (o Outcome) describe(answer string) string {
	var parts []string
	if o.About != nil {
		parts = append(parts, "comes to about "+money.Paise(*o.About).Rupees()+", after more questions")
	}
	if o.Adds != nil {
		parts = append(parts, "adds "+both(o.Adds.Given, "given", o.Adds.Received, "received"))
	}
	if b := o.Leaves; b != nil && len(b.Each) == 2 {
		parts = append(parts, "leaves "+b.Each[0].asBalance()+" and "+b.Each[1].asBalance())
	} else if b != nil && len(b.Each) > 2 {
		parts = append(parts, fmt.Sprintf("leaves %s in %d khatas", both(b.ToCollect, "to collect", b.ToPay, "to pay"), len(b.Each)))
	} else if b != nil {
		parts = append(parts, "leaves "+both(b.ToCollect, "to collect", b.ToPay, "to pay"))
	}
	if len(parts) == 0 {
		return ""
	}
	return " " + answer + " " + strings.Join(parts, ", and ") + "."
}

func (r Rupees) asBalance() string { return both(max(r, 0), "to collect", max(-r, 0), "to pay") }

func both(first Rupees, firstIs string, second Rupees, secondIs string) string {
	var parts []string
	if first != 0 {
		parts = append(parts, money.Paise(first).Rupees()+" "+firstIs)
	}
	if second != 0 {
		parts = append(parts, money.Paise(second).Rupees()+" "+secondIs)
	}
	return cmp.Or(strings.Join(parts, " and "), "₹0")
}

// Wordings has every kind of question in English. The app's translations have the same keys.
var Wordings = map[string]string{
	"notATable":     "This file is not a CSV, TSV or xlsx table, or a vCard. Save it as xlsx or CSV UTF-8 and try again.",
	"oldWorkbook":   "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password.",
	"damaged":       "This file is damaged or cut short. Export it again.",
	"openQuote":     "A quotation mark (\") is not closed where its cell ends. Mend it in the file and try again.",
	"tooWide":       "This sheet has more than 2,048 columns. Split it into narrower sheets.",
	"backup":        "This is a Bahi backup. Use Restore for it.",
	"noRows":        "This file has no entries or balances to import.",
	"tooManyRows":   "This file has too many entries or customers for one import. Split it into smaller files.",
	"noAmounts":     "No column of amounts was found among {value}. Choose what each column holds.",
	"sideBySide":    "\"{column}\" may begin a second table, beside the first. Choose the columns of one at a time.",
	"otherHeader":   "Another table starts here, with its amounts in other columns. Import each table as a file of its own.",
	"openingColumn": "\"{value}\" under \"{column}\" is not what the rows above add up to ({found}). Put the oldest rows first, or leave that column out.",
	"stopped":       "Nothing has been imported. Correct the file, and then import it again.",
	"noNames":       "The balances under \"{column}\" have no column of names. Choose which column holds the names.",

	"sheet":           "Several sheets hold a table: {value}. Which should be imported?",
	"column":          "Are the amounts under \"{column}\" money given or money received?",
	"paise":           "Are the figures under \"{column}\" the paise of those under \"{other}\"?",
	"amountColumn":    "Which column holds the amount: {value}?",
	"direction":       "Under \"{column}\", was an amount with no minus sign, such as {value}, given or received? One with a minus sign goes the other way.",
	"balanceSign":     "Under \"{column}\", is a balance with no minus sign, such as {value}, to collect or to pay?",
	"supplierSign":    "{name} is a supplier. Is the balance {value} under \"{column}\" to collect or to pay?",
	"type":            "Does \"{value}\" under \"{column}\" mean given or received?",
	"status":          "{value} is marked \"{other}\" under \"{column}\", and the file shows no payment for it. Has it been paid?",
	"unpaidBlank":     "The bill for {value} has nothing under \"{column}\". Has it been paid?",
	"quantities":      "The sheet has a \"{column}\". Are the figures under each day, such as {value}, rupees or quantities?",
	"runningTotal":    "Is each figure under \"{column}\" its own row's amount, or that person's total so far?",
	"totalsBackwards": "If the figures under \"{column}\" are each person's total so far, put the oldest rows first and try again.",
	"beforeTax":       "{value} has a tax rate under \"{column}\". Does the amount include the tax?",
	"voucherType":     "Do vouchers of the type \"{value}\", such as this one for {name}, change what the party owes?",
	"notAParty":       "\"{value}\" may be an expense or an account of the shop's own. Is it someone with a khata?",
	"repeatedSheet":   "{value} for {name} is on the sheet \"{other}\" too, on the same day. Is it another entry?",
	"sameBill":        "Bill {other} has the same {value} in an earlier row. Is this another entry?",
	"notRupees":       "The file says \"{value}\". Unless its amounts are plain rupees, change them to rupees and try again.",
	"month":           "The columns are days, and the sheet names no month. Which month is it, such as April 2026?",
	"dateOrder":       "\"{value}\" has the day first, but \"{other}\" has the month first. Which comes first?",
	"usualOrder":      "In a date such as \"{value}\", which comes first?",
	"year":            "The date \"{value}\" has no year. Which year is it?",
	"decimalMark":     "In \"{value}\" under \"{column}\", which mark comes before the paise?",
	"party":           "The file has no column of names. Whose account is it? If a column does hold the names, choose it instead.",
	"heading":         "Are the rows below \"{value}\" the account of someone with that name?",
	"blankName":       "{value} has no name beside it. Whose are such rows?",

	"badDate":        "\"{value}\" under \"{column}\" is not a real date between 1990 and 2100.",
	"badAmount":      "\"{value}\" under \"{column}\" is not an amount from ₹0.01 to ₹1,000 crore with at most two decimals.",
	"formula":        "The formula \"{value}\" under \"{column}\" was saved without its value. Type the amount, or open the file in a spreadsheet and save it again.",
	"phoneForAmount": "\"{value}\" under \"{column}\" looks like a phone number, and not an amount.",
	"tooLong":        "\"{value}\" under \"{column}\" is too long.",
	"lostName":       "The name \"{value}\" lost its letters when the file was saved. Save it as CSV UTF-8 or xlsx.",
	"noName":         "The balance {value} has no name beside it.",
	"negative":       "\"{value}\" under \"{column}\" is below zero. Was it given or received?",
	"contradicts":    "\"{value}\" disagrees with \"{other}\". Was it given or received?",
	"noType":         "{value} has nothing under \"{column}\". Was it given or received?",
	"extraCells":     "\"{value}\" has more cells than the header, so a comma may have split an amount.",
	"labelOrEntry":   "\"{value}\" may be a total or a balance, or it may be an entry. Is it an entry?",
	"cancelledRow":   "This row is marked \"{value}\". Is it still an entry?",
	"struckOut":      "{value} is crossed out. Is it still an entry?",
	"loneFigure":     "\"{value}\" has a figure, and is not in the table's columns. It will not be counted.",
	"strayAmount":    "{value} has no date or name, and is not the total of the rows above. Is it an entry?",
	"totalOrEntry":   "{value} has no date or name, and equals the total of the rows above. Is it an entry?",
	"bareBalance":    "The balance \"{value}\" of {name} means that they began with {inFile}, which no row shows. Is that an opening balance?",
	"closing":        "The closing balance of {name} is \"{value}\", but the rows add up to {found}.",
	"total":          "The total \"{value}\" is not what the rows add up to, which is {sum}. A row may be missing or changed.",
	"running":        "The balance \"{value}\" under \"{column}\" is not what the rows come to by then, which is {sum}. A row may be missing or changed.",
	"rowTotal":       "\"{value}\" under \"{column}\" is not what the rest of its row comes to, which is {sum}.",
	"breakdown":      "{value} is below a voucher, with no date or type of its own. Is it an entry, and not a part of that voucher?",
	"strayFigure":    "\"{value}\" under \"{column}\" has a figure that its row does not count. Was it given or received?",
	"namesakes":      "{name} is written once with \"{value}\" and once with \"{other}\". Are they different people?",
	"laterOpening":   "The opening balance \"{value}\" of {name} comes after rows that add up to {found}. Is it a new entry?",
	"listedTwice":    "{name} is listed more than once, here with {value}. Should the balances be added together?",

	"earlierRows":    "The book opens {name} with {found}. This file has rows from before then, which come to {inFile}. Does that balance already count them?",
	"readBefore":     "This file is in the book already, read in another way. To change how it was read, undo that import first. Should these entries be added beside it?",
	"swappedDate":    "An earlier import has this {value} with the day and month the other way round. Is it a new entry?",
	"lookalike":      "The book already has {value} for {name} on that day. Is this another entry?",
	"renumbered":     "The book has this {value} for {name} under another bill number, {other}. Is this another entry?",
	"sameSheet":      "This row has no date, and an earlier file brought the same {value} for {name}. Is this another entry?",
	"otherDate":      "An earlier import has this {value} for {name} on another date, which this file no longer has. Is this another entry? If it is a correction, leave it out and change the entry in the book.",
	"otherAmount":    "An earlier import has {other} for {name} on that day, and this file has {value} instead. Is this another entry? If it is a correction, leave it out and change the entry in the book.",
	"otherName":      "An earlier import has this {value} on the same day, under another name or the other way round. Is this another entry?",
	"otherAddress":   "The file has {name} at \"{value}\", and the book at \"{other}\". Is it the same person?",
	"whichCustomer":  "More than one customer could be \"{name}\". Which is it?",
	"balanceDiffers": "The file gives {name} a balance of {value} ({inFile}), but the book has {found}. Which is right?",
	"openingDiffers": "The file opens {name} with {value} ({inFile}), but the book has entries by then, and had {found}. Which is right?",
}
