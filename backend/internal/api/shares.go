package api

import (
	"cmp"
	"context"
	"time"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/share"
)

const (
	// DefaultTempBytes lets any one shop hold two of the largest backups.
	DefaultTempBytes = 8 << 30
	// smallBody is all that a public route takes. A body of this size waits for no memory, so a save never does.
	smallBody = 16 << 10
	// longestWait is for a turn that should come soon. After it the caller is told to come back, before the app
	// gives up on a call and before a half-read body's deadline passes.
	longestWait = 15 * time.Second
)

// A caller is a shop, a customer's link, or the network of someone who is not signed in.
type (
	turns = share.Turns[string]
	room  = share.Room[string]
)

// shares has all that one caller could otherwise take from the rest. They guard this server's own connections, memory
// and disk. Between servers, the shop's lock keeps writers apart.
//
// A request works in one turn at a time, and so holds at most one connection. It gives that turn up before it waits
// for anything else, which is why none of these can deadlock.
type shares struct {
	// These count the requests that are open, waiting ones included.
	ofShops, ofStrangers *room
	// These are for work. All the long ones together leave half of the pool.
	reads, calls, logins, visits, lists, backups, imports, pictures *turns
	// These are held from the arrival of a body until the answer.
	bodyBytes, uploads *turns
	tempBytes          *room
}

func newShares(options Options) shares {
	newTurns, newRoom := share.NewTurns[string], share.NewRoom[string]
	temp := cmp.Or(options.TempBytes, DefaultTempBytes)
	return shares{
		ofShops: newRoom(256, 20_000),
		// A mobile carrier puts thousands of phones behind one address, so it counts what is open and not what has been.
		ofStrangers: newRoom(512, 2048),
		// Apart from the other calls, which may all be waiting for the shop's import to end.
		reads: newTurns(2, 64),
		// Many in all, since small writes share a connection.
		calls:   newTurns(3, 128),
		logins:  newTurns(4, 8),
		visits:  newTurns(1, 4),
		lists:   newTurns(1, 3),
		backups: newTurns(1, 2),
		imports: newTurns(1, 3),
		// Fifty megapixels take hundreds of megabytes to decode.
		pictures:  newTurns(1, 1),
		bodyBytes: newTurns(ledger.MaxJSONBytes, 32<<20),
		uploads:   newTurns(4, 256),
		tempBytes: newRoom(temp, temp),
	}
}

// admit counts a request against its caller until it has been answered.
func (r *request) admit(open *room, who string) error {
	if !open.Take(who, 1) {
		return ledger.Refuse(ledger.Busy)
	}
	r.who, r.held = who, append(r.held, func() { open.Free(who, 1) })
	return nil
}

// inTurn has a handler start only in its caller's turn.
func inTurn(of *turns, handle handler) handler {
	return func(r *request) error {
		if err := r.takeTurn(of); err != nil {
			return err
		}
		return handle(r)
	}
}

// takeTurn is for work that is soon over, and refuses a caller who has waited too long.
func (r *request) takeTurn(of *turns) (err error) {
	r.leaveTurn()
	r.turns = of
	r.endTurn, err = r.waitBriefly(of, 1)
	return err
}

// awaitLongJob lasts for as long as the client stays.
func (r *request) awaitLongJob(of *turns) (err error) {
	r.leaveTurn()
	r.timeout.Stop()
	defer r.stillWorking()
	r.endTurn, err = of.Wait(r.ctx, r.who, 1)
	return err
}

func (r *request) leaveTurn() {
	if r.endTurn != nil {
		r.endTurn()
		r.endTurn = nil
	}
}

// hold keeps an amount until the request has been answered.
func (r *request) hold(of *turns, amount int64) error {
	done, err := r.waitBriefly(of, amount)
	if err == nil {
		r.held = append(r.held, done)
	}
	return err
}

func (r *request) waitBriefly(of *turns, amount int64) (done func(), err error) {
	r.timeout.Stop()
	defer r.stillWorking()
	ctx, cancel := context.WithTimeout(r.ctx, longestWait)
	defer cancel()
	if done, err = of.Wait(ctx, r.who, amount); err != nil {
		return nil, cmp.Or(r.ctx.Err(), ledger.Refuse(ledger.Busy))
	}
	return done, nil
}

func (r *request) releaseShares() {
	r.leaveTurn()
	for _, release := range r.held {
		release()
	}
}

// stillWorking gives a long job that is getting on another workTime.
func (r *request) stillWorking() { r.timeout.Reset(workTime) }
