package importer

import (
	"context"
	"fmt"
	"slices"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/ledger"
)

// withoutSwapped asks about rows that the book has under the wrong date. A short export with the month first proves
// nothing and is read day first, so a longer one that does prove it would bring the same rows again.
func (p *posting) withoutSwapped(ctx context.Context, batch []pending, held map[string]ledger.Entry) ([]pending, error) {
	if !slices.ContainsFunc(p.tables, func(t *table) bool { return t.calendar.Order == cell.MonthFirst }) {
		return batch, nil
	}
	var ids []string
	swappedIDs := map[string]string{}
	for _, entry := range batch {
		if entry.date == "" || stands(held, entry.id) {
			continue
		}
		swapped := entry.line
		swapped.date = entry.date[:5] + entry.date[8:] + entry.date[4:7]
		if ledger.IsDate(swapped.date) && swapped.date != entry.date && !p.seen.has(entry.account.ID, swapped) {
			swappedIDs[entry.id] = firstID(entry.account.ID, swapped)
			ids = append(ids, swappedIDs[entry.id])
		}
	}
	twins, err := p.reader.EntriesByID(ctx, ids)
	return slices.DeleteFunc(batch, func(entry pending) bool {
		if !stands(twins, swappedIDs[entry.id]) {
			return false
		}
		q := entry.source
		q.ID, q.Kind, q.Choices = fmt.Sprintf("swappedDate:%s:%d", q.Sheet, q.Row), "swappedDate", choices(skip, "add")
		return p.ask(q) != "add"
	}), err
}
