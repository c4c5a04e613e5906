package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"bahi/sync/journal"
)

// The peers are given the same.
const (
	samples       = 5
	sampleTime    = 3 * time.Second
	pushersAtOnce = 4
	writersAtOnce = 32
)

type bench struct {
	*server
	shops
	workDir
}

// The order keeps the writing-out of the heavy loads away from the timing of single calls.
var parts = []struct {
	name    string
	measure func(bench, context.Context) error
}{{"sizes", bench.sizes}, {"idle", bench.idle}, {"writes", bench.singleWrites}, {"pushes", bench.batchedPushes}}

func load(ctx context.Context, dir workDir, only []string) (err error) {
	b := bench{workDir: dir}
	if err := dir.read("shops.json", &b.shops); err != nil {
		return err
	}
	if b.server, err = startServer(ctx, dir); err != nil {
		return err
	}
	defer b.stop()
	for _, part := range parts {
		if len(only) > 0 && !slices.Contains(only, part.name) {
			continue
		}
		if err := part.measure(b, ctx); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}

func (b bench) batchedPushes(ctx context.Context) error {
	return b.rate(ctx, "batched-pushes", pushersAtOnce, func(d *device) (int, error) {
		return journal.MaxMutations, d.exchange(journal.MaxMutations)
	})
}

func (b bench) singleWrites(ctx context.Context) error {
	return b.rate(ctx, "single-writes", writersAtOnce, b.writeAnywhere)
}

func (b bench) writeAnywhere(d *device) (int, error) {
	return 1, d.addEntry(&b.Busy[d.random.IntN(len(b.Busy))])
}

func (b bench) rate(ctx context.Context, figure string, atOnce int, write func(*device) (int, error)) error {
	rates, err := b.rates(ctx, samples, atOnce, write)
	if err != nil {
		return err
	}
	return b.record(figure, "per-second", rates)
}

// rates samples how many entries a second some devices get acknowledged, each as fast as it can.
func (b bench) rates(ctx context.Context, samples, atOnce int, write func(*device) (int, error)) (rates []float64, err error) {
	devices := make([]*device, atOnce)
	for i := range devices {
		if devices[i], err = b.connect(&b.Busy[i]); err != nil {
			return nil, err
		}
		defer devices[i].conn.Close()
	}
	// The first second opens the pool's connections, and is not counted.
	for _, length := range append([]time.Duration{time.Second}, slices.Repeat([]time.Duration{sampleTime}, samples)...) {
		var written atomic.Int64
		group, ctx := errgroup.WithContext(ctx)
		began := time.Now()
		for _, d := range devices {
			group.Go(func() error {
				for time.Since(began) < length && ctx.Err() == nil {
					entries, err := write(d)
					if err != nil {
						return err
					}
					written.Add(int64(entries))
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		rates = append(rates, float64(written.Load())/time.Since(began).Seconds())
	}
	return rates[1:], nil
}

// sizes takes turns between the two shops, so that both meet the same conditions.
func (b bench) sizes(context.Context) error {
	times := map[string][]float64{}
	for range samples {
		for name, shop := range map[string]*shop{"small": &b.Small, "huge": &b.Huge} {
			var lists stopwatch
			writes, pulls, err := b.timeExchanges(shop, func(reader *device) error { return lists.time(reader.listCustomers) })
			if err != nil {
				return err
			}
			for figure, watch := range map[string]stopwatch{"write.": writes, "pull.": pulls, "customer-list.": lists} {
				times[figure+name] = append(times[figure+name], watch.median())
			}
		}
	}
	for _, figure := range slices.Sorted(maps.Keys(times)) {
		if err := b.record(figure, "ms", times[figure]); err != nil {
			return err
		}
	}
	return nil
}

// timeExchanges times pushes of one entry, and another device's pulls of them.
func (b bench) timeExchanges(in *shop, afterEveryFifth func(reader *device) error) (writes, pulls stopwatch, _ error) {
	writer, errWriter := b.connect(in)
	reader, errReader := b.connect(in)
	err := errors.Join(errWriter, errReader)
	if err != nil {
		return nil, nil, err
	}
	defer writer.conn.Close()
	defer reader.conn.Close()
	for i := 0; i < 50 && err == nil; i++ {
		err = errors.Join(writes.time(func() error { return writer.exchange(1) }), pulls.time(func() error { return reader.exchange(0) }))
		if err == nil && i%5 == 0 {
			err = afterEveryFifth(reader)
		}
	}
	return writes, pulls, err
}

// stopwatch keeps the milliseconds that calls took.
type stopwatch []float64

func (w *stopwatch) time(call func() error) error {
	began := time.Now()
	err := call()
	*w = append(*w, time.Since(began).Seconds()*1000)
	return err
}

func (w stopwatch) median() float64 { return slices.Sorted(slices.Values(w))[len(w)/2] }

const (
	idleDevices = 5000
	// Devices arrive evenly over the length of the server's wait for a nudge, so that they also ask again evenly.
	arrivalTime = 25 * time.Second
)

// idle times a shop's writes alone, and then while other shops' devices wait for nudges.
func (b bench) idle(ctx context.Context) error {
	writer, err := b.connect(&b.Small)
	if err != nil {
		return err
	}
	defer writer.conn.Close()
	alone, _, err := b.timeWrites(writer)
	if err != nil {
		return err
	}

	ctx, leave := context.WithCancel(ctx)
	defer leave()
	waiting, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i := 0; i < idleDevices && ctx.Err() == nil; i++ {
		time.Sleep(time.Until(began.Add(arrivalTime / idleDevices * time.Duration(i))))
		waiting.Go(func() error { return b.stayIdle(ctx, &b.Busy[i%len(b.Busy)]) })
	}
	// Memory settles only once every device has been answered and has asked again.
	time.Sleep(arrivalTime)
	beside, memory, err := b.timeWrites(writer)
	leave()
	if err := errors.Join(err, waiting.Wait()); err != nil {
		return err
	}
	return errors.Join(b.record("lone-write", "ms", alone), b.record("idle-write", "ms", beside), b.record("idle-memory", "bytes", memory))
}

func (b bench) stayIdle(ctx context.Context, in *shop) error {
	d, err := b.connect(in)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = d.conn.Close() })
	for err == nil {
		err = d.waitForNudge()
	}
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// timeWrites gives means and not medians, which would hide a pause that only some writes meet.
func (b bench) timeWrites(writer *device) (times, memory []float64, err error) {
	for range samples {
		writes, began := 0, time.Now()
		for ; time.Since(began) < time.Second; writes++ {
			if err := writer.exchange(1); err != nil {
				return nil, nil, err
			}
		}
		times = append(times, time.Since(began).Seconds()*1000/float64(writes))
		resident, err := b.residentBytes()
		if err != nil {
			return nil, nil, err
		}
		memory = append(memory, resident)
	}
	return times, memory, nil
}
