package book

import (
	"context"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// News is what one batch did to a customer who has alerts on. It may have only changed the customer.
type News struct {
	Customer   ledger.Customer
	NewEntries []string
}

// A Watcher hears news inside the transaction that makes it, so what it stores commits with the entries or not at all.
type Watcher func(ctx context.Context, tx pgx.Tx, actor journal.Actor, news []News) error

// Watch sets the one Watcher. Call it before the first write.
func (b *Book) Watch(watcher Watcher) { b.watcher = watcher }

// tell costs no round trip unless a customer of the sitting has alerts on.
func (w *Writer) tell(ctx context.Context, s *sitting) error {
	newEntries, hasAlerts := map[string][]string{}, map[string]bool{}
	for id, customer := range s.desk.Customers {
		if customer.SMSAlerts || customer.EmailAlerts {
			hasAlerts[id] = true
		}
	}
	if w.watcher == nil || len(hasAlerts) == 0 {
		return nil
	}
	for _, row := range s.writeOrder {
		switch customerID := s.desk.Survivor(s.desk.Entries[row.ID].CustomerID).ID; {
		case row.Kind == ledger.KindCustomer && hasAlerts[row.ID] && newEntries[row.ID] == nil:
			newEntries[row.ID] = []string{}
		case row.Kind == ledger.KindEntry && hasAlerts[customerID] && s.entriesBefore[row.ID].ID == "" && !s.desk.IsKeptPayment(row.ID):
			newEntries[customerID] = append(newEntries[customerID], row.ID)
		}
	}
	if len(newEntries) == 0 {
		return nil
	}
	var news []News
	for id, added := range newEntries {
		news = append(news, News{s.desk.Customers[id], added})
	}
	tx, err := w.Tx(ctx)
	if err != nil {
		return err
	}
	return w.watcher(ctx, tx, w.actor, news)
}
