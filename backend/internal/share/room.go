package share

import "sync"

// Room lets a caller hold no more than it leaves free: one alone gets half, the next a half of the rest, and so on.
// Fixed shares would let a few callers fill it.
type Room[Caller comparable] struct {
	each int64

	mu   sync.Mutex
	free int64
	held map[Caller]int64
}

// NewRoom also holds each caller to a limit of its own.
func NewRoom[Caller comparable](each, total int64) *Room[Caller] {
	return &Room[Caller]{each: min(each, total/2), free: total, held: map[Caller]int64{}}
}

// Most is what one caller can hold when it is alone.
func (r *Room[Caller]) Most() int64 { return r.each }

// Take tells whether the caller now holds that much more.
func (r *Room[Caller]) Take(caller Caller, amount int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.held[caller]+amount > min(r.each, r.free-amount) {
		return false
	}
	r.held[caller] += amount
	r.free -= amount
	return true
}

// Free gives back some of what was taken.
func (r *Room[Caller]) Free(caller Caller, amount int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.free += amount
	if r.held[caller] -= amount; r.held[caller] == 0 {
		delete(r.held, caller)
	}
}
