package alerts

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	json "github.com/go-json-experiment/json/v1"
)

// SMSAccount is a login with an SMS provider.
type SMSAccount struct {
	// BaseURL has no closing slash.
	BaseURL        string
	User, Password string
	Timeout        time.Duration
}

// A fresh connection for each request keeps "never connected" apart from "never answered". No redirect is followed.
var transport = &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}

// reply is the result of one HTTP request. With no response its status is 0, and err says why.
type reply struct {
	status    int
	body      []byte
	connected bool
	err       error
}

func (r reply) decode(into any) bool { return json.Unmarshal(r.body, into) == nil }

// result pairs an outcome with the HTTP status and the provider's error code.
func (r reply) result(outcome Outcome) Result {
	if r.err != nil {
		return Result{Outcome: outcome, Reason: unreachable.Reason, Cause: r.err}
	}
	result := Result{Outcome: outcome, Reason: fmt.Sprint("HTTP ", r.status)}
	var fault struct{ Code int }
	if r.decode(&fault) && fault.Code != 0 {
		result.Reason += fmt.Sprint(", ", fault.Code)
	}
	return result
}

func (r reply) isRefusal() bool { return r.status/100 == 4 && r.status != http.StatusTooManyRequests }

func (s SMSAccount) get(ctx context.Context, path string) reply {
	return s.call(ctx, http.MethodGet, path, "", nil)
}

func (s SMSAccount) call(ctx context.Context, method, path, contentType string, body []byte) reply {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, method, s.BaseURL+path, bytes.NewReader(body))
	if err != nil {
		return reply{err: err}
	}
	request.SetBasicAuth(s.User, s.Password)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return reply{connected: connected.Load(), err: err}
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(io.LimitReader(response.Body, 256<<10)) // one that is cut short cannot be decoded
	return reply{status: response.StatusCode, body: answer, connected: true}
}
