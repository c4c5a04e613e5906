package ledger

import (
	"maps"
	"slices"
	"strings"
)

// recentContacts is how many drafts and calls a customer's history keeps. The journal has them all.
const recentContacts = 20

const lastContact = "lastContact"

func isContact(values Values) bool {
	_, has := values[lastContact]
	return has && len(values) == 1
}

// withEdit adds a change to a customer's history. Past the limit a contact takes the place of the oldest, so that
// reminding someone every day does not grow their row for ever.
func (h History) withEdit(change Change) History {
	h = h.with(change)
	var contacts []int
	for i, c := range h {
		if isContact(c.Old) {
			contacts = append(contacts, i)
		}
	}
	if !isContact(change.Old) || len(contacts) <= recentContacts {
		return h
	}
	// The next change to the field inherits the old value, so that the history still rewinds to how the row began.
	oldest := contacts[0]
	heir := &h[oldest+1+slices.IndexFunc(h[oldest+1:], func(c Change) bool { return c.Old[lastContact] != nil })]
	heir.Old = maps.Clone(heir.Old)
	heir.Old[lastContact] = h[oldest].Old[lastContact]
	return slices.Delete(h, oldest, oldest+1)
}

// replayOnCustomer leaves contacts to takeContacts. Two copies need not have kept the same ones, so one that the book
// lacks is neither news nor a clash.
func replayOnCustomer(customer *Customer, late step, base string) error {
	if isContact(late.values) {
		return nil
	}
	return byField(customerFields, customerTrail).replay(customer, late, base)
}

// takeContacts adds the offered copy's latest contacts, if they are later than the book's last.
func (c *Customer) takeContacts(offered Customer) error {
	if err := customerMerger.check(&offered); err != nil {
		return err
	}
	_, steps, err := customerFields.rewind(offered, offered.History)
	steps = slices.DeleteFunc(steps, func(s step) bool { return !isContact(s.Old) })
	for _, late := range steps[max(0, len(steps)-recentContacts):] {
		contact, _ := late.values[lastContact].(string)
		if _, known := c.History.find(late.ID); !known && contactTime(contact) > contactTime(c.LastContact) {
			late.Old = Values{lastContact: c.LastContact}
			c.LastContact, c.History = contact, c.History.withEdit(late.Change)
		}
	}
	return err
}

func contactTime(contact string) string {
	_, instant, _ := strings.Cut(contact, " ")
	return instant
}
