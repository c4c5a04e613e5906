package importer

import (
	"context"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Undone says what an undo did.
type Undone struct {
	EntriesDeleted int `json:"entriesDeleted"`
	// EntriesLeft counts those that have been changed or deleted since the import.
	EntriesLeft       int `json:"entriesLeft"`
	CustomersArchived int `json:"customersArchived"`
}

// Undo deletes an import's entries that nobody has touched since, and archives the customers whom it brought and who
// are left with no entries. A second undo does nothing. stillWorking is called after each batch.
func (im *Importer) Undo(ctx context.Context, actor journal.Actor, id string, stillWorking func()) (undone Undone, err error) {
	actor.Source = journal.FromImport
	err = im.book.Apply(ctx, actor, func(w *book.Writer) error {
		made, err := w.Import(ctx, id)
		if err != nil || made.Undone {
			return err
		}
		for after := made.AfterVersion; after < made.LastVersion; after += batchSize {
			ids, err := w.EntriesWrittenIn(ctx, after, min(after+batchSize, made.LastVersion))
			if err != nil {
				return err
			}
			orders := make([]book.Order, len(ids))
			for i, id := range ids {
				orders[i].Command = ledger.UnimportEntry{ID: id}
			}
			if err := doAll(ctx, w, orders); err != nil {
				return err
			}
			undone.EntriesDeleted += len(ids)
			stillWorking()
		}
		undone.EntriesLeft = made.Entries - undone.EntriesDeleted
		if undone.CustomersArchived, err = archiveEmptied(ctx, w, made); err != nil {
			return err
		}
		return w.RecordUndo(ctx, id)
	})
	return undone, err
}

func archiveEmptied(ctx context.Context, w *book.Writer, made book.Import) (int, error) {
	khatas, err := w.KhatasWrittenIn(ctx, made.AfterVersion, made.LastVersion)
	if err != nil {
		return 0, err
	}
	var orders []book.Order
	for _, khata := range khatas {
		// The import made them or took them out of the archive, as against only filling in a phone.
		brought := len(khata.History) == 0 || khata.History[len(khata.History)-1].Old["archived"] == true
		if brought && khata.Balance.Entries == 0 {
			orders = append(orders, book.Order{Command: ledger.UnimportCustomer{ID: khata.ID}})
		}
	}
	return len(orders), doAll(ctx, w, orders)
}
