package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
)

func (s *server) showResetOffer(r *request) error {
	return r.answer(http.StatusOK, gin.H{"byEmail": s.Alerts.CanReset()})
}

func (s *server) requestReset(r *request) error {
	var body struct {
		Email string `json:"email"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	if !s.Alerts.CanReset() {
		return ledger.Refuse(ledger.NoEmailReset)
	}
	email, err := s.Accounts.AllowReset(r.ctx, body.Email, r.caller())
	if err != nil {
		return err
	}
	if err := s.Alerts.QueueReset(r.ctx, email); err != nil {
		return err
	}
	return r.answer(http.StatusAccepted, gin.H{"message": "If an account has this email, a link is on its way."})
}

func (s *server) resetPassword(r *request) error {
	var body struct {
		Token       string `json:"token"`
		NewPassword string `json:"newPassword"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	email, err := s.Accounts.Reset(r.ctx, body.Token, body.NewPassword)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Password changed.", "email": email})
}
