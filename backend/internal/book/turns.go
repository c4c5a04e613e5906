package book

import (
	"context"
	"sync"

	"github.com/google/uuid"
)

// turns lines up one shop's writers before they take a connection. The database's lock is what keeps them apart;
// this only stops those who wait behind a long restore from using up the pool that other shops need.
type turns struct {
	mu     sync.Mutex
	queues map[uuid.UUID]*queue
}

type queue struct {
	turn    chan struct{}
	members int
}

func (t *turns) wait(ctx context.Context, shopID uuid.UUID) (done func(), err error) {
	q := t.join(shopID)
	select {
	case q.turn <- struct{}{}:
		return func() { <-q.turn; t.leave(shopID) }, nil
	case <-ctx.Done():
		t.leave(shopID)
		return nil, ctx.Err()
	}
}

func (t *turns) join(shopID uuid.UUID) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues == nil {
		t.queues = map[uuid.UUID]*queue{}
	}
	if t.queues[shopID] == nil {
		t.queues[shopID] = &queue{turn: make(chan struct{}, 1)}
	}
	t.queues[shopID].members++
	return t.queues[shopID]
}

func (t *turns) leave(shopID uuid.UUID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues[shopID].members--; t.queues[shopID].members == 0 {
		delete(t.queues, shopID)
	}
}
