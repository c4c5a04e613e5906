package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"bahi/backend/internal/ledger"
)

// userJSON joins the login with the shop's profile.
type userJSON struct {
	ID              uuid.UUID `json:"id"`
	ShopID          uuid.UUID `json:"shopId"`
	Email           string    `json:"email"`
	Name            string    `json:"name"`
	Phone           string    `json:"phone"`
	BusinessName    string    `json:"businessName"`
	ProfileImage    string    `json:"profileImage"`
	GSTNumber       string    `json:"gstNumber"`
	Composition     bool      `json:"composition"`
	State           string    `json:"state"`
	UdyamNumber     string    `json:"udyamNumber"`
	BusinessType    string    `json:"businessType"`
	Category        string    `json:"category"`
	Address         string    `json:"address"`
	About           string    `json:"about"`
	UPIID           string    `json:"upiId"`
	Onboarded       bool      `json:"onboarded"`
	Plan            *string   `json:"plan"`
	Language        string    `json:"language"`
	PlansEnforced   bool      `json:"plansEnforced"`
	HasRecoveryCode bool      `json:"hasRecoveryCode"`

	ReminderTemplateEn string `json:"reminderTemplateEn"`
	ReminderTemplateHi string `json:"reminderTemplateHi"`
	ReminderTemplatePa string `json:"reminderTemplatePa"`
}

func (s *server) user(r *request) (userJSON, error) {
	p, err := s.shop(r).Profile(r.ctx)
	login := r.signIn.User
	return userJSON{
		ID: login.ID, ShopID: login.ShopID, Email: login.Email, HasRecoveryCode: login.HasRecoveryCode,
		Name: p.Name, Phone: p.Phone, BusinessName: p.BusinessName, ProfileImage: p.ProfileImage,
		GSTNumber: p.GSTNumber, UdyamNumber: p.UdyamNumber, BusinessType: p.BusinessType, Category: p.Category,
		Address: p.Address, About: p.About, UPIID: p.UPIID, Onboarded: p.Onboarded, Plan: orNull(p.Plan),
		Language: p.Language, Composition: p.Composition, State: p.State, PlansEnforced: s.PlansEnforced,
		ReminderTemplateEn: p.ReminderTemplateEn, ReminderTemplateHi: p.ReminderTemplateHi, ReminderTemplatePa: p.ReminderTemplatePa,
	}, err
}

func (s *server) showUser(r *request) error {
	user, err := s.user(r)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, user)
}

func (s *server) onboard(r *request) error {
	body, err := r.form()
	if err != nil {
		return err
	}
	return s.saveProfile(r, ledger.Values{"businessName": body.value("businessName"), "onboarded": true})
}

func (s *server) editProfile(r *request) error {
	body, err := r.form()
	if err != nil {
		return err
	}
	return s.saveProfile(r, body.values(
		"name", "phone", "businessName", "gstNumber", "udyamNumber", "businessType", "category", "address", "about", "upiId", "language",
		"composition", "state", "reminderTemplateEn", "reminderTemplateHi", "reminderTemplatePa"))
}

func (s *server) saveProfile(r *request, fields ledger.Values) error {
	if _, err := s.Book.Do(r.ctx, r.actor(), ledger.EditProfile{Fields: fields}); err != nil {
		return err
	}
	user, err := s.user(r)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"user": user})
}

// choose sets one field that has a fixed list of values, and answers with it.
func (s *server) choose(field string) handler {
	return func(r *request) error {
		body, err := r.form()
		if err != nil {
			return err
		}
		choice := ledger.Values{field: body.value(field)}
		if _, err := s.Book.Do(r.ctx, r.actor(), ledger.EditProfile{Fields: choice}); err != nil {
			return err
		}
		return r.answer(http.StatusOK, choice)
	}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
