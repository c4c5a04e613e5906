package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/alerts"
)

func (s *server) showAlerts(r *request) error {
	used, err := s.Alerts.UsageThisMonth(r.ctx, r.signIn.User.ShopID)
	if err != nil {
		return err
	}
	allowed, err := s.Alerts.MaySendSMS(r.ctx, r.signIn.User.ShopID)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{
		"sms": s.Alerts.Has(alerts.SMS), "smsAllowed": allowed, "email": s.Alerts.Has(alerts.Email),
		"quietHours": s.Alerts.Quiet, "dailyCap": s.Alerts.DailyCap, "thisMonth": used,
	})
}

func (s *server) listAttempts(r *request) error {
	attempts, err := s.Alerts.Attempts(r.ctx, r.signIn.User.ShopID, r.http.Param("id"))
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, attempts)
}
