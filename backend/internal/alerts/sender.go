package alerts

import (
	"context"

	"github.com/google/uuid"
)

// A Sender hands messages to one provider.
type Sender interface {
	Send(context.Context, Message) Result
}

// Message is one thing to say to one person.
type Message struct {
	// ID is the same for every attempt, so that a provider can tell a repeat.
	ID uuid.UUID
	// From is a name, and To an address or a number.
	From, To string
	// Summary is the whole of an SMS. An email has Subject and Letter instead.
	Summary, Subject, Letter string
}

// Outcome is how far an attempt got.
type Outcome string

// The outcomes.
const (
	Waiting Outcome = "waiting"
	Sending Outcome = "sending"
	// Sent means that the provider took it. Whether it arrived is not asked.
	Sent    Outcome = "sent"
	Refused Outcome = "refused"
	// Busy means that another attempt cannot make two messages. The last such attempt is Failed.
	Busy   Outcome = "busy"
	Failed Outcome = "failed"
	// Unknown means that it may have gone, so it is never tried again.
	Unknown Outcome = "unknown"
	Skipped Outcome = "skipped"
)

// Result is an outcome and its cause: a word of ours, or a provider's codes. A provider's own sentences are not kept,
// since they quote addresses and account names.
type Result struct {
	Outcome Outcome
	Reason  string
}

var (
	unreachable = Result{Busy, "unreachable"}
	noAnswer    = Result{Unknown, "no_answer"}
)
