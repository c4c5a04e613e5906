// Package batcher groups concurrent requests, for group commit. It adds no delay: a group is whatever arrived while
// the earlier groups were running.
package batcher

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// Queue runs items in groups.
type Queue[T any] struct {
	maxConcurrent, maxSize int
	run                    func(context.Context, []T)

	mu      sync.Mutex
	running int
	waiting []*member[T]
}

type member[T any] struct {
	ctx  context.Context
	item T
	done chan struct{}
}

// New makes a queue. run leaves each outcome in its item. Its context ends when those of all of the items have.
func New[T any](maxConcurrent, maxSize int, run func(context.Context, []T)) *Queue[T] {
	return &Queue[T]{maxConcurrent: maxConcurrent, maxSize: maxSize, run: run}
}

// Do returns once run is done with item, or will never be given it because ctx has ended.
// If run panics over a group, its items are left as they were, for each caller to try alone.
func (q *Queue[T]) Do(ctx context.Context, item T) {
	q.mu.Lock()
	if q.running < q.maxConcurrent {
		q.running++
		q.mu.Unlock()
		defer q.startNext()
		q.run(ctx, []T{item})
		return
	}
	m := &member[T]{ctx, item, make(chan struct{})}
	q.waiting = append(q.waiting, m)
	q.mu.Unlock()
	select {
	case <-m.done:
	case <-ctx.Done():
		if !q.withdraw(m) {
			<-m.done
		}
	}
}

func (q *Queue[T]) withdraw(m *member[T]) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	index := slices.Index(q.waiting, m)
	if index >= 0 {
		q.waiting = slices.Delete(q.waiting, index, index+1)
	}
	return index >= 0
}

func (q *Queue[T]) startNext() {
	q.mu.Lock()
	defer q.mu.Unlock()
	size := min(len(q.waiting), q.maxSize)
	if size == 0 {
		q.running--
		return
	}
	group := slices.Clone(q.waiting[:size])
	q.waiting = slices.Delete(q.waiting, 0, size)
	go q.runGroup(group)
}

func (q *Queue[T]) runGroup(group []*member[T]) {
	ctx, cancel := context.WithCancel(context.Background())
	defer func() {
		// Here a panic would end the process. The caller at fault meets it again alone, where it is logged.
		_ = recover()
		cancel()
		for _, m := range group {
			close(m.done)
		}
		q.startNext()
	}()
	var cancelled atomic.Int64
	items := make([]T, len(group))
	for i, m := range group {
		items[i] = m.item
		defer context.AfterFunc(m.ctx, func() {
			if cancelled.Add(1) == int64(len(group)) {
				cancel()
			}
		})()
	}
	q.run(ctx, items)
}
