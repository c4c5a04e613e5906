package share

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestANewcomerWaitsForOneRequestOfABusyCallerAndNotForAllOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots := NewSemaphore[string](1, 1)
		served := make(chan string, 101)
		for _, caller := range append(slices.Repeat([]string{"busy"}, 100), "quiet") {
			go func() {
				done, _ := slots.Wait(t.Context(), caller, 1)
				served <- caller
				time.Sleep(time.Second)
				done()
			}()
			synctest.Wait()
		}
		time.Sleep(time.Hour)
		synctest.Wait()
		if first, second := <-served, <-served; first != "busy" || second != "quiet" || len(served) != 99 || len(slots.queues) != 0 {
			t.Errorf("served %s, %s and %d more, and %d queues are left", first, second, len(served), len(slots.queues))
		}
	})
}

func TestSlotsAreBoundedForEachAndInAllAndOneWhoGivesUpHoldsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots := NewSemaphore[string](2, 3)
		wait := func(caller string, amount int64, want bool) func() {
			t.Helper()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			done, err := slots.Wait(ctx, caller, amount)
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
		if len(slots.queues) != 0 {
			t.Errorf("%d queues are left", len(slots.queues))
		}
	})
}

func TestCallersWhoTakeAllThatTheyCanStillLeaveRoom(t *testing.T) {
	budget := NewBudget[int](1000, 1024)
	var got []int64
	for caller := range 4 {
		for budget.Take(caller, 1) {
		}
		got = append(got, budget.held[caller])
	}
	if !slices.Equal(got, []int64{512, 256, 128, 64}) {
		t.Errorf("they hold %v", got)
	}
	for caller, amount := range got {
		budget.Free(caller, amount)
	}
	if len(budget.held) != 0 || !budget.Take(9, budget.Most()) || NewBudget[int](3, 1024).Take(0, 4) {
		t.Errorf("afterwards they hold %v", budget.held)
	}
}
