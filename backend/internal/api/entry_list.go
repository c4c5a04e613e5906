package api

import (
	"cmp"
	"io"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/book"
)

func (s *server) maxPage() int { return cmp.Or(s.EntriesInPage, 5000) }

func (s *server) listEntries(r *request) error {
	limit, err := r.limit(s.maxPage(), s.maxPage())
	if err != nil {
		return err
	}
	cursor := r.http.Query("cursor")
	lines, next, err := s.shop(r).Lines(r.ctx, cursor, limit)
	if err != nil {
		return err
	}
	if r.http.Query("limit") == "" && next != "" {
		return s.listLongBook(r, cursor)
	}
	return r.answerPage(each(lines, entryOf), next)
}

// listLongBook reads one snapshot into a file and sends that, so a slow client holds neither memory nor the database.
func (s *server) listLongBook(r *request, cursor string) error {
	file, err := s.newSpool(r)
	if err != nil {
		return err
	}
	defer file.Close()
	err = s.Book.Read(r.ctx, r.signIn.User.ShopID, func(shop *book.Reader) error { return s.writeEntries(r, shop, cursor, file) })
	if err != nil {
		return err
	}
	r.sendFile(file, jsonType, nil)
	return nil
}

// writeEntries joins the pages into one JSON array.
func (s *server) writeEntries(r *request, shop *book.Reader, cursor string, out io.Writer) error {
	for opening := byte('['); ; opening = ',' {
		lines, next, err := shop.Lines(r.ctx, cursor, s.maxPage())
		if err != nil {
			return err
		}
		page, err := json.Marshal(each(lines, entryOf))
		if err != nil {
			return err
		}
		page[0] = opening
		if next != "" {
			page = page[:len(page)-1]
		}
		if _, err := out.Write(page); err != nil || next == "" {
			return err
		}
		cursor = next
	}
}
