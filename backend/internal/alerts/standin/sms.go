package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

// Twilio stands in for the Messages API.
func Twilio(t testing.TB) *Provider {
	errorCodes := map[int]int{400: 21211, 401: 20003, 429: 20429, 500: 20500, 503: 20503}
	read := func(r *http.Request) Received {
		from := r.PostFormValue("From")
		if service := r.PostFormValue("MessagingServiceSid"); service != "" {
			from = "service " + service
		}
		return Received{From: from, To: r.PostFormValue("To"), Text: r.PostFormValue("Body")}
	}
	return serve(t, "/2010-04-01/Accounts/"+User+"/Messages.json", http.StatusCreated, read, func(status int) string {
		if status == http.StatusCreated {
			return `{"sid": "SM1", "status": "queued", "error_code": null}`
		}
		return fmt.Sprintf(`{"code": %d, "message": "Not sent", "status": %d}`, errorCodes[status], status)
	})
}

// AndroidGateway stands in for SMS Gateway for Android.
func AndroidGateway(t testing.TB) *Provider {
	read := func(r *http.Request) Received {
		var body struct {
			ID           string
			PhoneNumbers [1]string
			TextMessage  struct{ Text string }
		}
		_ = json.NewDecoder(r.Body).Decode(&body) // what cannot be read has no recipient, and is refused
		return Received{ID: body.ID, To: body.PhoneNumbers[0], Text: body.TextMessage.Text}
	}
	return serve(t, "/messages", http.StatusAccepted, read, func(status int) string {
		if status == http.StatusAccepted {
			return `{"id": "1", "state": "Pending"}`
		}
		return `{"message": "Not queued"}`
	})
}

func serve(t testing.TB, path string, accepted int, read func(*http.Request) Received, body func(status int) string) *Provider {
	p, routes := &Provider{t: t}, http.NewServeMux()
	routes.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		status, message := http.StatusBadRequest, read(r)
		if user, password, _ := r.BasicAuth(); user != User || password != Password {
			status = http.StatusUnauthorized
		} else if message.To != "" && message.Text != "" {
			status = cmp.Or(p.take(message), accepted)
		}
		if status == Hang {
			<-t.Context().Done()
		}
		if status < 0 {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body(status))
	})
	server := httptest.NewServer(routes)
	p.URL, p.Close = server.URL, server.Close
	t.Cleanup(p.Close)
	return p
}
