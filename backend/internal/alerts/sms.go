package alerts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// SMSAccount is a login with an SMS provider.
type SMSAccount struct {
	// BaseURL has no closing slash.
	BaseURL        string
	User, Password string
	Timeout        time.Duration
}

// Twilio sends by Twilio's Messages API. User is the account's SID.
type Twilio struct {
	SMSAccount
	// From is a number, a sender name, or a messaging service's SID.
	From string
}

// Send implements Sender. Twilio cannot tell a repeat, so only what it surely did not process is Busy.
func (t Twilio) Send(ctx context.Context, message Message) Result {
	form := url.Values{"To": {message.To}, "Body": {message.Summary}}
	if len(t.From) == 34 && strings.HasPrefix(t.From, "MG") {
		form.Set("MessagingServiceSid", t.From)
	} else {
		form.Set("From", t.From)
	}
	path := "/2010-04-01/Accounts/" + url.PathEscape(t.User) + "/Messages.json"
	return t.post(ctx, path, "application/x-www-form-urlencoded", []byte(form.Encode()), func(status int) Outcome {
		switch {
		case status == http.StatusCreated:
			return Sent
		case status == http.StatusTooManyRequests:
			return Busy
		case status/100 == 4:
			return Refused
		}
		return Unknown
	})
}

// AndroidGateway sends from a phone's own SIM, by SMS Gateway for Android.
type AndroidGateway struct{ SMSAccount }

// Send implements Sender. The gateway answers a repeated id with 409, so its own faults are safe to try again.
func (g AndroidGateway) Send(ctx context.Context, message Message) Result {
	body, _ := json.Marshal(map[string]any{
		"id": message.ID, "phoneNumbers": []string{message.To}, "textMessage": map[string]string{"text": message.Summary},
		// A phone that is off must not send a stale balance hours later, in the night.
		"ttl": int(time.Hour.Seconds()),
	})
	return g.post(ctx, "/messages", "application/json", body, func(status int) Outcome {
		switch {
		case status == http.StatusAccepted || status == http.StatusConflict:
			return Sent
		case status == http.StatusTooManyRequests || status/100 == 5:
			return Busy
		case status/100 == 4:
			return Refused
		}
		return Unknown
	})
}

// A fresh connection for each message keeps "never connected" apart from "never answered". No redirect is followed.
var providers = &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}

func (s SMSAccount) post(ctx context.Context, path, contentType string, body []byte, meaning func(status int) Outcome) Result {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.BaseURL+path, bytes.NewReader(body))
	if err != nil {
		return unreachable
	}
	request.SetBasicAuth(s.User, s.Password)
	request.Header.Set("Content-Type", contentType)
	response, err := providers.RoundTrip(request)
	if err != nil && connected.Load() {
		return noAnswer
	}
	if err != nil {
		return unreachable
	}
	defer response.Body.Close()

	result := Result{Outcome: meaning(response.StatusCode)}
	if result.Outcome != Sent {
		result.Reason = fmt.Sprint("HTTP ", response.StatusCode)
		var fault struct{ Code int }
		if json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&fault) == nil && fault.Code != 0 {
			result.Reason += fmt.Sprint(", ", fault.Code)
		}
	}
	return result
}
