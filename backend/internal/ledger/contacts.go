package ledger

import (
	"maps"
	"slices"
	"strings"

	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/refusal"
)

// recentContacts is how many drafts and calls a customer's history keeps. The journal has them all.
const recentContacts = 20

const lastContact = "lastContact"

func isContact(values Values) bool {
	_, has := values[lastContact]
	return has && len(values) == 1
}

// withRecentContacts adds a change to a customer's history. Past the limit a contact takes the place of the oldest, so that
// reminding someone every day does not grow their row for ever.
func (h History) withRecentContacts(change Change) History {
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
func replayOnCustomer(customer *Customer, late Step) error {
	if isContact(late.Values) {
		return nil
	}
	return declared[Customer]().replayChange(customer, late)
}

func mergeCustomer(ws *WorkingSet, offer *MergeCustomer) (Effect, error) {
	d := declared[Customer]()
	joined, effect, err := d.joinStored(ws, offer)
	if stored, exists := Find[Customer](ws, offer.Row.ID); exists && effect.Changed() {
		err = joined.takeContacts(offer.Row)
		if effect = d.changed(&stored, joined); stored.History.contains(joined.History) {
			effect = Effect{}
		}
	}
	if err != nil {
		return Effect{}, err
	}
	return d.finishMerge(ws, effect, joined, &offer.Row)
}

// takeContacts adds the offered copy's latest contacts, if they are later than the book's last.
func (c *Customer) takeContacts(offered Customer) error {
	_, steps, err := Rewind(offered)
	steps = slices.DeleteFunc(steps, func(s Step) bool { return !isContact(s.Old) })
	for _, late := range steps[max(0, len(steps)-recentContacts):] {
		contact, _ := late.Values[lastContact].(string)
		if _, known := c.History.find(late.ID); !known && contactTime(contact) > contactTime(c.LastContact) {
			late.Old = Values{lastContact: c.LastContact}
			c.LastContact, c.History = contact, c.History.withRecentContacts(late.Change)
		}
	}
	return err
}

func contactTime(contact string) string {
	_, instant, _ := strings.Cut(contact, " ")
	return instant
}

func cleanContact(text string) (string, refusal.Code) {
	way, at, _ := strings.Cut(text, " ")
	if !calendar.IsInstant(at) || !slices.Contains([]string{"whatsapp", "sms", "call"}, way) {
		return "", refusal.BadValue
	}
	return text, ""
}
