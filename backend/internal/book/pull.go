package book

import (
	"context"

	"github.com/google/uuid"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// Head gives a shop's newest version.
func (b *Book) Head(ctx context.Context, shopID uuid.UUID) (journal.Mark, error) {
	return journal.Head(ctx, b.pool, shopID)
}

// Pull lends the sync service one state of the book, if that state follows from what the device has seen.
func (b *Book) Pull(ctx context.Context, shopID uuid.UUID, seen journal.Mark, read func(journal.Snapshot) error) error {
	return b.Read(ctx, shopID, func(r *Reader) error {
		head, err := journal.Head(ctx, r.db, shopID)
		if err != nil {
			return err
		}
		if err := journal.CheckSeen(ctx, r.db, shopID, seen, head); err != nil {
			return err
		}
		return read(snapshot{r, head})
	})
}

type snapshot struct {
	*Reader
	head journal.Mark
}

func (s snapshot) Head() journal.Mark { return s.head }

func (snapshot) Kinds() []string { return kindNames }

func (s snapshot) Changes(ctx context.Context, kind string, window journal.Window) ([]any, error) {
	return kindNamed(kind).changes(ctx, s.Reader, window)
}

func (s snapshot) Count(ctx context.Context, kind string) (int, error) {
	return kindNamed(kind).count(ctx, s.Reader)
}

func (s snapshot) Page(ctx context.Context, fill journal.Fill, limit int) ([]any, string, error) {
	return kindNamed(fill.Kind).page(ctx, s.Reader, fill, limit)
}

// Every invoice has an entry, so a fill of the entries brings them all, the newest first.
func (snapshot) ComesWith(kind string) string {
	if kind == string(ledger.KindInvoice) {
		return string(ledger.KindEntry)
	}
	return ""
}

func (s snapshot) Along(ctx context.Context, page []any) (map[string][]any, error) {
	owners, others, err := s.invoicesOf(ctx, page)
	return map[string][]any{string(ledger.KindInvoice): owners, string(ledger.KindEntry): others}, err
}

func (s snapshot) Balances(ctx context.Context, after int64) (any, error) {
	return s.BalancesAfter(ctx, after)
}

func (s snapshot) Checksums(ctx context.Context, version int, kinds []string) (sums map[string]string, err error) {
	if version != ledger.ChecksumVersion {
		return nil, nil
	}
	sums = map[string]string{}
	for _, kind := range kinds {
		if sums[kind], err = kindNamed(kind).checksum(ctx, s.Reader); err != nil {
			return nil, err
		}
	}
	return sums, nil
}
