package api

import (
	"cmp"
	"net/http"
	"strconv"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
)

const maxEvents = 500

func (s *server) listActivity(r *request) error {
	query := r.http.Query
	limit, err := strconv.Atoi(cmp.Or(query("limit"), "50"))
	if err != nil || limit < 1 {
		return ledger.RefuseField(ledger.BadValue, "limit")
	}
	events, next, err := s.shop(r).Activity(r.ctx, book.ActivityFilter{
		Kind: query("kind"), Action: query("action"), Source: query("source"), Device: query("device"),
		CustomerID: query("customerId"), From: query("from"), To: query("to"),
	}, query("cursor"), min(limit, maxEvents))
	if err != nil {
		return err
	}
	r.http.Header("X-Next-Cursor", next)
	return r.answer(http.StatusOK, events)
}
