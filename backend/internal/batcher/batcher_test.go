package batcher

import (
	"context"
	"reflect"
	"testing"
	"testing/synctest"
)

// stalled has one group under way, which ends when told to go on. Later groups are given to run.
func stalled(t *testing.T, run func(context.Context, []int)) (q *Queue[int], resume func()) {
	gate := make(chan struct{})
	q = New(1, 3, func(ctx context.Context, items []int) {
		if items[0] == 0 {
			<-gate
		} else {
			run(ctx, items)
		}
	})
	join(t.Context(), q, 0)
	return q, func() { close(gate); synctest.Wait() }
}

func join(ctx context.Context, q *Queue[int], item int) (returned *bool) {
	returned = new(bool)
	go func() { q.Do(ctx, item); *returned = true }()
	synctest.Wait()
	return returned
}

func TestWaitingItemsRunAsOneGroupInOrderUnlessCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var groups [][]int
		q, resume := stalled(t, func(_ context.Context, items []int) { groups = append(groups, items) })
		impatient, leave := context.WithCancel(t.Context())
		left := join(impatient, q, 9)
		for item := range 4 {
			join(t.Context(), q, item+1)
		}
		leave()
		if synctest.Wait(); !*left {
			t.Fatal("a caller who had left was kept waiting")
		}
		resume()
		q.Do(t.Context(), 5)
		if want := [][]int{{1, 2, 3}, {4}, {5}}; !reflect.DeepEqual(groups, want) {
			t.Errorf("got %v, want %v", groups, want)
		}
	})
}

func TestAGroupRunsUntilItsLastCallerIsCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, resume := stalled(t, func(ctx context.Context, _ []int) { <-ctx.Done() })
		first, firstLeaves := context.WithCancel(t.Context())
		second, secondLeaves := context.WithCancel(t.Context())
		firstReturned, secondReturned := join(first, q, 1), join(second, q, 2)
		resume()
		firstLeaves()
		if synctest.Wait(); *firstReturned || *secondReturned {
			t.Error("a caller returned while its item was in use")
		}
		secondLeaves()
		if synctest.Wait(); !*firstReturned || !*secondReturned {
			t.Error("the group outlived its callers")
		}
	})
}

func TestAPanicInAGroupFreesItsCallersAndItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran []int
		q, resume := stalled(t, func(_ context.Context, items []int) {
			if ran = append(ran, items...); items[0] == 1 {
				panic("a fault")
			}
		})
		returned := join(t.Context(), q, 1)
		resume()
		q.Do(t.Context(), 2)
		if !*returned || len(ran) != 2 {
			t.Errorf("returned: %v, ran: %v", *returned, ran)
		}
	})
}
