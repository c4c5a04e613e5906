package api

import (
	"fmt"
	"strings"
	"testing"
)

func TestListsThatAreSortedOnDiskComeWholeAndInOrder(t *testing.T) {
	t.Parallel()
	const rows = 2100
	owner := newSite(t).owner()
	asha := owner.addCustomer("Asha")
	var file strings.Builder
	file.WriteString("Date,Name,You Gave\n")
	for i := 1; i <= rows; i++ {
		fmt.Fprintf(&file, "13/02/2026,Buyer %04d,%d\n13/02/2026,Asha,%[2]d\n", i, i)
	}
	owner.call("POST /import", csvFile(file.String())).want(200)
	owner.addEntry(obj{"customerId": asha, "note": "the last"}).want(201)

	customers, logs := owner.call("GET /customers?sortBy=dueAmount"), owner.call("GET /logs/customer/"+asha)
	customers.has(obj{"#": rows + 1, "0.name": "Asha", "1.name": "Buyer 2100", "1000.name": "Buyer 1101", "2100.name": "Buyer 0001"})
	logs.has(obj{"#": rows + 2, "2101.description": "Customer added"})
	if got := logs.text("0.details"); !strings.HasSuffix(got, "the last") {
		t.Errorf("the newest log is %q", got)
	}
}
