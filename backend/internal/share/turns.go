// Package share divides what a server has among its callers, so that none can take it all. What comes back soon is
// waited for, in Turns. What may be held for long is refused, by a Room.
package share

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Turns lets callers wait for a part of a total. Each lines up behind its own requests first, and only then with the
// others, so a thousand requests of one caller stand ahead of nobody.
type Turns[Caller comparable] struct {
	all  *semaphore.Weighted
	each int64

	mu    sync.Mutex
	lines map[Caller]*line
}

type line struct {
	*semaphore.Weighted
	members int
}

// NewTurns lets one caller hold each, and all of them together total.
func NewTurns[Caller comparable](each, total int64) *Turns[Caller] {
	return &Turns[Caller]{all: semaphore.NewWeighted(total), each: each, lines: map[Caller]*line{}}
}

// Wait gives up only when ctx ends. More than a caller's share counts as all of it. Call done once.
func (t *Turns[Caller]) Wait(ctx context.Context, caller Caller, amount int64) (done func(), err error) {
	amount = min(amount, t.each)
	own := t.join(caller)
	if err := own.Acquire(ctx, amount); err != nil {
		t.leave(caller)
		return nil, err
	}
	if err := t.all.Acquire(ctx, amount); err != nil {
		own.Release(amount)
		t.leave(caller)
		return nil, err
	}
	return func() {
		t.all.Release(amount)
		own.Release(amount)
		t.leave(caller)
	}, nil
}

func (t *Turns[Caller]) join(caller Caller) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines[caller] == nil {
		t.lines[caller] = &line{Weighted: semaphore.NewWeighted(t.each)}
	}
	t.lines[caller].members++
	return t.lines[caller]
}

func (t *Turns[Caller]) leave(caller Caller) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines[caller].members--; t.lines[caller].members == 0 {
		delete(t.lines, caller)
	}
}
