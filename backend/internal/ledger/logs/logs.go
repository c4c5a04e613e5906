// Package logs tells the histories of entries and customers in English, for the REST routes.
package logs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
)

// Log is one event in a row's life, in English. The app words the same histories in the user's language.
type Log struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Details     string `json:"details"`
	Actor       string `json:"actor"`
	CreatedAt   string `json:"createdAt"`
	// SortAt orders logs. It never falls within a row, however wrong the clock of the device that made a change.
	SortAt string `json:"-"`
	// Number orders logs of the same SortAt.
	Number int `json:"-"`
}

// Compare puts the newest first.
func Compare(a, b Log) int {
	return cmp.Or(cmp.Compare(b.SortAt, a.SortAt), cmp.Compare(b.Number, a.Number))
}

// OfEntry gives an entry's events, newest first. party is the kind of its customer, or "".
func OfEntry(entry ledger.Entry, party string) ([]Log, error) {
	first, steps, err := ledger.Rewind(entry)
	details := strings.TrimSuffix(NameOf(first, party)+": "+first.Note, ": ")
	if first.TakenBy != "" {
		details += "; Taken by: " + first.TakenBy
	}
	creation := "Entry added"
	if first.Deleted && first.IsDelivery() {
		creation = "Delivery skipped"
	}
	return newestFirst(logsOf(entry.ID, entry.Trail, creation, details, steps, describeEntryStep)), err
}

// OfAttachment gives an attachment's events, newest first. on names its entry or invoice, or is "" in that one's own log.
func OfAttachment(attachment ledger.Attachment, on string) ([]Log, error) {
	what := "Photo"
	if attachment.ContentType == ledger.PDF {
		what = "PDF"
	}
	_, steps, err := ledger.Rewind(attachment)
	logs := logsOf(attachment.ID, attachment.Trail, what+" added", "", steps, func(s ledger.Step) string {
		if s.Lost != nil {
			return "Change not applied"
		}
		return what + " removed"
	})
	for i := range logs {
		logs[i].Details = strings.Join(slices.DeleteFunc([]string{on, attachment.Name}, func(part string) bool { return part == "" }), ": ")
	}
	return newestFirst(logs), err
}

// Merged puts the events of several rows together, newest first. Of two at one instant, the later row's is newer.
func Merged(rows ...[]Log) []Log {
	slices.Reverse(rows)
	all := slices.Concat(rows...)
	slices.SortStableFunc(all, Compare)
	return all
}

// NameOf says which entry a log is about, as in "Given ₹500 on 2026-04-01".
func NameOf(entry ledger.Entry, party string) string {
	if entry.CustomerID == "" {
		party = ""
	}
	return fmt.Sprintf("%s %s on %s", namesInLogs[entry.Meaning(party)], entry.AmountPaise.Rupees(), entry.Date)
}

// OfAccount gives the events of an account's own customer rows, newest first.
// Of those who were once merged into it and have been separated, only that is told.
func OfAccount(account balances.Account, separated []ledger.Customer) (logs []Log, err error) {
	for _, customer := range slices.Concat([]ledger.Customer{account.Customer}, account.Merged, separated) {
		first, steps, err := ledger.Rewind(customer)
		if err != nil {
			return nil, err
		}
		theirs := logsOf(customer.ID, customer.Trail, "Customer added", first.Name, steps, describeCustomerStep)
		for i, log := range theirs {
			isTheirs := account.Holds(customer.ID)
			if i > 0 && steps[i-1].Old["mergedInto"] != nil {
				from, _ := steps[i-1].Old["mergedInto"].(string)
				to, _ := steps[i-1].Values["mergedInto"].(string)
				log.Details, isTheirs = customer.Name, isTheirs || account.Holds(from) || account.Holds(to)
			}
			if isTheirs {
				logs = append(logs, log)
			}
		}
	}
	return newestFirst(logs), nil
}

// The everyday entries go by the names of the app's two buttons, and the rest by their own.
var namesInLogs = map[meaning.Meaning]string{
	meaning.Sale: "Given", meaning.Loan: "Given", meaning.Expense: "Given", meaning.Payment: "Received", meaning.CounterSale: "Received",
	meaning.Discount: "Discount", meaning.Return: "Goods returned", meaning.Refund: "Refund",
	meaning.OpeningToCollect: "Opening balance", meaning.OpeningToPay: "Opening balance to pay",
	meaning.Purchase: "Goods taken", meaning.SupplierPayment: "Payment made", meaning.SupplierDiscount: "Discount from supplier",
	meaning.SupplierReturn: "Goods sent back", meaning.SupplierRefund: "Money from supplier", meaning.CounterBill: "Walk-in bill",
	meaning.Bounce: "Cheque bounced", meaning.SupplierBounce: "Your cheque bounced",
}

func logsOf(rowID string, trail ledger.Trail, creation, details string, steps []ledger.Step, describe func(ledger.Step) string) []Log {
	sortAt := trail.CreatedAt
	logs := []Log{{rowID, creation, details, trail.CreatedBy, trail.CreatedAt, sortAt, 0}}
	for _, s := range steps {
		sortAt = max(sortAt, s.At)
		id := s.ID
		if s.Op == ledger.OpRevive { // it shares its mutation with the entry that caused it
			id = uuid.NewSHA1(uuid.NameSpaceOID, []byte(rowID+s.ID)).String()
		}
		logs = append(logs, Log{id, describe(s), detailsOf(s), s.By, s.At, sortAt, 0})
	}
	return logs
}

func newestFirst(logs []Log) []Log {
	slices.SortStableFunc(logs, func(a, b Log) int { return cmp.Compare(a.SortAt, b.SortAt) })
	slices.Reverse(logs)
	return logs
}

// What the log says of each way to reach a customer. Bahi cannot know whether anything was sent.
var contactWays = map[string]string{"whatsapp": "WhatsApp draft opened", "sms": "SMS draft opened", "call": "Dialler opened"}

func describeCustomerStep(s ledger.Step) string {
	if s.Lost != nil {
		return "Change not applied"
	}
	if survivor, changed := s.Values["mergedInto"]; changed && survivor == "" {
		return "Customer separated"
	} else if changed {
		return "Customer merged"
	}
	if contact, _ := s.Values["lastContact"].(string); contact != "" {
		way, _, _ := strings.Cut(contact, " ")
		return contactWays[way]
	}
	switch s.Values["archived"] {
	case true:
		return "Customer archived"
	case false:
		return "Customer revived"
	}
	return "Customer edited"
}

func describeEntryStep(s ledger.Step) string {
	switch {
	case s.Lost != nil:
		return "Change not applied"
	case s.Op == ledger.OpDelete:
		return "Entry deleted"
	case s.Op == ledger.OpRestore:
		return "Entry brought back"
	case s.Op == ledger.OpRepeat:
		return "Marked the same on another phone"
	case s.Op == ledger.OpWithdraw:
		return "Undone on one phone only"
	case s.Values["quantityMilli"] == "":
		return "Delivery taken back"
	case s.Values["deleted"] == true:
		return "Delivery skipped"
	case s.Values["deleted"] == false:
		return "Delivery made"
	}
	return "Entry edited"
}

func detailsOf(s ledger.Step) string {
	var parts []string
	for name, value := range s.Values {
		if name == "archived" || name == "deleted" || name == "lastContact" {
			continue // the description says it
		}
		part, show := strings.TrimSuffix(name, "Paise")+": ", showValue
		if name == "quantityMilli" {
			part, show = "quantity: ", showQuantity
		}
		if s.Lost == nil {
			part += show(s.Old[name]) + " → "
		}
		parts = append(parts, part+show(value))
	}
	slices.Sort(parts)
	if s.Why != "" {
		parts = append(parts, "Reason: "+s.Why)
	}
	return strings.Join(parts, "; ")
}

func showQuantity(value any) string {
	if milli, ok := value.(money.Paise); ok {
		return money.FormatDecimal(int64(milli), 3)
	}
	return showValue(value)
}

func showValue(value any) string {
	if amount, ok := value.(money.Paise); ok {
		return amount.Rupees()
	}
	return cmp.Or(fmt.Sprint(value), "(none)")
}
