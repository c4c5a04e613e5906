package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"bahi/backend/internal/ledger"
	"bahi/sync/journal"
)

// eraseTimeout allows for the largest book, and for a long import that holds its lock first.
const eraseTimeout = 30 * time.Minute

func (s *server) deleteAccount(r *request) error {
	var body struct{ Password string }
	if err := r.bind(&body); err != nil {
		return err
	}
	owner := r.signIn.User
	login, err := s.Accounts.Erasure(r.ctx, owner, body.Password, r.caller())
	if err != nil {
		return err
	}
	// It outlives the request, or a book that takes longer than a proxy will wait could never be erased.
	r.timeout.Stop()
	ctx, cancel := context.WithTimeout(cmp.Or(s.Lifetime, context.Background()), eraseTimeout)
	defer cancel()
	notes, err := s.Revocations.EraseAccount(ctx, r.actor(), owner.Email, login)
	if errors.Is(err, context.Canceled) {
		return ledger.Refuse(ledger.Unavailable)
	} else if err != nil {
		return err
	}
	r.http.Header(renewedToken, "")
	return r.answer(http.StatusOK, gin.H{"message": "Your account has been deleted.", "revocations": notes})
}

// findShop needs no token, since it is for a device whose token has stopped, to learn whether its account went too.
func (s *server) findShop(r *request) error {
	shopID, err := uuid.Parse(r.http.Param("id"))
	if err != nil {
		return ledger.RefuseField(ledger.BadID, "id")
	}
	_, err = s.Book.Head(r.ctx, shopID)
	if err != nil && !errors.Is(err, journal.ErrNoShop) {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"exists": err == nil})
}

// unlessErased answers a call that its shop's erasure overtook as it would have been answered a moment later.
// Such a call can fail in many ways, a missing row or a wrong password among them, so it is the shop that is checked.
func (s *server) unlessErased(refusal ledger.Code, handle handler) handler {
	return func(r *request) error {
		err := handle(r)
		shopID := r.shopID()
		if err == nil || shopID == uuid.Nil || ledger.CodeOf(err) == ledger.Busy || s.DatabaseUnavailable(err) {
			return err
		}
		if _, missing := s.Book.Head(r.ctx, shopID); errors.Is(missing, journal.ErrNoShop) {
			r.http.Header(renewedToken, "")
			return ledger.Refuse(refusal)
		}
		return err
	}
}
