package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

func (s *server) listRevocations(r *request) error {
	notes, err := s.Revocations.Of(r.ctx, r.signIn.User.ID)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, notes)
}

// replayRevocations needs no token, since a database that has lost a note may have lost its holder's sign-in too.
func (s *server) replayRevocations(r *request) error {
	var body struct {
		Notes []string `json:"notes"`
	}
	if err := r.bind(&body); err != nil {
		return err
	}
	if err := s.Revocations.Replay(r.ctx, body.Notes); err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Received."})
}
