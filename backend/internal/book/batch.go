package book

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// A batch is one batch of operations, between the read of what they need and the write of what they did.
type batch struct {
	rows ledger.WorkingSet
	// entriesBefore has the working set's entries as they were read, to correct the balances by.
	entriesBefore map[string]ledger.Entry
	verdicts      map[string]journal.Verdict
	// waiting has the rows with a mutation that was told "later".
	waiting map[ledger.Ref]bool
	// held has the rows that were found in the book.
	held map[ledger.Ref]bool
	// written has each changed row's new version, and writeOrder those rows as they were first changed.
	written    map[ledger.Ref]int64
	writeOrder []ledger.Ref
	records    []journal.Record
}

func (w *Writer) load(ctx context.Context, operations []Operation) (*batch, error) {
	s := w.queueLoad(operations)
	if err := w.tx.send(ctx); err != nil {
		return nil, err
	}
	return s, w.finishLoad(ctx, s)
}

func (w *Writer) queueLoad(operations []Operation) *batch {
	s := &batch{
		rows: ledger.WorkingSet{
			Customers: map[string]ledger.Customer{},
			Invoices:  map[string]ledger.Invoice{},
			Reports:   map[string]ledger.Report{},
			Entries:   make(map[string]ledger.Entry, len(operations)),
		},
		verdicts: make(map[string]journal.Verdict, len(operations)),
		held:     map[ledger.Ref]bool{},
		waiting:  map[ledger.Ref]bool{},
		written:  make(map[ledger.Ref]int64, len(operations)),
		records:  make([]journal.Record, 0, len(operations)),
	}
	var mutationIDs []string
	ids, listed := map[ledger.Kind][]string{}, make(map[ledger.Ref]bool, len(operations))
	for _, operation := range operations {
		if operation.ContentHash != nil {
			mutationIDs = append(mutationIDs, operation.ID)
		}
		for _, row := range operation.Command.Rows() {
			if (row.ID != "" || row.Kind == ledger.KindProfile) && !listed[row] {
				listed[row] = true
				ids[row.Kind] = append(ids[row.Kind], row.ID)
			}
		}
	}

	if len(ids[ledger.KindProfile]) > 0 {
		profiles.queueRead(w.tx.waiting, func(p ledger.Profile) { s.rows.Profile = p }, "", w.shopID)
	}
	journal.QueueVerdicts(w.tx.waiting, w.shopID, mutationIDs, s.verdicts)
	keepEntry := func(e ledger.Entry) { s.rows.Entries[s.hold(ledger.KindEntry, e.ID)] = e }
	keepInvoice := func(i ledger.Invoice) { s.rows.Invoices[s.hold(ledger.KindInvoice, i.ID)] = i }
	keepReport := func(r ledger.Report) { s.rows.Reports[s.hold(ledger.KindReport, r.ID)] = r }
	customers.queueByID(w.tx.waiting, s.keepCustomer, w.shopID, ids[ledger.KindCustomer])
	entries.queueByID(w.tx.waiting, keepEntry, w.shopID, ids[ledger.KindEntry])
	invoices.queueByID(w.tx.waiting, keepInvoice, w.shopID, ids[ledger.KindInvoice])
	reports.queueByID(w.tx.waiting, keepReport, w.shopID, ids[ledger.KindReport])
	return s
}

func (w *Writer) finishLoad(ctx context.Context, s *batch) error {
	// The profile is read only for an operation that is about it. The others need no more than the name.
	s.rows.Profile.Name = w.ownerName
	// Clone would also copy the room that was made for new entries.
	s.entriesBefore = maps.Collect(maps.All(s.rows.Entries))

	// Only changes to entries that exist, and merged customers, can need more reads.
	asked := map[string]bool{"": true}
	for {
		var unread []string
		need := func(id string) {
			if _, read := s.rows.Customers[id]; !read && !asked[id] {
				asked[id], unread = true, append(unread, id)
			}
		}
		for _, entry := range s.rows.Entries {
			need(entry.CustomerID)
		}
		for _, customer := range s.rows.Customers {
			need(customer.MergedInto)
		}
		if len(unread) == 0 {
			return nil
		}
		customers.queueByID(w.tx.waiting, s.keepCustomer, w.shopID, unread)
		if err := w.tx.send(ctx); err != nil {
			return err
		}
	}
}

func (s *batch) keepCustomer(c ledger.Customer) {
	s.rows.Customers[s.hold(ledger.KindCustomer, c.ID)] = c
}

func (s *batch) hold(kind ledger.Kind, id string) string {
	s.held[ledger.Ref{Kind: kind, ID: id}] = true
	return id
}

func (w *Writer) save(ctx context.Context, s *batch) error {
	if len(s.records) == 0 {
		return nil
	}
	w.ownerName = s.rows.Profile.Name
	writes := map[ledger.Kind][]write{}
	for _, row := range s.writeOrder {
		isNew := row.ID != "" && !s.held[row]
		if isNew {
			w.tx.addedRows++
		}
		writes[row.Kind] = append(writes[row.Kind], write{row.ID, s.written[row], isNew})
		if row.Kind == ledger.KindEntry {
			w.unposted.add(s.rows.Entries[row.ID])
			if before, existed := s.entriesBefore[row.ID]; existed {
				w.unposted.remove(before)
			}
		}
	}
	if !slices.Contains(w.tx.changedShops, w.shopID) {
		w.tx.changedShops = append(w.tx.changedShops, w.shopID)
	}
	// Queued last, so that it goes with the commit and costs no round trip of its own.
	defer func() { w.version.QueueSave(w.tx.waiting) }()
	// After a failure the others fail too, and the first error says why.
	return cmp.Or(
		profiles.store(ctx, w.tx, w.shopID, writes[ledger.KindProfile], map[string]ledger.Profile{"": s.rows.Profile}),
		customers.store(ctx, w.tx, w.shopID, writes[ledger.KindCustomer], s.rows.Customers),
		invoices.store(ctx, w.tx, w.shopID, writes[ledger.KindInvoice], s.rows.Invoices),
		reports.store(ctx, w.tx, w.shopID, writes[ledger.KindReport], s.rows.Reports),
		entries.store(ctx, w.tx, w.shopID, writes[ledger.KindEntry], s.rows.Entries),
		journal.Append(ctx, w.tx, w.actor, s.records))
}
