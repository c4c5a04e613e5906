package post

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/journal"
)

// Each batch reads its entries' customers again, so an undo's are larger than an import's.
const undoBatchSize = 10_000

// UndoPreview says what an undo does to the entries.
type UndoPreview struct {
	EntriesDeleted int `json:"entriesDeleted"`
	// EntriesLeft counts those that have been changed or deleted since the import.
	EntriesLeft int `json:"entriesLeft"`
	// EntriesShared counts those that stay because a later import has them too.
	EntriesShared int `json:"entriesShared"`
	// ClosedDays has the days that the shop has closed, and whose cash changes.
	ClosedDays []book.ClosedDay `json:"closedDays"`
}

// Undone says what an undo did.
type Undone struct {
	UndoPreview
	CustomersArchived int `json:"customersArchived"`
}

// PreviewUndo changes nothing.
func PreviewUndo(ctx context.Context, books *book.Book, shopID uuid.UUID, id string, stillWorking func()) (preview UndoPreview, err error) {
	err = books.Read(ctx, shopID, func(r *book.Reader) (err error) {
		preview, _, err = planUndo(ctx, r, id, func([]book.Operation) error { stillWorking(); return nil })
		return err
	})
	return preview, err
}

// Undo deletes the entries of an import that nobody has touched since and no other import holds, and archives the
// customers whom it brought and who are left with none. What it held of an import undone earlier goes with it.
// A second undo does nothing. stillWorking is called for each batch.
func Undo(ctx context.Context, books *book.Book, actor journal.Actor, id string, stillWorking func()) (undone Undone, err error) {
	actor.Source = journal.FromImport
	err = books.Apply(ctx, actor, func(w *book.Writer) (err error) {
		var versions []int64
		if undone.UndoPreview, versions, err = planUndo(ctx, &w.Reader, id, func(deletions []book.Operation) error {
			stillWorking()
			return w.DoAll(ctx, deletions...)
		}); err != nil {
			return err
		}
		if undone.CustomersArchived, err = archiveEmptied(ctx, w, versions, stillWorking); err != nil {
			return err
		}
		return w.RecordUndo(ctx, id)
	})
	return undone, err
}

// planUndo hands remove the deletions in batches. It also gives the versions that are undone, in order.
func planUndo(ctx context.Context, r *book.Reader, id string, remove func([]book.Operation) error) (UndoPreview, []int64, error) {
	preview := UndoPreview{ClosedDays: []book.ClosedDay{}}
	imports, err := r.Imports(ctx)
	if err != nil {
		return preview, nil, err
	}
	at := slices.IndexFunc(imports, func(made book.Import) bool { return strings.EqualFold(made.ID, id) })
	if at < 0 {
		return preview, nil, refusal.New(refusal.NotFound)
	}
	cash, err := r.ClosedCash(ctx)
	if err != nil || imports[at].Undone {
		return preview, nil, err
	}
	own, inherited, shared := versionsToUndo(imports, at)
	if err := r.EachEntryAt(ctx, shared, func(ledger.Entry) { preview.EntriesShared++ }); err != nil {
		return preview, nil, err
	}
	for _, versions := range [][]int64{own, inherited} {
		for some := range slices.Chunk(versions, undoBatchSize) {
			var deletions []book.Operation
			if err := r.EachEntryAt(ctx, some, func(entry ledger.Entry) {
				deletions = append(deletions, book.Operation{Command: ledger.UnimportEntry{ID: entry.ID}})
				cash.Replace(entry, ledger.Entry{})
			}); err != nil {
				return preview, nil, err
			}
			if err := remove(deletions); err != nil {
				return preview, nil, err
			}
			if preview.EntriesDeleted += len(deletions); wrote(imports[at], some[0]) {
				preview.EntriesLeft -= len(deletions)
			}
		}
	}
	preview.EntriesLeft, preview.ClosedDays = preview.EntriesLeft+imports[at].Entries-preview.EntriesShared, cash.Days()
	return preview, append(inherited, own...), nil
}

// versionsToUndo gives, in order, what an import wrote and what it alone kept from earlier undos, and apart from those
// what it wrote and another import holds.
func versionsToUndo(imports []book.Import, at int) (own, inherited, shared []int64) {
	isShared := func(version int64) bool {
		return slices.ContainsFunc(imports, func(other book.Import) bool {
			return !other.Undone && other.ID != imports[at].ID && holds(other, version)
		})
	}
	for version := imports[at].AfterVersion + 1; version <= imports[at].LastVersion; version++ {
		if isShared(version) {
			shared = append(shared, version)
		} else {
			own = append(own, version)
		}
	}
	for run := range slices.Chunk(imports[at].Held, 2) {
		for version := run[0]; version <= run[1]; version++ {
			if slices.ContainsFunc(imports, func(other book.Import) bool { return other.Undone && wrote(other, version) }) && !isShared(version) {
				inherited = append(inherited, version)
			}
		}
	}
	return own, inherited, shared
}

func wrote(made book.Import, version int64) bool {
	return version > made.AfterVersion && version <= made.LastVersion
}

func holds(made book.Import, version int64) bool {
	at, isEnd := slices.BinarySearch(made.Held, version)
	return isEnd || at%2 == 1
}

// runsOf gives the first and last of each unbroken run of versions.
func runsOf(versions []int64) (runs []int64) {
	slices.Sort(versions)
	for _, version := range versions {
		if last := len(runs) - 1; last > 0 && version <= runs[last]+1 {
			runs[last] = version
		} else {
			runs = append(runs, version, version)
		}
	}
	return runs
}

func archiveEmptied(ctx context.Context, w *book.Writer, versions []int64, stillWorking func()) (int, error) {
	versionOf, err := w.CustomerVersions(ctx)
	if err != nil {
		return 0, err
	}
	accounts, err := w.Accounts(ctx)
	if err != nil {
		return 0, err
	}
	var operations []book.Operation
	for _, a := range accounts {
		// The import made them or took them out of the archive, as against only filling in a phone.
		brought := len(a.History) == 0 || a.History[len(a.History)-1].Old["archived"] == true
		if _, undoing := slices.BinarySearch(versions, versionOf[a.ID]); undoing && brought && a.Balance.Entries == 0 && len(a.Merged) == 0 {
			operations = append(operations, book.Operation{Command: ledger.UnimportCustomer{ID: a.ID}})
		}
	}
	return len(operations), doAll(ctx, w, operations, stillWorking)
}
