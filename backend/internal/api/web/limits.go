package web

import (
	"cmp"
	"context"
	"math"
	"time"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/share"
)

const (
	// DefaultTempBytes lets any one shop hold two of the largest backups.
	DefaultTempBytes = 8 << 30
	// SmallBody is all that a public route takes. A body of this size waits for no memory, so a save never does.
	SmallBody = 16 << 10
	// MaxWait is for a slot that should soon be free. After it the caller is told to come back, before the app
	// gives up on a call and before a half-read body's deadline passes.
	MaxWait = 15 * time.Second
)

// A caller is a shop, a customer's link, or the network of someone who is not signed in.
type (
	// Semaphore makes a caller wait for its share.
	Semaphore = share.Semaphore[string]
	budget    = share.Budget[string]
)

// Limits bounds all that one caller could otherwise take from the rest: this server's own connections, memory and disk.
// Between servers, the shop's lock keeps writers apart.
//
// A request holds one slot at a time, and so at most one connection. It releases that slot before it waits for
// anything else, which is why none of these can deadlock.
type Limits struct {
	// These count the requests that are open, waiting ones included.
	OpenByShop, OpenAnonymous *budget
	// These are for work. All the long ones together leave half of the pool.
	Reads, Calls, Logins, Visits, Lists, Backups, Imports, Files, Pictures, LongHistories *Semaphore
	// These are held from the arrival of a body until the answer.
	bodyBytes, uploads *Semaphore
	// LinkFiles bounds the temporary files that slow readers of links can hold.
	LinkFiles *Semaphore
	tempBytes *budget
	// downloads counts full backups by device.
	downloads *Semaphore
}

// NewLimits takes the bytes that temporary files may have in all. Zero is DefaultTempBytes.
func NewLimits(tempBytes int64) Limits {
	newSemaphore, newBudget := share.NewSemaphore[string], share.NewBudget[string]
	temp := cmp.Or(tempBytes, DefaultTempBytes)
	return Limits{
		OpenByShop: newBudget(256, 20_000),
		// A mobile carrier puts thousands of phones behind one address, so it counts what is open and not what has been.
		OpenAnonymous: newBudget(512, 2048),
		// Apart from the other calls, which may all be waiting for the shop's import to end.
		Reads: newSemaphore(2, 64),
		// Many in all, since small writes share a connection.
		Calls:   newSemaphore(3, 128),
		Logins:  newSemaphore(4, 8),
		Visits:  newSemaphore(1, 4),
		Lists:   newSemaphore(1, 3),
		Backups: newSemaphore(1, 2),
		Imports: newSemaphore(1, 3),
		// Each holds a photo or PDF in memory, from its check until it is stored.
		Files: newSemaphore(1, 2),
		// One of these can take half of the memory that a server may use.
		Pictures:      newSemaphore(1, 1),
		LongHistories: newSemaphore(1, 1),
		bodyBytes:     newSemaphore(bounds.MaxJSONBytes, 32<<20),
		uploads:       newSemaphore(4, 256),
		LinkFiles:     newSemaphore(6, 64),
		tempBytes:     newBudget(temp, temp),
		downloads:     newSemaphore(downloadsPerDevice, math.MaxInt64),
	}
}

// Admit counts a request against its caller until it has been answered.
func (r *Request) Admit(open *budget, who string) error {
	if !open.Take(who, 1) {
		return refusal.New(refusal.Busy)
	}
	r.Who, r.held = who, append(r.held, func() { open.Free(who, 1) })
	return nil
}

// Limited starts a handler once its caller has a slot.
func Limited(of *Semaphore, handle Handler) Handler {
	return func(r *Request) error {
		if err := r.AcquireSlot(of); err != nil {
			return err
		}
		return handle(r)
	}
}

// LongLimited is Limited for a long job.
func LongLimited(of *Semaphore, handle Handler) Handler {
	return func(r *Request) error {
		if err := r.AcquireLongSlot(of); err != nil {
			return err
		}
		return handle(r)
	}
}

// AcquireSlot is for work that is soon over, and refuses a caller who has waited too long.
func (r *Request) AcquireSlot(of *Semaphore) (err error) {
	r.ReleaseSlot()
	r.slots = of
	r.freeSlot, err = r.acquire(of, 1)
	return err
}

// AcquireLongSlot is for a long job, and waits for as long as the client does.
func (r *Request) AcquireLongSlot(of *Semaphore) (err error) {
	r.ReleaseSlot()
	r.Timeout.Stop()
	defer r.ResetTimeout()
	r.freeSlot, err = of.Wait(r.Ctx, r.Who, 1)
	return err
}

// ReleaseSlot does nothing if the request holds none.
func (r *Request) ReleaseSlot() {
	if r.freeSlot != nil {
		r.freeSlot()
		r.freeSlot = nil
	}
}

// Hold keeps an amount until the request has been answered.
func (r *Request) Hold(of *Semaphore, amount int64) error {
	done, err := r.acquire(of, amount)
	if err == nil {
		r.held = append(r.held, done)
	}
	return err
}

func (r *Request) acquire(of *Semaphore, amount int64) (done func(), err error) {
	r.Timeout.Stop()
	defer r.ResetTimeout()
	ctx, cancel := context.WithTimeout(r.Ctx, MaxWait)
	defer cancel()
	if done, err = of.Wait(ctx, r.Who, amount); err != nil {
		return nil, cmp.Or(r.Ctx.Err(), refusal.New(refusal.Busy))
	}
	return done, nil
}

func (r *Request) releaseAll() {
	r.ReleaseSlot()
	for _, release := range r.held {
		release()
	}
}

// ResetTimeout is called as a long job makes progress.
func (r *Request) ResetTimeout() { r.Timeout.Reset(workTimeout) }

// downloadsPerDevice leaves room for one that the browser has dropped, and the server has yet to notice.
const downloadsPerDevice = 2

// EnterDownloads takes some of the device's downloads, until done is called.
func (r *Request) EnterDownloads(count int64, wait time.Duration, ifFull refusal.Code) (done func(), err error) {
	ctx, cancel := context.WithTimeout(r.Ctx, wait)
	defer cancel()
	if done, err = r.limits.downloads.Wait(ctx, r.SignIn.DeviceID.String(), count); err != nil {
		return nil, refusal.New(ifFull)
	}
	return done, nil
}

// RefuseWhileDownloading keeps a device from erasing a shop under its own backup, whose end the app cannot see.
func (r *Request) RefuseWhileDownloading() error {
	done, err := r.EnterDownloads(downloadsPerDevice, time.Second, refusal.BackupDownloading)
	if err == nil {
		done()
	}
	return err
}
