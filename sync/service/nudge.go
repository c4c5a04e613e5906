package service

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"bahi/sync/journal"
)

// Short enough for the proxies and carriers that cut a silent connection after half a minute.
const longestWait = 25 * time.Second

// Nudge waits until the shop's head is no longer seen, and tells whether that has happened.
func (s *Service) Nudge(ctx context.Context, shopID uuid.UUID, seen journal.Mark) (changed bool, err error) {
	// Listening starts before looking, so a commit between the two is not missed.
	told, stop := s.nudges.listen(shopID)
	defer stop()
	if head, err := s.book.Head(ctx, shopID); err != nil || head != seen {
		return err == nil, err
	}
	select {
	case <-told:
		return true, nil
	case <-time.After(longestWait):
	case <-s.nudges.closed:
	case <-ctx.Done():
	}
	return false, nil
}

// Nudges wakes the devices that wait on a shop.
type Nudges struct {
	mu      sync.Mutex
	waiting map[uuid.UUID]map[chan struct{}]struct{}
	closed  chan struct{}
	closing sync.Once
}

// NewNudges makes one with nobody waiting.
func NewNudges() *Nudges {
	return &Nudges{waiting: map[uuid.UUID]map[chan struct{}]struct{}{}, closed: make(chan struct{})}
}

// Tell says that a shop's book has changed.
func (n *Nudges) Tell(shopID uuid.UUID) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for told := range n.waiting[shopID] {
		close(told)
	}
	delete(n.waiting, shopID)
}

// Close ends every wait, so that a shutdown need not sit them out.
func (n *Nudges) Close() { n.closing.Do(func() { close(n.closed) }) }

func (n *Nudges) listen(shopID uuid.UUID) (<-chan struct{}, func()) {
	told := make(chan struct{})
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.waiting[shopID] == nil {
		n.waiting[shopID] = map[chan struct{}]struct{}{}
	}
	n.waiting[shopID][told] = struct{}{}
	return told, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		if delete(n.waiting[shopID], told); len(n.waiting[shopID]) == 0 {
			delete(n.waiting, shopID)
		}
	}
}
