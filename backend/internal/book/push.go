package book

import (
	"context"
	"maps"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Push applies a device's mutations, and gives a receipt for each and the version that they reached.
func (b *Book) Push(ctx context.Context, actor journal.Actor, seen journal.Mark, mutations []journal.Mutation) ([]journal.Receipt, journal.Mark, error) {
	operations := make([]Operation, len(mutations))
	for i, mutation := range mutations {
		operations[i] = operationFor(mutation)
	}
	outcomes, head, err := b.doFromDevice(ctx, seen, &queuedWrite{actor: actor, operations: operations, canShare: len(operations) <= smallPush})
	if err != nil {
		return nil, head, err
	}
	receipts := make([]journal.Receipt, len(mutations))
	for i, outcome := range outcomes {
		receipts[i] = journal.Receipt{ID: mutations[i].ID, Outcome: journal.Applied}
		if refusal := outcome.Refusal; refusal != nil {
			receipts[i].Outcome, receipts[i].Code, receipts[i].Field = journal.Refused, string(refusal.Code), refusal.Field
			if refusal.Code.IsTemporary() {
				receipts[i].Outcome = journal.Later
			}
		}
	}
	return receipts, head, nil
}

func operationFor(mutation journal.Mutation) Operation {
	id, err := ledger.ParseID("id", mutation.ID)
	if err != nil {
		return Operation{Command: ledger.Refused(mutation.Name, err)} // with no id there is nothing to keep a receipt under
	}
	operation := Operation{
		Command:     ledger.ReadMutation(mutation.Name, mutation.Version, mutation.Args),
		ID:          id,
		ContentHash: mutation.ContentHash(),
	}
	if at, ok := ledger.ParseInstant(mutation.At); ok {
		operation.At = at
	}
	return operation
}

// Merge takes the rows that a device offers, and names those that it could not take.
func (b *Book) Merge(ctx context.Context, actor journal.Actor, seen journal.Mark, offer journal.Offer) ([]journal.NotTaken, journal.Mark, error) {
	var operations []Operation
	var offered []journal.NotTaken
	kinds := ledger.KindNames()
	parentsFirst := slices.SortedFunc(maps.Keys(offer.Rows), func(a, b string) int {
		return slices.Index(kinds, a) - slices.Index(kinds, b)
	})
	for _, kind := range parentsFirst {
		for _, row := range offer.Rows[kind] {
			var named struct {
				ID string `json:"id"`
			}
			_ = json.Unmarshal(row, &named) // a row too damaged to have an id is still refused, below
			operations = append(operations, Operation{Command: ledger.ReadOffer(kind, row)})
			offered = append(offered, journal.NotTaken{Kind: kind, ID: named.ID})
		}
	}
	// However few the rows, their histories can be long, so a merge shares no transaction.
	outcomes, head, err := b.doFromDevice(ctx, seen, &queuedWrite{actor: actor, operations: operations})
	notTaken := []journal.NotTaken{}
	for i, outcome := range outcomes {
		row := offered[i]
		if outcome.Refusal != nil {
			row.Code = string(outcome.Refusal.Code)
			notTaken = append(notTaken, row)
		}
		for _, loss := range outcome.Lost {
			row.Code, row.ChangeID = string(loss.Code), loss.ChangeID
			notTaken = append(notTaken, row)
		}
	}
	return notTaken, head, err
}

func (b *Book) doFromDevice(ctx context.Context, seen journal.Mark, write *queuedWrite) (outcomes []Outcome, head journal.Mark, err error) {
	write.finish = func(ctx context.Context, w *Writer, loaded *batch) (err error) {
		if err := journal.CheckSeen(ctx, w.db, w.shopID, seen, w.Head()); err != nil {
			return err
		}
		outcomes, err = w.execute(ctx, loaded, write.operations)
		head = w.Head()
		return err
	}
	err = b.run(ctx, write)
	return outcomes, head, err
}
