package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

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

// CompareLogs puts the newest first.
func CompareLogs(a, b Log) int {
	return cmp.Or(cmp.Compare(b.SortAt, a.SortAt), cmp.Compare(b.Number, a.Number))
}

// EntryLogs gives an entry's events, newest first. party is the kind of its customer, or "".
func EntryLogs(entry Entry, party string) ([]Log, error) {
	logs, err := entryLogs(entry, party)
	return newestFirst(logs), err
}

// CustomerLogs gives the events of an account's own customer rows, newest first.
// Of those who were once merged into it and have been separated, only that is told.
func CustomerLogs(account Account, separated []Customer) (logs []Log, err error) {
	merges := map[string]bool{}
	for _, id := range account.IDs() {
		for _, merge := range MergesInto(id, separated) {
			merges[merge.Change.ID] = true
		}
	}
	for _, customer := range slices.Concat([]Customer{account.Customer}, account.Merged, separated) {
		first, steps, err := customerFields.rewind(customer, customer.History)
		if err != nil {
			return nil, err
		}
		theirs := tell(customer.ID, customer.Trail, "Customer added", first.Name, steps, describeCustomerStep)
		for i, log := range theirs {
			if i > 0 && steps[i-1].Old["mergedInto"] != nil {
				log.Details = customer.Name
			}
			if account.Holds(customer.ID) || merges[log.ID] {
				logs = append(logs, log)
			}
		}
	}
	return newestFirst(logs), nil
}

func entryLogs(entry Entry, party string) ([]Log, error) {
	first, steps, err := entryFields.rewind(entry, entry.History)
	if first.CustomerID == "" {
		party = ""
	}
	what := namesInLogs[first.Meaning(party)] + " " + first.AmountPaise.Rupees()
	details := strings.TrimSuffix(fmt.Sprintf("%s on %s: %s", what, first.Date, first.Note), ": ")
	return tell(entry.ID, entry.Trail, "Entry added", details, steps, describeEntryStep), err
}

// The everyday entries go by the names of the app's two buttons, and the rest by their own.
var namesInLogs = map[Meaning]string{
	MeansSale: "Given", MeansLoan: "Given", MeansExpense: "Given", MeansPayment: "Received", MeansCounterSale: "Received",
	MeansDiscount: "Discount", MeansReturn: "Goods returned", MeansRefund: "Refund",
	MeansOpeningToCollect: "Opening balance", MeansOpeningToPay: "Opening balance to pay",
	MeansPurchase: "Goods taken", MeansSupplierPayment: "Payment made", MeansSupplierDiscount: "Discount from supplier",
	MeansSupplierReturn: "Goods sent back", MeansSupplierRefund: "Money from supplier", MeansCounterBill: "Walk-in bill",
}

func tell(rowID string, trail Trail, creation, details string, steps []step, describe func(step) string) []Log {
	place := trail.CreatedAt
	logs := []Log{{rowID, creation, details, trail.CreatedBy, trail.CreatedAt, place, 0}}
	for _, s := range steps {
		place = max(place, s.At)
		id := s.ID
		if s.Op == OpRevive { // it shares its mutation with the entry that caused it
			id = uuid.NewSHA1(uuid.NameSpaceOID, []byte(rowID+s.ID)).String()
		}
		logs = append(logs, Log{id, describe(s), s.details(), s.By, s.At, place, 0})
	}
	return logs
}

func newestFirst(logs []Log) []Log {
	slices.SortStableFunc(logs, func(a, b Log) int { return cmp.Compare(a.SortAt, b.SortAt) })
	slices.Reverse(logs)
	return logs
}

func describeCustomerStep(s step) string {
	if s.Lost != nil {
		return "Change not applied"
	}
	if survivor, changed := s.values["mergedInto"]; changed && survivor == "" {
		return "Customer separated"
	} else if changed {
		return "Customer merged"
	}
	if contact, _ := s.values["lastContact"].(string); contact != "" {
		way, _, _ := strings.Cut(contact, " ")
		return contactWays[way]
	}
	switch s.values["archived"] {
	case true:
		return "Customer archived"
	case false:
		return "Customer revived"
	}
	return "Customer edited"
}

func describeEntryStep(s step) string {
	switch {
	case s.Lost != nil:
		return "Change not applied"
	case s.Op == OpDelete:
		return "Entry deleted"
	case s.Op == OpRestore:
		return "Entry brought back"
	}
	return "Entry edited"
}

func (s step) details() string {
	var parts []string
	for name, value := range s.values {
		if name == "archived" || name == "deleted" || name == "lastContact" {
			continue // the description says it
		}
		part := strings.TrimSuffix(name, "Paise") + ": "
		if s.Lost == nil {
			part += showValue(s.Old[name]) + " → "
		}
		parts = append(parts, part+showValue(value))
	}
	slices.Sort(parts)
	if s.Why != "" {
		parts = append(parts, "Reason: "+s.Why)
	}
	return strings.Join(parts, "; ")
}

func showValue(value any) string {
	if amount, ok := value.(money.Paise); ok {
		return amount.Rupees()
	}
	return cmp.Or(fmt.Sprint(value), "(none)")
}
