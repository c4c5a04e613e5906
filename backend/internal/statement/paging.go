package statement

import (
	"context"
	"slices"
	"sync"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
)

// maxCachedBookmarks is about 10 MB of them.
const maxCachedBookmarks = 100_000

// A pager remembers where the pages of statements begin, since a page's running balance depends on all the newer
// entries. So those are read once for each change of the account, and not for each view.
type pager struct {
	mu sync.Mutex
	// bookmarks has, for a version of an account, those of its first pages.
	bookmarks map[string][]book.Bookmark
	cached    int
}

// lines gives a page, counting from 1.
func (p *pager) lines(ctx context.Context, r *book.Reader, account ledger.Account, number int) ([]book.StatementLine, error) {
	if number == 1 {
		return r.Statement(ctx, account, book.Bookmark{}, pageSize)
	}
	if int64(number-1)*pageSize >= account.Balance.Entries {
		return nil, nil
	}
	version, err := r.StatementVersion(ctx, account)
	if err != nil {
		return nil, err
	}
	known := p.get(version)
	if len(known) < number {
		more, err := r.Bookmarks(ctx, account, known[len(known)-1], number-len(known), pageSize)
		if known = slices.Concat(known, more); err != nil || len(known) < number {
			return nil, err
		}
		p.put(version, known)
	}
	return r.Statement(ctx, account, known[number-1], pageSize)
}

func (p *pager) get(version string) []book.Bookmark {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.bookmarks[version]; known != nil {
		return known
	}
	return []book.Bookmark{{}}
}

func (p *pager) put(version string, bookmarks []book.Bookmark) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cached += len(bookmarks) - len(p.bookmarks[version]); p.bookmarks == nil || p.cached > maxCachedBookmarks {
		p.bookmarks, p.cached = map[string][]book.Bookmark{}, len(bookmarks)
	}
	p.bookmarks[version] = bookmarks
}
