package api

import (
	"maps"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
)

// setElsewhere are the fields of a profile that have routes of their own.
var setElsewhere = []string{"plan", "onboarded", "profileImage"}

// fieldsOf gives a profile's fields by their names in JSON, without the trail that every row has.
func fieldsOf(profile ledger.Profile) (fields gin.H, err error) {
	profile.Trail = ledger.Trail{}
	text, err := json.Marshal(profile)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	delete(fields, "createdAt")
	delete(fields, "createdBy")
	return fields, err
}

// user joins the login with the shop's profile.
func (s *server) user(r *request) (gin.H, error) {
	profile, err := s.shop(r).Profile(r.ctx)
	if err != nil {
		return nil, err
	}
	user, err := fieldsOf(profile)
	if err != nil {
		return nil, err
	}
	login := r.signIn.User
	if user["noteReaders"], err = s.Links.NoteReaders(r.ctx, login.ShopID); err != nil {
		return nil, err
	}
	maps.Copy(user, gin.H{
		"id": login.ID, "shopId": login.ShopID, "email": login.Email, "hasRecoveryCode": login.HasRecoveryCode,
		"emailConfirmed": login.EmailConfirmed, "resetsByEmail": s.Alerts.CanReset(),
		"plan": orNull(profile.Plan), "plansEnforced": s.PlansEnforced,
	})
	return user, nil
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
	known, err := fieldsOf(ledger.Profile{})
	if err != nil {
		return err
	}
	for _, name := range setElsewhere {
		delete(known, name)
	}
	return s.saveProfile(r, body.values(append(slices.Collect(maps.Keys(known)), ledger.TemplateFields...)...))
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
