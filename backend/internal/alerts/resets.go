package alerts

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
)

// resetJob holds no token: that is made when the mail is sent, and only its hash is stored.
type resetJob struct {
	Email string `json:"email"`
}

func (resetJob) Kind() string { return "password_reset" }

// CanReset tells whether reset links can be sent. Their address is never taken from a request, which anyone can forge.
func (a *Alerts) CanReset() bool { return a.Has(Email) && a.PublicURL != "" }

// QueueReset does the same work for any email. Whether it has an account is found out later, out of the caller's sight.
func (a *Alerts) QueueReset(ctx context.Context, email string) error {
	_, err := a.jobs.Insert(ctx, resetJob{email}, &river.InsertOpts{Queue: resetQueue, MaxAttempts: 2})
	return err
}

func (a *Alerts) sendReset(ctx context.Context, job *river.Job[resetJob]) error {
	if !a.CanReset() {
		return nil
	}
	token, shopID, err := a.NewReset(ctx, job.Args.Email)
	if err != nil || token == "" {
		return err
	}
	shop, err := a.books.Shop(shopID).Profile(ctx)
	if err != nil {
		return err
	}
	w := wordsIn[shop.Language]
	result := a.Senders[Email].Send(ctx, Message{
		ID: uuid.New(), From: "Bahi", To: job.Args.Email, Subject: w.resetSubject,
		// After the #, the token reaches no server's or proxy's log.
		Letter: fmt.Sprintf(w.reset, a.PublicURL+"/reset#"+token),
	})
	if result.Outcome != Sent {
		a.Log.Warn("a reset link was not confirmed", "shop", shopID, "outcome", result.Outcome, "reason", result.Reason)
	}
	if result.Outcome == Busy {
		return fmt.Errorf("the mail server is busy: %s", result.Reason)
	}
	return nil
}
