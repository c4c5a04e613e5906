package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	savesApart = 20 * time.Millisecond
	// The targets. A save may take the larger of the first two.
	slowestSaveMs, slowestSaveTimes = 250, 10
	mostBytes                       = 300e6
	// Ten, and some room for noise.
	mostGrowth = 13
)

// A sharesBench puts loads on a server, and watches a shop that has no part in them.
type sharesBench struct {
	*server
	ctx   context.Context
	quiet *shopClient
	saver *device
	probe *connection
	// longAccounts has shops by their number of entries.
	longAccounts map[int]*shopClient
	nearlyFull   *shopClient
}

// An observation is what the quiet shop and the operator saw during a load.
type observation struct {
	took      time.Duration
	saves     stopwatch
	notReady  int
	peakBytes float64
}

// shares runs each load whose name has the given words, on a server of its own making, and fails if any misses a target.
func shares(ctx context.Context, words string) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	dir, err := os.MkdirTemp("", "bahi-shares-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// Under root, PostgreSQL runs as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	t := &sharesBench{ctx: ctx, longAccounts: map[int]*shopClient{}}
	if t.server, err = startServer(ctx, workDir(dir), "--temp-megabytes", fmt.Sprint(tempMegabytes), "--shop-megabytes", fmt.Sprint(shopMegabytes)); err != nil {
		return err
	}
	defer t.stop()
	if t.quiet, err = t.register(); err != nil {
		return err
	}
	if t.saver, err = t.connect(&t.quiet.shop); err != nil {
		return err
	}
	if t.probe, err = t.dial(); err != nil {
		return err
	}
	return t.runLoads(words)
}

func (t *sharesBench) runLoads(words string) error {
	idle, err := t.observe(func() error { time.Sleep(2 * time.Second); return nil })
	if err != nil {
		return err
	}
	allowed := max(slowestSaveMs, slowestSaveTimes*idle.saves.median())
	fmt.Printf("Idle, a save takes %.1f ms (at worst %.0f ms), so the slowest may take %.0f ms.\n\n", idle.saves.median(), slices.Max(idle.saves), allowed)
	fmt.Println("| Load | Takes | To a tenth of it | Slowest save | Not ready | Peak memory | Reached |\n| - | - | - | - | - | - | - |")
	var missed error
	for _, load := range loads {
		if !strings.Contains(load.name, words) {
			continue
		}
		seen, growth, err := t.measure(load)
		if err != nil {
			return fmt.Errorf("%s: %w", load.name, err)
		}
		slowest, reached, ratio := slices.Max(seen.saves), "yes", ""
		if slowest > allowed || seen.notReady > 0 || seen.peakBytes > mostBytes || growth > mostGrowth {
			reached, missed = "**no**", errors.New("a target was missed")
		}
		if growth > 0 {
			ratio = fmt.Sprintf("%.1fx", growth)
		}
		fmt.Printf("| %s | %.2f s | %s | %.0f ms | %d | %.0f MB | %s |\n", load.name, seen.took.Seconds(), ratio, slowest, seen.notReady, seen.peakBytes/1e6, reached)
	}
	return missed
}

// measure runs a load that has a size at a tenth of it too. A quick one is run up to three times, and its growth is
// between the least times. Of all else the worst counts.
func (t *sharesBench) measure(load heavyLoad) (worst observation, growth float64, err error) {
	sizes, runs := []int{load.size / 10, load.size}, 3
	if load.size == 0 {
		sizes, runs = sizes[:1], 1
	}
	least := map[int]time.Duration{}
	for began := time.Now(); runs > 0 && time.Since(began) < 3*time.Second; runs-- {
		for _, size := range sizes {
			run, err := load.prepare(t, size)
			if err != nil {
				return worst, 0, err
			}
			seen, err := t.observe(run)
			if err != nil {
				return worst, 0, err
			}
			least[size] = min(cmp.Or(least[size], seen.took), seen.took)
			worst = observation{least[size], append(worst.saves, seen.saves...), worst.notReady + seen.notReady, max(worst.peakBytes, seen.peakBytes)}
		}
	}
	if load.size > 0 {
		growth = least[load.size].Seconds() / least[load.size/10].Seconds()
	}
	return worst, growth, nil
}

func (t *sharesBench) observe(run func() error) (seen observation, err error) {
	if _, err := t.takePeakBytes(); err != nil {
		return seen, err
	}
	running, end := context.WithCancel(t.ctx)
	var watchers errgroup.Group
	repeat := func(look func() error) {
		watchers.Go(func() (err error) {
			for err = look(); err == nil && running.Err() == nil; err = look() {
				time.Sleep(savesApart)
			}
			return err
		})
	}
	repeat(func() error { return seen.saves.time(func() error { return t.saver.exchange(1) }) })
	repeat(func() error {
		if _, err := t.probe.call(&shop{}, "GET /readyz", nil, http.StatusOK); err != nil {
			seen.notReady++
		}
		return nil
	})
	began := time.Now()
	err = run()
	seen.took = time.Since(began)
	end()
	if err := errors.Join(err, watchers.Wait()); err != nil {
		return seen, err
	}
	seen.peakBytes, err = t.takePeakBytes()
	return seen, err
}
