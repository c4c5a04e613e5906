package api

import (
	"cmp"

	"bahi/backend/internal/book"
)

func (s *server) maxPage() int { return cmp.Or(s.EntriesInPage, 5000) }

func (s *server) listEntries(r *request) error {
	cursor := r.http.Query("cursor")
	if r.http.Query("limit") == "" {
		return s.listAllEntries(r, cursor)
	}
	limit, err := r.limit(s.maxPage(), s.maxPage())
	if err != nil {
		return err
	}
	lines, next, err := s.shop(r).Lines(r.ctx, cursor, limit)
	if err != nil {
		return err
	}
	return r.answerPage(each(lines, entryOf), next)
}

// listAllEntries reads one snapshot, a page at a time.
func (s *server) listAllEntries(r *request, cursor string) error {
	return s.answerList(r, func(list *jsonList) error {
		return s.Book.Read(r.ctx, r.signIn.User.ShopID, func(shop *book.Reader) error {
			for {
				lines, next, err := shop.Lines(r.ctx, cursor, s.maxPage())
				for i := 0; i < len(lines) && err == nil; i++ {
					err = list.add(entryOf(lines[i]))
				}
				if cursor = next; err != nil || next == "" {
					return err
				}
			}
		})
	})
}
