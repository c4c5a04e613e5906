// Package web is what every route needs of one call: its body, its share of the server, its temporary files, and its
// answer or the status of its error. It knows no route.
package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	json "github.com/go-json-experiment/json/v1"
	"github.com/google/uuid"

	"bahi/backend/internal/account"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/journal"
)

// workTimeout bounds the wait for a database that has stopped answering. It is longer than a nudge's wait.
const workTimeout = 40 * time.Second

// JSONType is the content type of an answer.
const JSONType = "application/json; charset=utf-8"

// Request is one call, as a handler sees it.
type Request struct {
	HTTP *gin.Context
	// Ctx ends when the client leaves or workTimeout has passed. The time a body takes to arrive does not count.
	Ctx     context.Context
	Timeout *time.Timer
	SignIn  account.SignIn

	limits *Limits
	// Who is the caller whose limits it counts against.
	Who string
	// slots is where it last took a slot. freeSlot is nil while it holds none.
	slots    *Semaphore
	freeSlot func()
	held     []func()
}

// A Handler either answers or gives an error, which Failures turns into the answer.
type Handler func(*Request) error

// Begin starts a request's clock. end frees all that the request holds.
func Begin(c *gin.Context, within *Limits) (_ *Request, end func()) {
	ctx, cancel := context.WithCancelCause(c.Request.Context())
	timeout := time.AfterFunc(workTimeout, func() { cancel(context.DeadlineExceeded) })
	r := &Request{HTTP: c, limits: within, Ctx: ctx, Timeout: timeout}
	return r, func() {
		r.releaseAll()
		timeout.Stop()
		cancel(nil)
	}
}

// Outlive lets a request's work go on after its client has left, until the function that it gives is called.
func (r *Request) Outlive(lifetime context.Context) (end func()) {
	own, ownTimeout := r.Ctx, r.Timeout
	ownTimeout.Stop()
	ctx, cancel := context.WithCancelCause(cmp.Or(lifetime, context.Background()))
	r.Ctx, r.Timeout = ctx, time.AfterFunc(workTimeout, func() { cancel(context.DeadlineExceeded) })
	return func() {
		r.Timeout.Stop()
		if ctx.Err() == nil { // or its cause tells how to answer
			r.Ctx, r.Timeout = own, ownTimeout
			r.ResetTimeout()
		}
		cancel(nil)
	}
}

// Actor is who signs what the request writes.
func (r *Request) Actor() journal.Actor { return r.SignIn.Actor() }

// PathID is the id in the route. One that is malformed names nothing.
func (r *Request) PathID(ifMalformed refusal.Code) (string, error) {
	id, err := ledger.ParseID("id", r.HTTP.Param("id"))
	if err != nil {
		return "", refusal.New(ifMalformed)
	}
	return id, nil
}

// PathUUID is PathID for a member, an invitation or a device.
func (r *Request) PathUUID() (uuid.UUID, error) {
	id, err := r.PathID(refusal.NotFound)
	if err != nil {
		return uuid.Nil, err
	}
	return uuid.Parse(id)
}

// QueryID is an id that the query may have, or "".
func (r *Request) QueryID(name string) (string, error) {
	if r.HTTP.Query(name) == "" {
		return "", nil
	}
	return ledger.ParseID(name, r.HTTP.Query(name))
}

// Flag reads true or false from the query. One that is absent is false.
func (r *Request) Flag(name string) (bool, error) {
	value, err := strconv.ParseBool(cmp.Or(r.HTTP.Query(name), "false"))
	if err != nil {
		return false, refusal.OfField(refusal.BadValue, name)
	}
	return value, nil
}

// Answer sends a value as JSON.
func (r *Request) Answer(status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	r.HTTP.Header("Content-Length", strconv.Itoa(len(body)))
	r.Send(status, JSONType, body)
	return nil
}

// Reply answers 200 with a value, unless the call that gave it failed.
func (r *Request) Reply(value any, err error) error {
	if err != nil {
		return err
	}
	return r.Answer(http.StatusOK, value)
}

// Acknowledge is Reply for a call that gives no value.
func (r *Request) Acknowledge(message string, err error) error {
	return r.Reply(gin.H{"message": message}, err)
}

// ShortReply is the most that a slow reader may keep in memory without keeping its slot too.
const ShortReply = 256 << 10

// Send answers with a body that is in memory.
func (r *Request) Send(status int, contentType string, body []byte) {
	if len(body) <= ShortReply || r.isAnonymous() {
		r.ReleaseSlot()
	}
	r.HTTP.Data(status, contentType, body)
}

// ShopID is uuid.Nil if nobody is signed in.
func (r *Request) ShopID() uuid.UUID { return r.SignIn.Member.ShopID }

func (r *Request) isAnonymous() bool { return r.ShopID() == uuid.Nil }
