package api

import (
	"net/http"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/rules"
)

const maxCheques = 500

type chequeJSON struct {
	ID         string      `json:"id"`
	CustomerID string      `json:"customerId"`
	Type       string      `json:"type"`
	Amount     json.Number `json:"amount"`
	Number     string      `json:"number"`
	Bank       string      `json:"bank"`
	Date       string      `json:"date"`
	Note       string      `json:"note"`
	Status     string      `json:"status"`
	StatusDate *string     `json:"statusDate"`
	EntryID    *string     `json:"entryId"`
	CreatedAt  string      `json:"createdAt"`
}

func chequeOf(c ledger.Cheque) chequeJSON {
	var entry ledger.Entry
	if entries := c.Entries(); len(entries) > 0 {
		entry = entries[0]
	}
	return chequeJSON{
		c.ID, c.CustomerID, c.Type, web.Rupees(c.AmountPaise), c.Number, c.Bank, c.Date, c.Note, c.Status,
		web.OrNull(c.StatusDate), web.OrNull(entry.ID), c.CreatedAt,
	}
}

// chequeFieldsIn gives the details that were sent, and those of more.
func chequeFieldsIn(f web.Form, more ...string) (fields ledger.Values, err error) {
	fields = f.Values(append(more, "bank", "date", "note")...)
	if _, sent := f["number"]; sent {
		fields["number"] = f.Digits("number")
	}
	if _, sent := f["amount"]; sent {
		fields["amountPaise"], err = rules.ParseRupees(f.Digits("amount"))
	}
	return fields, err
}

func (s *server) addCheque(r *web.Request) error {
	body, id, err := r.NewRowForm()
	if err != nil {
		return err
	}
	fields, err := chequeFieldsIn(body, "customerId", "type")
	if err != nil {
		return err
	}
	fields["status"] = ledger.ChequeHeld
	effect, err := s.Book.Do(r.Ctx, r.Actor(), ledger.Add[ledger.Cheque]{ID: id, Fields: fields})
	if err != nil {
		return err
	}
	return s.answerCheque(r, createdOrRepeated(effect), id)
}

func (s *server) editCheque(r *web.Request) error {
	body, err := r.Form()
	if err != nil {
		return err
	}
	fields, err := chequeFieldsIn(body, "status", "statusDate")
	if err != nil {
		return err
	}
	cheque, err := s.shop(r).Cheque(r.Ctx, r.HTTP.Param("id"))
	if err != nil {
		return err
	}
	// A new status is today's unless it says otherwise. A repeat on another day must not move it.
	if status, sent := fields["status"]; sent && body.Value("statusDate") == "" {
		fields["statusDate"] = s.Book.Today()
		if status == cheque.Status {
			delete(fields, "statusDate")
		}
	}
	if _, err := s.Book.Do(r.Ctx, r.Actor(), ledger.Edit[ledger.Cheque]{ID: cheque.ID, Fields: fields}); err != nil {
		return err
	}
	return s.showCheque(r)
}

func (s *server) showCheque(r *web.Request) error {
	return s.answerCheque(r, http.StatusOK, r.HTTP.Param("id"))
}

func (s *server) answerCheque(r *web.Request, status int, id string) error {
	cheque, err := s.shop(r).Cheque(r.Ctx, id)
	if err != nil {
		return err
	}
	return r.Answer(status, chequeOf(cheque))
}

func (s *server) listCheques(r *web.Request) error {
	limit, err := r.Limit(maxCheques, maxCheques)
	if err != nil {
		return err
	}
	customerID, err := r.QueryID("customerId")
	if err != nil {
		return err
	}
	var page []ledger.Cheque
	var next string
	err = s.Book.Read(r.Ctx, r.ShopID(), func(shop *book.Reader) (err error) {
		page, next, err = shop.Cheques(r.Ctx, customerID, r.HTTP.Query("status"), r.HTTP.Query("cursor"), limit)
		return err
	})
	return r.AnswerPage(web.Each(page, chequeOf), next, err)
}
