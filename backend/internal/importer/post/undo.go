package post

import (
	"context"
	"slices"
	"strings"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Each batch reads its entries' customers again, and an undo has no file to read while the last is stored.
const undoBatchSize = 10_000

// Undone says what an undo did.
type Undone struct {
	EntriesDeleted int `json:"entriesDeleted"`
	// EntriesLeft counts those that have been changed or deleted since the import.
	EntriesLeft int `json:"entriesLeft"`
	// EntriesShared counts those that stay because a later import has them too.
	EntriesShared     int `json:"entriesShared"`
	CustomersArchived int `json:"customersArchived"`
}

// Undo deletes the entries of an import that nobody has touched since and no other import holds, and archives the
// customers whom it brought and who are left with none. What it held of an import undone earlier goes with it.
// A second undo does nothing. stillWorking is called for each batch.
func Undo(ctx context.Context, books *book.Book, actor journal.Actor, id string, stillWorking func()) (undone Undone, err error) {
	actor.Source = journal.FromImport
	err = books.Apply(ctx, actor, func(w *book.Writer) error {
		imports, err := w.Imports(ctx)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(imports, func(made book.Import) bool { return strings.EqualFold(made.ID, id) })
		if at < 0 {
			return ledger.Refuse(ledger.NotFound)
		}
		made := imports[at]
		if made.Undone {
			return nil
		}
		own, inherited, shared := versionsToUndo(imports, at)
		counts := [3]int{}
		for i, versions := range [][]int64{own, inherited, shared} {
			if counts[i], err = eachEntryAt(ctx, w, versions, i < 2, stillWorking); err != nil {
				return err
			}
		}
		undone = Undone{EntriesDeleted: counts[0] + counts[1], EntriesLeft: made.Entries - counts[0] - counts[2], EntriesShared: counts[2]}
		if undone.CustomersArchived, err = archiveEmptied(ctx, w, append(inherited, own...), stillWorking); err != nil {
			return err
		}
		return w.RecordUndo(ctx, made.ID)
	})
	return undone, err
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

// eachEntryAt counts the live entries that have some versions, and with remove deletes them.
func eachEntryAt(ctx context.Context, w *book.Writer, versions []int64, remove bool, stillWorking func()) (count int, _ error) {
	for some := range slices.Chunk(versions, undoBatchSize) {
		ids, err := w.EntriesAt(ctx, some)
		if err != nil {
			return 0, err
		}
		if count += len(ids); !remove {
			continue
		}
		orders := make([]book.Operation, len(ids))
		for i, id := range ids {
			orders[i].Command = ledger.UnimportEntry{ID: id}
		}
		stillWorking()
		if err := w.DoAll(ctx, orders...); err != nil {
			return 0, err
		}
	}
	return count, nil
}

func archiveEmptied(ctx context.Context, w *book.Writer, versions []int64, stillWorking func()) (int, error) {
	versionOf, err := w.CustomerVersions(ctx)
	if err != nil {
		return 0, err
	}
	khatas, err := w.Accounts(ctx)
	if err != nil {
		return 0, err
	}
	var orders []book.Operation
	for _, khata := range khatas {
		// The import made them or took them out of the archive, as against only filling in a phone.
		brought := len(khata.History) == 0 || khata.History[len(khata.History)-1].Old["archived"] == true
		if _, undoing := slices.BinarySearch(versions, versionOf[khata.ID]); undoing && brought && khata.Balance.Entries == 0 && len(khata.Merged) == 0 {
			orders = append(orders, book.Operation{Command: ledger.UnimportCustomer{ID: khata.ID}})
		}
	}
	return len(orders), doAll(ctx, w, orders, stillWorking)
}
