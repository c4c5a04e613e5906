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
	return r.answer(http.StatusAccepted, gin.H{"message": "If an account has confirmed this email, a link is on its way."})
}

func (s *server) resetPassword(r *request) error {
	var body struct {
		Token       string `json:"token"`
		NewPassword string `json:"newPassword"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	email, err := s.Accounts.Reset(r.ctx, body.Token, body.NewPassword, r.caller())
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Password changed.", "email": email})
}

func (s *server) sendEmailCode(r *request) error {
	if !s.Alerts.CanReset() {
		return ledger.Refuse(ledger.NoEmailReset)
	}
	if err := s.Accounts.AllowEmailCode(r.ctx, r.signIn.User); err != nil {
		return err
	}
	if err := s.Alerts.QueueEmailCode(r.ctx, r.signIn.User.Email); err != nil {
		return err
	}
	return r.answer(http.StatusAccepted, gin.H{"message": "Unless your email is confirmed already, a code is on its way."})
}

func (s *server) confirmEmail(r *request) error {
	var body struct {
		Code string `json:"code"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	if err := s.Accounts.ConfirmEmail(r.ctx, r.signIn.User, body.Code, r.caller()); err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Your email is confirmed."})
}
