package book

import (
	"context"
	"maps"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// A sitting is one batch of orders, between the read of what they need and the write of what they did.
type sitting struct {
	desk ledger.Desk
	// entriesBefore has the desk's entries as they were read, to correct the balances by.
	entriesBefore map[string]ledger.Entry
	verdicts      map[string]journal.Verdict
	// waiting has the rows with a mutation that was told "later".
	waiting map[ledger.Ref]bool
	// written has each changed row's new version.
	written map[ledger.Ref]int64
	records []journal.Record
}

func (w *Writer) load(ctx context.Context, orders []Order) (*sitting, error) {
	s := &sitting{
		desk: ledger.Desk{
			Profile:   w.profile,
			Customers: map[string]ledger.Customer{},
			Invoices:  map[string]ledger.Invoice{},
			Reports:   map[string]ledger.Report{},
			Entries:   make(map[string]ledger.Entry, len(orders)),
		},
		verdicts: map[string]journal.Verdict{},
		waiting:  map[ledger.Ref]bool{},
		written:  make(map[ledger.Ref]int64, len(orders)),
		records:  make([]journal.Record, 0, len(orders)),
	}
	var mutationIDs []string
	ids, listed := map[ledger.Kind][]string{}, map[ledger.Ref]bool{}
	for _, order := range orders {
		if order.Digest != nil {
			mutationIDs = append(mutationIDs, order.ID)
		}
		for _, row := range order.Command.Rows() {
			if row.ID != "" && !listed[row] {
				listed[row] = true
				ids[row.Kind] = append(ids[row.Kind], row.ID)
			}
		}
	}

	batch := &pgx.Batch{}
	journal.QueueVerdicts(batch, w.shopID, mutationIDs, s.verdicts)
	keepCustomer := func(c ledger.Customer) { s.desk.Customers[c.ID] = c }
	customers.queueByID(batch, keepCustomer, w.shopID, ids[ledger.KindCustomer])
	entries.queueByID(batch, func(e ledger.Entry) { s.desk.Entries[e.ID] = e }, w.shopID, ids[ledger.KindEntry])
	invoices.queueByID(batch, func(i ledger.Invoice) { s.desk.Invoices[i.ID] = i }, w.shopID, ids[ledger.KindInvoice])
	reports.queueByID(batch, func(r ledger.Report) { s.desk.Reports[r.ID] = r }, w.shopID, ids[ledger.KindReport])
	if err := w.tx.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	s.entriesBefore = maps.Clone(s.desk.Entries)

	// Only changes to entries that exist can need this second read.
	var unread []string
	for _, entry := range s.desk.Entries {
		if row := (ledger.Ref{Kind: ledger.KindCustomer, ID: entry.CustomerID}); row.ID != "" && !listed[row] {
			listed[row] = true
			unread = append(unread, row.ID)
		}
	}
	if len(unread) == 0 {
		return s, nil
	}
	batch = &pgx.Batch{}
	customers.queueByID(batch, keepCustomer, w.shopID, unread)
	return s, w.tx.SendBatch(ctx, batch).Close()
}

func (w *Writer) save(ctx context.Context, s *sitting) error {
	if len(s.records) == 0 {
		return nil
	}
	w.profile = s.desk.Profile
	profileRows, customerRows, entryRows := profiles.newWrite(), customers.newWrite(), entries.newWrite()
	invoiceRows, reportRows, sums := invoices.newWrite(), reports.newWrite(), w.unposted
	for row, version := range s.written {
		switch row.Kind {
		case ledger.KindProfile:
			profileRows.add(s.desk.Profile, version)
		case ledger.KindCustomer:
			customerRows.add(s.desk.Customers[row.ID], version)
		case ledger.KindInvoice:
			invoiceRows.add(s.desk.Invoices[row.ID], version)
		case ledger.KindReport:
			reportRows.add(s.desk.Reports[row.ID], version)
		case ledger.KindEntry:
			entryRows.add(s.desk.Entries[row.ID], version)
			sums.add(s.desk.Entries[row.ID])
			if before, existed := s.entriesBefore[row.ID]; existed {
				sums.remove(before)
			}
		}
	}
	batch := &pgx.Batch{}
	profileRows.queue(batch, w.shopID)
	customerRows.queue(batch, w.shopID)
	invoiceRows.queue(batch, w.shopID)
	reportRows.queue(batch, w.shopID)
	entryRows.queue(batch, w.shopID)
	// A transaction cannot clear away its own old copies of a row, so posting after each of a restore's batches
	// would make every batch slower than the last. The first sitting, which is usually the only one, posts at once.
	if !w.hasSaved {
		w.queuePosting(batch)
	}
	w.hasSaved = true
	journal.QueueAppend(batch, w.actor, s.records)
	w.version.QueueSave(batch)
	return w.tx.SendBatch(ctx, batch).Close()
}
