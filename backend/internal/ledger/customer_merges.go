package ledger

import "slices"

// SurvivorOf gives the customer whose page shows id's entries. mergedInto has a key for every known customer, and a link
// to anyone else is ignored. Two devices can merge a pair in opposite directions; in such a cycle the smallest id survives.
func SurvivorOf(id string, mergedInto map[string]string) string {
	return survivorBy(id, func(id string) (string, bool) { next, known := mergedInto[id]; return next, known })
}

// Survivor is SurvivorOf among the working set's customers.
func (ws *WorkingSet) Survivor(id string) Customer {
	return Get[Customer](ws, survivorBy(id, func(id string) (string, bool) {
		c, known := Find[Customer](ws, id)
		return c.MergedInto, known
	}))
}

func survivorBy(id string, linkOf func(string) (next string, known bool)) string {
	var passed []string
	for !slices.Contains(passed, id) {
		passed = append(passed, id)
		next, _ := linkOf(id)
		if _, known := linkOf(next); next == "" || !known {
			return id
		}
		id = next
	}
	return slices.Min(passed[slices.Index(passed, id):])
}

// checkMergedInto holds a customer's new link to someone else who is in the book, on the same side of the counter.
func checkMergedInto(ws *WorkingSet, before, c Customer, _ Values) error {
	_, exists := Find[Customer](ws, c.MergedInto)
	switch {
	case c.MergedInto == "" || c.MergedInto == before.MergedInto:
		return nil
	case c.MergedInto == c.ID:
		return RefuseField(BadValue, "mergedInto")
	case !exists:
		return RefuseField(CustomerNotFound, "mergedInto")
	case ws.Survivor(c.MergedInto).Kind != c.Kind:
		return RefuseField(MergeKindsDiffer, "mergedInto")
	}
	return nil
}

// MergeStep is a change that merged Customer into another, or that undid this.
type MergeStep struct {
	Customer Customer
	Change   Change
	Undone   bool
}

// MergesInto gives the lines for a survivor's log. A merge writes only the merged row, so they are read from the others.
func MergesInto(survivorID string, customers []Customer) (steps []MergeStep) {
	for _, customer := range customers {
		var own []MergeStep
		after := customer.MergedInto
		for _, change := range slices.Backward(customer.History) {
			before, changed := change.Old["mergedInto"].(string)
			if !changed {
				continue
			}
			if after == survivorID || before == survivorID {
				own = append(own, MergeStep{customer, change, before == survivorID})
			}
			after = before
		}
		slices.Reverse(own)
		steps = append(steps, own...)
	}
	return steps
}
