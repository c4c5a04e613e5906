package share

import "sync"

// Budget lets a caller hold no more than it leaves free: one alone gets half, the next a half of the rest, and so on.
// Fixed shares would let a few callers fill it.
type Budget[Caller comparable] struct {
	perCaller int64

	mu   sync.Mutex
	free int64
	held map[Caller]int64
}

// NewBudget also holds each caller to a limit of its own.
func NewBudget[Caller comparable](perCaller, total int64) *Budget[Caller] {
	return &Budget[Caller]{perCaller: min(perCaller, total/2), free: total, held: map[Caller]int64{}}
}

// Most is what one caller can hold when it is alone.
func (b *Budget[Caller]) Most() int64 { return b.perCaller }

// Take tells whether the caller now holds that much more.
func (b *Budget[Caller]) Take(caller Caller, amount int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held[caller]+amount > min(b.perCaller, b.free-amount) {
		return false
	}
	b.held[caller] += amount
	b.free -= amount
	return true
}

// Free gives back some of what was taken.
func (b *Budget[Caller]) Free(caller Caller, amount int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.free += amount
	if b.held[caller] -= amount; b.held[caller] == 0 {
		delete(b.held, caller)
	}
}
