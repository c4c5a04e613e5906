package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// CustomerUpdate is what one batch did to a customer who has alerts on. It may have only changed the customer.
type CustomerUpdate struct {
	Customer   ledger.Customer
	NewEntries []string
}

// A Watcher hears news inside the transaction that makes it, so what it stores commits with the entries or not at all.
type Watcher func(ctx context.Context, tx pgx.Tx, actor journal.Actor, news []CustomerUpdate) error

// Watch sets the one Watcher. Call it before the first write.
func (b *Book) Watch(watcher Watcher) { b.watcher = watcher }

// notifyWatcher costs no round trip unless a customer of the batch has alerts on.
func (w *Writer) notifyWatcher(ctx context.Context, s *batch) error {
	newEntries, hasAlerts := map[string][]string{}, map[string]bool{}
	for id, customer := range s.rows.Customers {
		if customer.SMSAlerts || customer.EmailAlerts {
			hasAlerts[id] = true
		}
	}
	if w.watcher == nil || len(hasAlerts) == 0 {
		return nil
	}
	for _, row := range s.writeOrder {
		switch customerID := s.rows.Survivor(s.rows.Entries[row.ID].CustomerID).ID; {
		case row.Kind == ledger.KindCustomer && hasAlerts[row.ID] && newEntries[row.ID] == nil:
			newEntries[row.ID] = []string{}
		case row.Kind == ledger.KindEntry && hasAlerts[customerID] && s.entriesBefore[row.ID].ID == "" && !s.rows.IsKeptPayment(row.ID):
			newEntries[customerID] = append(newEntries[customerID], row.ID)
		}
	}
	if len(newEntries) == 0 {
		return nil
	}
	var news []CustomerUpdate
	for id, added := range newEntries {
		news = append(news, CustomerUpdate{s.rows.Customers[id], added})
	}
	tx, err := w.Tx(ctx)
	if err != nil {
		return err
	}
	return w.watcher(ctx, tx, w.actor, news)
}
