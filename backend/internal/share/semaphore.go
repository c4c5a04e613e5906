// Package share divides a server's resources among its callers, so that none can take them all. A Semaphore is for
// what is soon released, and makes callers wait. A Budget is for what may be held for long, and refuses them.
package share

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Semaphore is a weighted semaphore with a limit for each caller. A request waits in its caller's queue before the
// common one, so a caller with a thousand requests delays others no more than a caller with one.
type Semaphore[Caller comparable] struct {
	all       *semaphore.Weighted
	perCaller int64

	mu     sync.Mutex
	queues map[Caller]*queue
}

type queue struct {
	*semaphore.Weighted
	requests int
}

// NewSemaphore lets one caller hold perCaller, and all of them together total.
func NewSemaphore[Caller comparable](perCaller, total int64) *Semaphore[Caller] {
	return &Semaphore[Caller]{all: semaphore.NewWeighted(total), perCaller: perCaller, queues: map[Caller]*queue{}}
}

// Wait gives up only when ctx ends. More than a caller's share counts as all of it. Call done once.
func (s *Semaphore[Caller]) Wait(ctx context.Context, caller Caller, amount int64) (done func(), err error) {
	amount = min(amount, s.perCaller)
	own := s.join(caller)
	if err := own.Acquire(ctx, amount); err != nil {
		s.leave(caller)
		return nil, err
	}
	if err := s.all.Acquire(ctx, amount); err != nil {
		own.Release(amount)
		s.leave(caller)
		return nil, err
	}
	return func() {
		s.all.Release(amount)
		own.Release(amount)
		s.leave(caller)
	}, nil
}

func (s *Semaphore[Caller]) join(caller Caller) *queue {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queues[caller] == nil {
		s.queues[caller] = &queue{Weighted: semaphore.NewWeighted(s.perCaller)}
	}
	s.queues[caller].requests++
	return s.queues[caller]
}

func (s *Semaphore[Caller]) leave(caller Caller) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queues[caller].requests--; s.queues[caller].requests == 0 {
		delete(s.queues, caller)
	}
}
