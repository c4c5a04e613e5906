package share

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestANewcomerWaitsForOneTurnOfABusyCallerAndNotForAllOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := NewTurns[string](1, 1)
		served := make(chan string, 101)
		for _, caller := range append(slices.Repeat([]string{"busy"}, 100), "quiet") {
			go func() {
				done, _ := turns.Wait(t.Context(), caller, 1)
				served <- caller
				time.Sleep(time.Second)
				done()
			}()
			synctest.Wait()
		}
		time.Sleep(time.Hour)
		synctest.Wait()
		if first, second := <-served, <-served; first != "busy" || second != "quiet" || len(served) != 99 || len(turns.lines) != 0 {
			t.Errorf("served %s, %s and %d more, and %d lines are left", first, second, len(served), len(turns.lines))
		}
	})
}

func TestTurnsAreBoundedForEachAndInAllAndOneWhoGivesUpHoldsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := NewTurns[string](2, 3)
		wait := func(caller string, amount int64, want bool) func() {
			t.Helper()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			done, err := turns.Wait(ctx, caller, amount)
			if (err == nil) != want {
				t.Fatalf("%s asked for %d: %v", caller, amount, err)
			}
			return done
		}
		first := wait("asha", 50, true)
		wait("asha", 1, false)
		wait("bina", 2, false)
		second := wait("bina", 1, true)
		first()
		second()
		wait("bina", 2, true)()
		if len(turns.lines) != 0 {
			t.Errorf("%d lines are left", len(turns.lines))
		}
	})
}

func TestCallersWhoTakeAllThatTheyCanStillLeaveRoom(t *testing.T) {
	room := NewRoom[int](1000, 1024)
	var got []int64
	for caller := range 4 {
		for room.Take(caller, 1) {
		}
		got = append(got, room.held[caller])
	}
	if !slices.Equal(got, []int64{512, 256, 128, 64}) {
		t.Errorf("they hold %v", got)
	}
	for caller, amount := range got {
		room.Free(caller, amount)
	}
	if len(room.held) != 0 || !room.Take(9, room.Most()) || NewRoom[int](3, 1024).Take(0, 4) {
		t.Errorf("afterwards they hold %v", room.held)
	}
}
