// Package service answers a device: it pushes its outbox, pulls what changed, and nudges it when there is more.
package service

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"bahi/sync/journal"
)

// Book is what the service needs of a shop's book. Each method that takes seen checks it before anything else,
// within its own transaction, and gives journal.ErrRewound if the journal lacks it.
type Book interface {
	Head(ctx context.Context, shopID uuid.UUID) (journal.Mark, error)
	Push(ctx context.Context, actor journal.Actor, seen journal.Mark, mutations []journal.Mutation) ([]journal.Receipt, journal.Mark, error)
	Merge(ctx context.Context, actor journal.Actor, seen journal.Mark, offer journal.Offer) ([]journal.NotTaken, journal.Mark, error)
	Pull(ctx context.Context, shopID uuid.UUID, seen journal.Mark, read func(journal.Snapshot) error) error
}

// Service is the server's side of sync.
type Service struct {
	book   Book
	nudges *Nudges
}

// New makes the service. The book must tell nudges of each commit.
func New(book Book, nudges *Nudges) *Service { return &Service{book, nudges} }

// Exchange answers one request.
func (s *Service) Exchange(ctx context.Context, actor journal.Actor, request journal.Request) (journal.Reply, error) {
	if shopID, err := uuid.Parse(request.ShopID); err != nil || shopID != actor.ShopID {
		return journal.Reply{}, journal.ErrWrongShop
	}
	result := &journal.Result{Receipts: []journal.Receipt{}, Rows: map[string][]any{}}
	var err error
	if request.Offer != nil {
		err = s.takeOffer(ctx, actor, request, result)
	} else {
		err = s.pushAndPull(ctx, actor, request, result)
	}
	reply := journal.Reply{
		Protocol:   journal.Protocol,
		Nonce:      request.Nonce,
		ShopID:     request.ShopID,
		ServerTime: time.Now().UTC().Format("2006-01-02T15:04:05.000Z"),
	}
	switch {
	case errors.Is(err, journal.ErrRewound):
		reply.Rewound = true
	case err != nil:
		return journal.Reply{}, err
	default:
		reply.Result = result
	}
	return reply, nil
}

func (s *Service) takeOffer(ctx context.Context, actor journal.Actor, request journal.Request, result *journal.Result) (err error) {
	actor.Source = journal.FromRecovery
	if request.Offer.Moved {
		actor.Source = journal.FromMove
	}
	result.NotTaken, result.Head, err = s.book.Merge(ctx, actor, request.Seen, *request.Offer)
	return err
}

func (s *Service) pushAndPull(ctx context.Context, actor journal.Actor, request journal.Request, result *journal.Result) (err error) {
	seen := request.Seen
	if len(request.Mutations) > 0 {
		actor.Source = journal.FromApp
		// The pull checks the push's own version, so that a restore between the two cannot leave false receipts.
		if result.Receipts, seen, err = s.book.Push(ctx, actor, seen, request.Mutations); err != nil {
			return err
		}
	}
	return s.book.Pull(ctx, actor.ShopID, seen, func(book journal.Snapshot) error {
		return pull(ctx, book, request, result)
	})
}
