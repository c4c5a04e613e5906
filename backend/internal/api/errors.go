package api

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"syscall"

	"bahi/backend/internal/account"
	"bahi/backend/internal/api/middleware"
	"bahi/backend/internal/ledger"
)

// statuses has every code that is not a plain 400, but for a kind's own "not found".
var statuses = map[ledger.Code]int{
	ledger.Unauthorized:        http.StatusUnauthorized,
	ledger.LoginFailed:         http.StatusUnauthorized,
	ledger.PlanLimit:           http.StatusForbidden,
	ledger.RegistrationClosed:  http.StatusForbidden,
	ledger.HTTPSRequired:       http.StatusForbidden,
	ledger.NotFound:            http.StatusNotFound,
	ledger.InvoiceCancelled:    http.StatusConflict,
	ledger.InvoiceCredited:     http.StatusConflict,
	ledger.CreditTooLarge:      http.StatusConflict,
	ledger.EntryOfInvoice:      http.StatusConflict,
	ledger.EmailTaken:          http.StatusConflict,
	ledger.IDClash:             http.StatusConflict,
	ledger.MutationReused:      http.StatusConflict,
	ledger.EditConflict:        http.StatusConflict,
	ledger.EntryDeleted:        http.StatusConflict,
	ledger.WrongShop:           http.StatusConflict,
	ledger.TooLarge:            http.StatusRequestEntityTooLarge,
	ledger.BadPicture:          http.StatusUnprocessableEntity,
	ledger.PictureTooLarge:     http.StatusUnprocessableEntity,
	ledger.ImportUnclear:       http.StatusUnprocessableEntity,
	ledger.NotABackup:          http.StatusUnprocessableEntity,
	ledger.BackupWorkbook:      http.StatusUnprocessableEntity,
	ledger.BackupCut:           http.StatusUnprocessableEntity,
	ledger.BackupChanged:       http.StatusUnprocessableEntity,
	ledger.BackupLettersLost:   http.StatusUnprocessableEntity,
	ledger.BackupColumnMissing: http.StatusUnprocessableEntity,
	ledger.BackupRowsDiffer:    http.StatusUnprocessableEntity,
	ledger.BackupNewer:         http.StatusUnprocessableEntity,
	ledger.BackupBadRow:        http.StatusUnprocessableEntity,
	ledger.TooManyAttempts:     http.StatusTooManyRequests,
	ledger.Busy:                http.StatusTooManyRequests,
	ledger.BookFull:            http.StatusForbidden,
	ledger.NoRoom:              http.StatusTooManyRequests,
	ledger.Internal:            http.StatusInternalServerError,
	ledger.Unavailable:         http.StatusServiceUnavailable,
}

func statusOf(code ledger.Code) int {
	if code.IsRowMissing() {
		return http.StatusNotFound
	}
	return cmp.Or(statuses[code], http.StatusBadRequest)
}

type failure struct {
	Error   string      `json:"error"`
	Message string      `json:"message"`
	Code    ledger.Code `json:"code"`
	Field   string      `json:"field,omitempty"`
	Details any         `json:"details,omitempty"`
}

// A detailed refusal words its own message, which names the place in a file, and gives the parts for translation.
type detailed interface {
	error
	Details() any
}

func (s *server) fail(r *request, err error) {
	refusal, expected := errors.AsType[*ledger.Error](err)
	if !expected {
		refusal = &ledger.Error{Code: s.classify(r, err)}
	}
	r.http.Set(middleware.CodeKey, refusal.Code)
	if r.http.Writer.Written() {
		return
	}
	if refusal.Code == ledger.TooManyAttempts {
		s.peers.SuspectProxy(r.http)
	}
	status := statusOf(refusal.Code)
	switch status {
	case http.StatusUnauthorized:
		r.http.Header("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		r.http.Header("Retry-After", retryAfter(err))
	}
	// The book's amountPaise is a route's amount.
	field := strings.TrimSuffix(refusal.Field, "Paise")
	answer := failure{Error: refusal.Error(), Message: refusal.Error(), Code: refusal.Code, Field: field}
	if more, ok := errors.AsType[detailed](err); ok && expected {
		answer.Error, answer.Message, answer.Details = more.Error(), more.Error(), more.Details()
	}
	_ = r.answer(status, answer)
}

// classify gives a code to an error that no rule foresaw.
func (s *server) classify(r *request, err error) ledger.Code {
	if r.http.Request.Context().Err() != nil {
		r.http.Set(middleware.AbandonedKey, true)
		return ledger.Unavailable
	}
	r.http.Set(middleware.FaultKey, err.Error())
	if errors.Is(err, syscall.ENOSPC) { // TMPDIR's disk: PostgreSQL tells of its own in another way
		return ledger.NoRoom
	}
	if s.DatabaseUnavailable(err) || errors.Is(context.Cause(r.ctx), context.DeadlineExceeded) {
		return ledger.Unavailable
	}
	return ledger.Internal
}

func retryAfter(err error) string {
	if lockedOut, ok := errors.AsType[*account.LockedOutError](err); ok {
		return strconv.Itoa(int(math.Ceil(lockedOut.Wait.Seconds())))
	}
	return "2"
}
