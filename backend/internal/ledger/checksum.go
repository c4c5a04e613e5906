package ledger

import (
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
)

// ChecksumVersion is the version of the field lists in sync/contract/checksum.json. Every earlier one is answered too.
// They are spelled out here, so that a new field cannot change what an older app is told.
const ChecksumVersion = 2

// Checksum sums the rows of one kind, in any order.
type Checksum struct {
	Version int
	rows    int
	sum     uint32
}

func (c Checksum) String() string { return fmt.Sprintf("%d:%08x", c.rows, c.sum) }

// AddProfile counts the profile in.
func (c *Checksum) AddProfile(p Profile) {
	c.add("", p.Trail, p.Name, p.Phone, p.BusinessName, p.ProfileImage, p.GSTNumber, p.UdyamNumber, p.BusinessType,
		p.Category, p.Address, p.About, p.UPIID, strconv.FormatBool(p.Onboarded), p.Plan, p.Language,
		strconv.FormatBool(p.Composition), p.State,
		p.Templates.Text("reminderTemplateEn"), p.Templates.Text("reminderTemplateHi"), p.Templates.Text("reminderTemplatePa"))
}

// AddCustomer counts one customer in.
func (c *Checksum) AddCustomer(r Customer) {
	texts := []string{
		r.Name, r.Phone, r.Email, r.Address, r.Category, r.Kind, r.ReminderDate,
		strconv.FormatBool(r.Archived), r.GSTIN, r.State, strconv.FormatInt(int64(r.CreditLimitPaise), 10), r.Language,
		strconv.FormatBool(r.SMSAlerts), strconv.FormatBool(r.EmailAlerts), r.LastContact,
	}
	if c.Version >= 2 {
		texts = append(texts, r.MergedInto)
	}
	c.add(r.ID, r.Trail, texts...)
}

// AddEntry counts one entry in.
func (c *Checksum) AddEntry(e Entry) {
	c.add(e.ID, e.Trail, e.CustomerID, e.Type, strconv.FormatInt(int64(e.AmountPaise), 10), e.Category, e.Mode, e.Note,
		e.Date, strconv.FormatBool(e.Deleted), e.InvoiceID, e.PaymentFor)
}

// AddInvoice counts one invoice or credit note in.
func (c *Checksum) AddInvoice(i Invoice) {
	c.add(i.ID, i.Trail, append(i.texts(), strconv.FormatBool(i.Cancelled))...)
}

// AddReport counts one day close or custom report in.
func (c *Checksum) AddReport(r Report) {
	c.add(r.ID, r.Trail, r.Purpose, r.Date, strconv.FormatInt(int64(r.CountedPaise), 10),
		strconv.FormatInt(int64(r.ExpectedPaise), 10), r.Note, r.Name, r.Query, strconv.FormatBool(r.Deleted))
}

func (c *Checksum) add(id string, trail Trail, texts ...string) {
	texts = append(texts, trail.CreatedAt, trail.CreatedBy)
	for _, change := range trail.History {
		texts = append(texts, change.ID)
	}
	// The id goes last, where it stirs any difference before it through the whole hash.
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(strings.Join(append(texts, id), "\x1f")))
	c.rows++
	c.sum += hash.Sum32()
}
